// Runs a program again and again in one virtual machine, each time in a new class loader, so that
// its static fields start afresh. run/warm/host.rs describes the messages. This must compile on Java 8.

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.*;

public final class JavaHost {
    /** The program's uses of these are turned into uses of this class's members of the same name. */
    static final List<String> REPLACED = Arrays.asList(
            "java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out",
            "java/io/FileDescriptor.err");

    /** Members, by how their names start, whose effects would outlast a run. */
    static final String[] DECLINED = {
        "java/lang/ClassLoader.", "java/lang/ProcessBuilder.", "java/lang/Runtime.addShutdownHook",
        "java/lang/Runtime.exec", "java/lang/System.load", "java/lang/System.setSecurityManager",
        "java/lang/Thread.ofVirtual", "java/lang/Thread.setDefault", "java/lang/Thread.startVirtual",
        "java/util/TimeZone.setDefault", "java/util/concurrent/CompletableFuture.",
        "java/util/concurrent/Executors.newVirtual", "java/util/concurrent/ForkJoin",
        "java/util/logging/", "java/util/prefs/", "sun/",
    };

    /** New ones for each run, since a program may close them. */
    public static FileDescriptor in, out, err;

    static final Map<String, byte[]> classes = new HashMap<>();
    static final List<Closeable> streams = new ArrayList<>();
    static volatile boolean hasExited;
    static volatile int exitCode;
    static volatile long bytesAtExit;

    /** The arguments are the folder of classes, the main class, and its arguments. */
    public static void main(String[] words) {
        try {
            readClasses(new File(words[0]), "");
            serve(words[1], Arrays.copyOfRange(words, 2, words.length));
        } catch (Throwable error) {
            error.printStackTrace();
        }
        decline();
    }

    static void decline() {
        Runtime.getRuntime().halt(1);
    }

    static void serve(String mainClass, String[] arguments) throws Exception {
        String[] pipes = System.getenv("REGRADE_PIPES").split(" ");
        InputStream requests = new FileInputStream("/dev/fd/".concat(pipes[0]));
        OutputStream replies = new FileOutputStream("/dev/fd/".concat(pipes[1]));
        Properties properties = System.getProperties();
        Locale locale = Locale.getDefault();
        Locale format = Locale.getDefault(Locale.Category.FORMAT);
        replies.write('\n');
        while (requests.read() >= 0) {
            long start = System.nanoTime();
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.FORMAT, format);
            run(mainClass, arguments.clone());
            StringBuilder reply = new StringBuilder().append((exitCode & 255) << 8).append(' ');
            reply.append((System.nanoTime() - start) / 1000).append(" 0\n");
            replies.write(reply.toString().getBytes());
        }
    }

    static void run(String mainClass, String[] arguments) throws Exception {
        hasExited = false;
        exitCode = 0;
        openStreams();
        Thread main = new Main(mainClass, arguments);
        main.setContextClassLoader(new Loader());
        main.start();
        for (Thread thread; !hasExited && (thread = otherThread(false)) != null; ) thread.join(5);
        closeStreams();
        // A real exit would stop these threads. Here they must end by themselves, and write nothing.
        for (Thread thread; (thread = otherThread(true)) != null; ) {
            if (hasExited) thread.join(200);
            if (thread.isAlive()) decline();
        }
        if (hasExited && bytesInFolder() != bytesAtExit) decline();
    }

    static Thread otherThread(boolean daemonsToo) {
        Thread[] threads = new Thread[Thread.activeCount() + 8];
        for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
            if (thread != Thread.currentThread() && (daemonsToo || !thread.isDaemon())) return thread;
        }
        return null;
    }

    /** Stands in for System.exit. Unwinding runs the finally blocks, so the streams close first. */
    public static synchronized void exit(int code) {
        if (!hasExited) {
            closeStreams();
            bytesAtExit = bytesInFolder();
            exitCode = code;
            hasExited = true;
        }
        throw new Error("exit");
    }

    static long bytesInFolder() {
        long bytes = 0;
        for (File file : new File(".").listFiles()) bytes += 1 + file.length();
        return bytes;
    }

    static synchronized void openStreams() throws IOException {
        FileInputStream input = new FileInputStream("/dev/stdin");
        FileOutputStream output = new FileOutputStream("/dev/stdout", true);
        FileOutputStream errors = new FileOutputStream("/dev/stderr", true);
        Collections.addAll(streams, input, output, errors);
        in = input.getFD();
        out = output.getFD();
        err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output), true));
        System.setErr(new PrintStream(new BufferedOutputStream(errors), true));
    }

    /** Nothing is flushed, as nothing is at a real exit. */
    static synchronized void closeStreams() {
        try {
            for (Closeable stream : streams) stream.close();
        } catch (IOException error) {
            decline();
        }
        streams.clear();
    }

    static final class Main extends Thread {
        final String mainClass;
        final String[] arguments;

        Main(String mainClass, String[] arguments) {
            super("main");
            this.mainClass = mainClass;
            this.arguments = arguments;
        }

        @Override
        public void run() {
            try {
                Method main = getContextClassLoader().loadClass(mainClass).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) arguments);
            } catch (Throwable error) {
                if (hasExited) return;
                exitCode = 1;
                (error instanceof InvocationTargetException ? error.getCause() : error).printStackTrace();
            }
        }
    }

    static final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void readClasses(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                readClasses(file, name.concat("."));
            } else if (name.endsWith(".class")) {
                byte[] bytes = Files.readAllBytes(file.toPath());
                classes.put(name.substring(0, name.lastIndexOf('.')), new ClassFile(bytes).redirected());
            }
        }
    }

    /** Edits a class's constant pool, as section 4.4 of the virtual machine's specification lays it out. */
    static final class ClassFile {
        static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
        /** The bytes that follow each tag. */
        static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

        final ByteBuffer bytes;
        /** Where each constant starts. */
        final int[] starts;
        int poolEnd = 10;

        ClassFile(byte[] content) {
            bytes = ByteBuffer.wrap(content);
            starts = new int[bytes.getChar(8)];
            for (int index = 1; index < starts.length; index++) {
                int tag = bytes.get(starts[index] = poolEnd);
                poolEnd += 1 + SIZES[tag] + (tag == TEXT ? bytes.getChar(poolEnd + 1) : 0);
                if (tag == LONG || tag == DOUBLE) index++;
            }
        }

        /** The name of the class, or of the name and type, whose index is at this position. */
        String nameAt(int position) {
            int text = starts[bytes.getChar(starts[bytes.getChar(position)] + 1)];
            return new String(bytes.array(), text + 3, bytes.getChar(text + 1));
        }

        /** Adds this host's class to the pool, and points the replaced members at it. */
        byte[] redirected() throws IOException {
            for (int start : starts) {
                if (bytes.get(start) != FIELD && bytes.get(start) != METHOD) continue;
                String member = nameAt(start + 1).concat(".").concat(nameAt(start + 3));
                for (String declined : DECLINED) if (member.startsWith(declined)) decline();
                if (REPLACED.contains(member)) bytes.putChar(start + 1, (char) (starts.length + 1));
            }
            bytes.putChar(8, (char) (starts.length + 2));
            ByteArrayOutputStream result = new ByteArrayOutputStream();
            DataOutputStream data = new DataOutputStream(result);
            data.write(bytes.array(), 0, poolEnd);
            data.writeByte(TEXT);
            data.writeUTF("JavaHost");
            data.writeByte(CLASS);
            data.writeShort(starts.length);
            data.write(bytes.array(), poolEnd, bytes.capacity() - poolEnd);
            return result.toByteArray();
        }
    }
}
