import java.io.PrintStream;
import java.lang.reflect.*;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Makes the calls that call/wire.rs describes, by reflection. This must compile on Java 8. */
public class RegradeHarness {
    static final byte[] block = new byte[1 << 13];
    static int at, filled;
    static final StringBuilder out = new StringBuilder();

    public static void main(String[] unused) throws Throwable {
        // Whatever the solution prints is a remark, not its answer.
        PrintStream answers = System.out;
        System.setOut(System.err);
        Class<?> owner = Class.forName("@@class@@");
        String[] plan = "@@plan@@".split(";");
        Routine[] routines = new Routine[plan.length];
        for (int i = 0; i < plan.length; i++) routines[i] = new Routine(owner, plan[i], i == 0 && plan.length > 1);
        int calls = count();
        boolean reports = count() == 1;
        try {
            for (; calls > 0; calls--) {
                out.setLength(0);
                out.append('[');
                if (routines.length > 1) runCase(owner, routines);
                else callFunction(owner, routines[0], reports);
                answers.write(out.append("]\n").toString().getBytes("UTF-8"));
                answers.flush();
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } catch (ReflectiveOperationException error) {
            refuse(error.toString());
        }
    }

    static void callFunction(Class<?> owner, Routine routine, boolean reports) throws Exception {
        Object[] items = routine.readItems();
        routine.call(Modifier.isStatic(routine.target.getModifiers()) ? null : instance(owner), items);
        for (int i = 0; reports && i < items.length; i++) {
            out.append(',');
            show(items[i], routine.items[i].endsWith("list") || routine.items[i].endsWith("tree"));
        }
    }

    static void runCase(Class<?> owner, Routine[] routines) throws Exception {
        Object object = make((Constructor<?>) routines[0].target, routines[0].arguments(routines[0].readItems()));
        out.append("[null");
        for (int left = count(); left > 0; left--) {
            Routine method = routines[1 + count()];
            out.append(',');
            method.call(object, method.readItems());
        }
        out.append(']');
    }

    static Object refuse(String why) {
        System.err.println("regrade cannot make the call: " + why);
        System.exit(1);
        return null;
    }

    /** A function, constructor or method, from its row of the plan in call/binding.rs. */
    static final class Routine {
        final String[] items;
        final int[] slots;
        final boolean returnsNodes;
        Executable target;
        final Type[] types;

        Routine(Class<?> owner, String row, boolean isConstructor) {
            String[] parts = row.split("\\|"), places = words(parts[2]);
            items = words(parts[1]);
            returnsNodes = parts[3].equals("nodes");
            slots = new int[places.length];
            for (int i = 0; i < slots.length; i++) slots[i] = Integer.parseInt(places[i]);
            int count = slots.length + (isConstructor && isInner(owner) ? 1 : 0);
            for (Executable one : isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
                boolean fits = (isConstructor || one.getName().equals(parts[0])) && one.getParameterCount() == count;
                if (fits && !one.isSynthetic() && (target == null || openness(one) > openness(target))) target = one;
            }
            if (target == null) refuse(owner.getName() + " has no " + parts[0] + " that takes these arguments");
            target.setAccessible(true);
            Type[] declared = target.getGenericParameterTypes();
            types = Arrays.copyOfRange(declared, declared.length - slots.length, declared.length);
        }

        static String[] words(String text) {
            return text.isEmpty() ? new String[0] : text.split(" ");
        }

        static int openness(Executable one) {
            return Modifier.isPublic(one.getModifiers()) ? 2 : Modifier.isPrivate(one.getModifiers()) ? 0 : 1;
        }

        Object[] readItems() throws Exception {
            Object[] values = new Object[items.length];
            for (int item = 0; item < items.length; item++) {
                Type type = BigInteger.class;
                for (int i = 0; i < slots.length; i++) if (slots[i] == item) type = types[i];
                values[item] = read(type, items[item].charAt(0) - '0');
            }
            return values;
        }

        Object[] arguments(Object[] values) {
            Object[] arguments = new Object[slots.length];
            for (int i = 0; i < slots.length; i++)
                arguments[i] = slots[i] >= 0 ? values[slots[i]] : leaf(raw(types[i]), "" + length(values[~slots[i]]));
            return arguments;
        }

        void call(Object object, Object[] values) throws Exception {
            show(((Method) target).invoke(object, arguments(values)), returnsNodes);
        }
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    static Object instance(Class<?> type) throws Exception {
        return make(isInner(type) ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor());
    }

    static Object make(Constructor<?> maker, Object... arguments) throws Exception {
        List<Object> all = new ArrayList<>(Arrays.asList(arguments));
        if (isInner(maker.getDeclaringClass())) all.add(0, instance(maker.getDeclaringClass().getEnclosingClass()));
        maker.setAccessible(true);
        return maker.newInstance(all.toArray());
    }

    static int nextByte() throws Exception {
        if (at == filled) {
            at = 0;
            filled = Math.max(0, System.in.read(block));
        }
        return at < filled ? block[at++] & 255 : -1;
    }

    static String token() throws Exception {
        int c = nextByte();
        while (c == ' ' || c == '\n') c = nextByte();
        StringBuilder text = new StringBuilder();
        int bits = 0;
        for (c = c == '"' ? nextByte() : c; c >= 0 && c != ' ' && c != '\n'; c = nextByte()) {
            text.append(c <= 4 ? "\0 \n\t\r".charAt(c) : (char) c);
            bits |= c;
        }
        return bits < 128 ? text.toString() : new String(text.toString().getBytes("ISO-8859-1"), "UTF-8");
    }

    static int count() throws Exception {
        return Integer.parseInt(token());
    }

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType)
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    static Object leaf(Class<?> type, String text) {
        try {
            if (type.isAssignableFrom(Integer.class) || type == int.class) return Integer.valueOf(text);
            if (type.isAssignableFrom(String.class)) return text;
            if ((type == char.class || type == Character.class) && text.length() == 1) return text.charAt(0);
            if (type == boolean.class || type == Boolean.class) return text.equals("1") || text.equalsIgnoreCase("true");
            if (type == double.class || type == Double.class) return Double.valueOf(text);
            if (type == float.class || type == Float.class) return Float.valueOf(text);
            if (type == long.class || type == Long.class) return Long.valueOf(text);
            if (type == short.class || type == Short.class) return Short.valueOf(text);
            if (type == byte.class || type == Byte.class) return Byte.valueOf(text);
            if (type == BigInteger.class) return new BigInteger(text);
        } catch (NumberFormatException refusedBelow) {
        }
        return refuse("the input holds `" + text + "`, which does not fit the type " + type.getSimpleName());
    }

    /** At depth 0, a list gets the characters of a string. */
    @SuppressWarnings("unchecked")
    static Object read(Type type, int depth) throws Exception {
        Class<?> raw = raw(type);
        if (Nodes.of(raw) != null) return Nodes.of(raw).read();
        String text = token();
        if (!raw.isArray() && !Iterable.class.isAssignableFrom(raw))
            return depth == 0 ? leaf(raw, text) : refuse("the input holds a list, which does not fit the type " + raw.getSimpleName());
        Type itemType = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0]
                : type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType()
                : raw.isArray() ? raw.getComponentType() : Object.class;
        int count = depth > 0 ? Integer.parseInt(text) : text.length();
        Object list = raw.isArray() ? Array.newInstance(raw(itemType), count)
                : raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>(count) : raw.getConstructor().newInstance();
        for (int i = 0; i < count; i++) {
            Object item = depth > 0 ? read(itemType, depth - 1) : leaf(raw(itemType), text.substring(i, i + 1));
            if (list instanceof int[]) ((int[]) list)[i] = (Integer) item;
            else if (raw.isArray()) Array.set(list, i, item);
            else ((Collection<Object>) list).add(item);
        }
        return list;
    }

    static int length(Object list) {
        if (list instanceof String) return ((String) list).length();
        return list instanceof Collection ? ((Collection<?>) list).size() : Array.getLength(list);
    }

    /** Among nodes, null is an empty list or tree. */
    static void show(Object value, boolean isOfNodes) throws Exception {
        if (value == null) {
            out.append(isOfNodes ? "[]" : "null");
        } else if ((value instanceof Double || value instanceof Float) && Double.isFinite(((Number) value).doubleValue())) {
            String digits = new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
            out.append(digits).append(digits.contains(".") ? "" : ".0");
        } else if (value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c < ' ' || c == '"' || c == '\\') out.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
                else out.append(c);
            }
            out.append('"');
        } else if (value instanceof Collection || value.getClass().isArray()) {
            Object items = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            out.append('[');
            for (int i = 0, count = Array.getLength(items); i < count; i++) {
                if (i > 0) out.append(',');
                show(items instanceof int[] ? (Object) ((int[]) items)[i] : Array.get(items, i), isOfNodes);
            }
            out.append(']');
        } else if (Nodes.of(value.getClass()) != null) {
            Nodes.of(value.getClass()).show(value);
        } else {
            out.append("<a ").append(value.getClass().getSimpleName()).append('>');
        }
    }

    /** ListNode or TreeNode, however the solution defines it. A list is a tree with one link. */
    static final class Nodes {
        static Nodes last;
        final Class<?> type;
        final Field[] links;
        Field value;
        Constructor<?> maker;

        /** Null if the type is no node. */
        static Nodes of(Class<?> type) throws Exception {
            if (last != null && last.type == type) return last;
            if (type.getName().endsWith("ListNode")) return last = new Nodes(type, "next");
            return type.getName().endsWith("TreeNode") ? last = new Nodes(type, "left", "right") : null;
        }

        Nodes(Class<?> type, String... names) throws Exception {
            this.type = type;
            links = new Field[names.length];
            for (int i = 0; i < names.length; i++) (links[i] = type.getDeclaredField(names[i])).setAccessible(true);
            for (Field field : type.getDeclaredFields()) {
                boolean holdsData = field.getType() != type && !field.isSynthetic() && !Modifier.isStatic(field.getModifiers());
                if (holdsData && (value == null || field.getName().equals("val"))) value = field;
            }
            if (value == null) throw new NoSuchFieldException("val");
            value.setAccessible(true);
            for (Constructor<?> one : type.getDeclaredConstructors())
                if (maker == null || one.getParameterCount() < maker.getParameterCount()) maker = one;
        }

        Object readNode() throws Exception {
            String text = token();
            if (text.equals("null")) return null;
            Class<?>[] types = maker.getParameterTypes();
            Object[] arguments = new Object[types.length - (isInner(type) ? 1 : 0)];
            for (int i = 1; i <= arguments.length; i++)
                if (types[types.length - i].isPrimitive()) arguments[arguments.length - i] = leaf(types[types.length - i], text);
            Object node = make(maker, arguments);
            value.set(node, leaf(value.getType(), text));
            return node;
        }

        Object read() throws Exception {
            List<Object> nodes = new ArrayList<>();
            for (int place = -1, count = count(); place < count - 1; place++) {
                Object node = readNode();
                if (place >= 0) links[place % links.length].set(nodes.get(place / links.length), node);
                if (node != null) nodes.add(node);
            }
            return nodes.isEmpty() ? null : nodes.get(0);
        }

        /** Subtrees may be shared, so a node is compared only with one above it, as in Brent's method. */
        boolean hasCycle(Object root) throws Exception {
            List<Object[]> steps = new ArrayList<>();
            for (steps.add(new Object[] {root, null, 1}); !steps.isEmpty(); ) {
                Object[] step = steps.remove(steps.size() - 1);
                Object node = step[0], above = step[1];
                int depth = (Integer) step[2];
                if (node == above) return true;
                for (Field link : links)
                    if (link.get(node) != null) steps.add(new Object[] {link.get(node), Integer.bitCount(depth) == 1 ? node : above, depth + 1});
            }
            return false;
        }

        void show(Object root) throws Exception {
            if (hasCycle(root)) {
                out.append(links.length == 1 ? "<a list with a cycle>" : "<a tree with a cycle>");
                return;
            }
            List<Object> order = new ArrayList<>();
            order.add(root);
            int end = 0;
            for (int i = 0; i < order.size(); i++) {
                Object node = order.get(i);
                out.append(i == 0 ? '[' : ',');
                RegradeHarness.show(node == null ? null : value.get(node), false);
                if (node == null) continue;
                end = out.length();
                for (Field link : links) order.add(link.get(node));
            }
            out.setLength(end);
            out.append(']');
        }
    }
}
