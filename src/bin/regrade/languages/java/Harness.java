import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;

/** Reads arguments, calls a method, and prints the result as contest text. */
public class RegradeHarness {
    static final int[] DEPTHS = {@@depths@@};
    /** For each parameter, an item of the input, or the complement of the item whose length it is. */
    static final int[] SLOTS = {@@slots@@};

    static final byte[] block = new byte[1 << 13];
    static int at, filled;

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
            text.append((char) (c == 1 ? ' ' : c));
            bits |= c;
        }
        return bits < 128 ? text.toString() : new String(text.toString().getBytes("ISO-8859-1"), "UTF-8");
    }

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType)
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    static Object leaf(Class<?> type, String text) {
        if (type == String.class) return text;
        if (type == char.class || type == Character.class) return text.charAt(0);
        if (type == boolean.class || type == Boolean.class) return text.equals("1") || text.equalsIgnoreCase("true");
        if (type == double.class || type == Double.class) return Double.valueOf(text);
        if (type == float.class || type == Float.class) return Float.valueOf(text);
        if (type == BigInteger.class) return new BigInteger(text);
        if (type == long.class || type == Long.class) return Long.valueOf(text);
        if (type == short.class || type == Short.class) return Short.valueOf(text);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(text);
        return Integer.valueOf(text);
    }

    /** At depth 0, a list gets the characters of a string. */
    @SuppressWarnings("unchecked")
    static Object read(Type type, int depth) throws Exception {
        Class<?> raw = raw(type);
        String text = token();
        if (!raw.isArray() && !Iterable.class.isAssignableFrom(raw)) return leaf(raw, text);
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

    static boolean isList(Object value) {
        return value instanceof Collection || value != null && value.getClass().isArray();
    }

    static int length(Object list) {
        return list instanceof Collection ? ((Collection<?>) list).size() : Array.getLength(list);
    }

    static void show(Object value, StringBuilder out) {
        if (isList(value)) {
            Object items = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            for (int i = 0; i < length(items); i++) {
                Object item = Array.get(items, i);
                if (i > 0) out.append(isList(item) ? '\n' : ' ');
                show(item, out);
            }
        } else if ((value instanceof Double || value instanceof Float) && Double.isFinite(((Number) value).doubleValue())) {
            out.append(new BigDecimal(value.toString()).stripTrailingZeros().toPlainString());
        } else {
            out.append(value);
        }
    }

    static Method method(Class<?> owner) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            boolean fits = method.getName().equals("@@name@@") && method.getParameterCount() == SLOTS.length;
            if (fits && (found == null || Modifier.isPublic(method.getModifiers()))) found = method;
        }
        found.setAccessible(true);
        return found;
    }

    static Object instance(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> maker = isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        maker.setAccessible(true);
        return isInner ? maker.newInstance(instance(type.getEnclosingClass())) : maker.newInstance();
    }

    public static void main(String[] unused) throws Throwable {
        // Whatever the method prints is a remark, not its answer.
        PrintStream answer = System.out;
        System.setOut(System.err);
        Class<?> owner = Class.forName("@@class@@");
        Method method = method(owner);
        Type[] types = method.getGenericParameterTypes();
        Object[] items = new Object[DEPTHS.length], arguments = new Object[SLOTS.length];
        for (int item = 0; item < items.length; item++) {
            Type type = String.class;
            for (int i = 0; i < SLOTS.length; i++) if (SLOTS[i] == item) type = types[i];
            items[item] = read(type, DEPTHS[item]);
        }
        Object result = null;
        for (int i = SLOTS.length - 1; i >= 0; i--) {
            arguments[i] = SLOTS[i] >= 0 ? items[SLOTS[i]] : leaf(raw(types[i]), "" + length(items[~SLOTS[i]]));
            if (isList(arguments[i])) result = arguments[i];
        }
        try {
            Object returned = method.invoke(Modifier.isStatic(method.getModifiers()) ? null : instance(owner), arguments);
            if (method.getReturnType() != void.class) result = returned;
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
        StringBuilder out = new StringBuilder();
        show(result, out);
        answer.write(out.append('\n').toString().getBytes("UTF-8"));
        answer.flush();
    }
}
