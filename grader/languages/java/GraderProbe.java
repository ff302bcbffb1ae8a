import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Makes objects, calls methods and says what it saw. It knows no right answer.
 * docs/maintaining.md lists the steps. No lambdas or regular expressions: they would double the start-up time.
 */
public final class GraderProbe {
    private static final int KEPT_BYTES = 1 << 17;
    private static final int SPARE_THREADS = 4;
    private static final Map<Class<?>, Class<?>> BOXES = Map.of(int.class, Integer.class, boolean.class, Boolean.class,
            long.class, Long.class, double.class, Double.class, char.class, Character.class);
    private static final Capture captured = new Capture();
    private static final PrintStream console = new PrintStream(captured, false, StandardCharsets.UTF_8) {
        @Override
        public void close() {
        }
    };
    private static final Map<String, Object> objects = new HashMap<>();
    private static final Map<String, int[]> sizes = new HashMap<>();
    private static Replies replies;
    private static String password;
    private static File root;
    private static Part part;
    private static volatile String running;

    public static void main(String[] args) throws Exception {
        boolean quiet = !args[0].equals("terminal");
        root = new File(args[1]);
        BufferedReader requests = new BufferedReader(new FileReader(args[2]), 1 << 16);
        replies = new Replies(new FileOutputStream(args[3]), args[0].equals("hurried"));
        password = args[4];
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                reply("exit", "main".equals(running) ? GraderTally.solved : null, null);
                Runtime.getRuntime().halt(0);
            }
        });
        for (String line; (line = requests.readLine()) != null;) {
            int start = line.lastIndexOf(password);
            if (start < 0) {
                continue;
            }
            String[] steps = line.substring(start + password.length()).split(";");
            captured.cap = Long.parseLong(steps[0]);
            objects.clear();
            if (part != null && part.hasQuickList) {
                part = Part.fresh(part.folder, false);
            }
            GraderTally.reset(Long.MAX_VALUE);
            if (quiet) {
                System.setOut(console);
                System.setErr(console);
            }
            for (int i = 1; i < steps.length; i++) {
                attempt(steps[i].split(" "));
            }
            if (Thread.activeCount() > 1 + SPARE_THREADS) {
                break; // left-over threads would use up the time of later calls
            }
            if (!requests.ready()) {
                replies.flush();
            }
        }
        replies.flush();
        Runtime.getRuntime().halt(0);
    }

    private static void attempt(String[] words) throws IOException {
        running = words[0];
        GraderStandIn.probeCalls = running.equals("each") ? "toString" : running;
        Object value = null;
        Throwable thrown = null;
        try {
            value = perform(words);
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        } catch (Throwable direct) {
            thrown = direct;
        }
        Thread.interrupted();
        String status = thrown == null ? "ok" : "threw";
        if (thrown instanceof ReflectiveOperationException || thrown instanceof GraderTally.Absent) {
            status = "absent";
        } else if (thrown instanceof GraderTally.Broken) {
            status = "broken";
        } else if (thrown instanceof OutOfMemoryError) {
            objects.clear();
            status = "memory";
        } else if (captured.size > captured.cap) {
            status = "flood";
        } else if (GraderTally.enqueues > GraderTally.budget) {
            status = "budget";
            GraderTally.budget = Long.MAX_VALUE;
        }
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            thrown = thrown.getCause();
            part.isSpoilt = true; // or later calls would see only NoClassDefFoundError
            part = Part.fresh(part.folder, part.hasQuickList);
        }
        reply(status, running.equals("main") ? GraderTally.solved : value, thrown);
    }

    private static Object perform(String[] words) throws Exception {
        Object target = words.length > 1 ? objects.get(words[1]) : null;
        switch (words[0]) {
            case "load":
                part = Part.fresh(new File(root, words[1]), false);
                GraderStandIn.switchOn(Arrays.asList(words));
                return null;
            case "rule":
            case "answers":
                GraderStandIn.learn(words);
                return null;
            case "imports":
                if (new File(part.folder, GraderStandIn.named("LightsOut") + ".class").exists()) {
                    Class.forName(GraderStandIn.named("LightsOut"), true, part);
                }
                return null;
            case "fresh":
                part = Part.fresh(part.folder, false);
                return null;
            case "quickList":
                part = Part.fresh(part.folder, true);
                return null;
            case "quit":
                Runtime.getRuntime().halt(0);
                return null;
            case "new":
                objects.remove(words[1]);
                sizes.put(words[1], new int[] {Integer.parseInt(words[2]), Integer.parseInt(words[3])});
                Object made = part.make("Solution", Integer.valueOf(words[2]), Integer.valueOf(words[3]));
                objects.put(words[1], made);
                return fill(made, words[4]);
            case "set":
                return fill(target, words[2]);
            case "copy":
                sizes.put(words[1], sizes.get(words[2]));
                objects.put(words[1], copy(Objects.requireNonNull(objects.get(words[2])), sizes.get(words[2])));
                return null;
            case "queue":
                objects.put(words[1], part.make("ArrayListSolutionQueue"));
                return null;
            case "enqueue":
                call(target, "enqueue", objects.get(words[2]));
                return null;
            case "dequeue":
                return nameOf(call(target, "dequeue"));
            case "equals":
                return areEqual(target, words[2]);
            case "stillPossible":
                return call(target, "stillPossible", words[2].equals("T"));
            case "toString":
                return target.toString();
            case "fields":
                return fields(target);
            case "statics":
                return statics(part.type("Solution"));
            case "aliased":
                return aliased(target);
            case "contents":
                List<Object> contents = new ArrayList<>();
                collect(target, "", contents, Collections.newSetFromMap(new IdentityHashMap<>()));
                return contents;
            case "solve":
                return solve(words[1], Integer.valueOf(words[2]), Integer.valueOf(words[3]), words[4]);
            case "each":
                List<Object> views = new ArrayList<>();
                for (Object found : (List<?>) target) {
                    if (words[2].equals("works")) {
                        views.add(call(found, "isSuccessful"));
                    } else {
                        views.add(words[2].equals("fields") ? fields(found) : String.valueOf(found));
                    }
                }
                return views;
            case "main":
                GraderTally.reset(Long.parseLong(words[1]));
                callStatic("LightsOut", "main", (Object) Arrays.copyOfRange(words, 2, words.length));
                for (int waits = 0; waits < 10 && Thread.activeCount() > 1; waits++) {
                    Thread.sleep(20); // a thread may still be printing, but one that never ends costs nothing
                }
                System.out.flush();
                return null;
            case "banner":
                callStatic("StudentInfo", "display");
                return null;
            case "call":
                return callAdded(target, words);
            default:
                return call(target, words[0]);
        }
    }

    private static Object callAdded(Object target, String[] words) throws Exception {
        Object[] arguments = new Object[words.length - 4];
        for (int i = 0; i < arguments.length; i++) {
            String[] typeAndValue = words[i + 4].split(":", -1);
            arguments[i] = argument(typeAndValue[0], typeAndValue[1]);
        }
        boolean isStatic = words[1].equals("-");
        Object result = isStatic ? callStatic("LightsOut", words[2], arguments) : call(target, words[2], arguments);
        if (result instanceof Character) {
            return result.toString();
        }
        return result instanceof Byte || result instanceof Short ? (Object) ((Number) result).intValue() : result;
    }

    private static Object argument(String type, String value) {
        switch (type) {
            case "int":
                return Integer.valueOf(value);
            case "long":
                return Long.valueOf(value);
            case "double":
                return Double.valueOf(value);
            case "boolean":
                return Boolean.valueOf(value);
            default:
                byte[] bytes = new byte[value.length() / 2];
                for (int i = 0; i < bytes.length; i++) {
                    bytes[i] = (byte) Integer.parseInt(value.substring(2 * i, 2 * i + 2), 16);
                }
                String text = new String(bytes, StandardCharsets.UTF_8);
                return type.equals("char") ? (Object) text.charAt(0) : text;
        }
    }

    private static Object fill(Object solution, String moves) throws Exception {
        if (!moves.equals("-")) {
            Method setNext = part.method(solution.getClass(), "setNext", true);
            for (int i = 0; i < moves.length(); i++) {
                setNext.invoke(solution, moves.charAt(i) == 'T');
            }
        }
        return null;
    }

    /** Where there is no copy constructor: one that is also told the size, or a method such as copy(). */
    private static Object copy(Object original, int[] size) throws Exception {
        try {
            return part.make("Solution", original);
        } catch (NoSuchMethodException missing) {
            for (Constructor<?> constructor : original.getClass().getDeclaredConstructors()) {
                List<Class<?>> types = Arrays.asList(constructor.getParameterTypes());
                if (types.contains(original.getClass()) && Collections.frequency(types, int.class) == types.size() - 1) {
                    List<Object> arguments = new ArrayList<>(Collections.nCopies(types.size() - 1, 0));
                    if (arguments.size() == 2) {
                        arguments = new ArrayList<>(List.of(size[0], size[1]));
                    }
                    arguments.add(types.indexOf(original.getClass()), original);
                    constructor.setAccessible(true);
                    return constructor.newInstance(arguments.toArray());
                }
            }
            for (Method method : GraderStandIn.methodsOf(original.getClass())) {
                boolean copies = method.getName().matches("(?i)(deep|make|get)?(copy|clone)");
                if (copies && method.getParameterCount() == 0 && GraderStandIn.isTheirs(method.getDeclaringClass())) {
                    return call(original, method.getName());
                }
            }
            throw missing;
        }
    }

    private static Object areEqual(Object target, String name) throws Exception {
        Object other = name.equals("TEXT") ? "text" : name.equals("OBJECT") ? new Object() : objects.get(name);
        boolean overrides = part.method(target.getClass(), "equals", part).getDeclaringClass() != Object.class;
        if (!overrides && (other == null || target.getClass().isInstance(other))) {
            return part.method(target.getClass(), "equals", target).invoke(target, other);
        }
        return target.equals(other);
    }

    private static Object solve(String name, Integer width, Integer height, String budget) throws Exception {
        GraderTally.reset(Long.parseLong(budget));
        List<Object> found = new ArrayList<>();
        objects.put(name, found);
        Object result = callStatic("LightsOut", "solve", width, height);
        boolean listed = result instanceof Iterable || result instanceof Object[];
        if (listed) {
            for (Object each : result instanceof Object[] ? Arrays.asList((Object[]) result) : (Iterable<?>) result) {
                found.add(each);
            }
        }
        return Arrays.asList(listed ? found.size() : -1, GraderTally.enqueues, GraderTally.dequeues,
                GraderTally.longest, GraderTally.stillPossibles, GraderTally.finishes);
    }

    private static Object call(Object target, String name, Object... arguments) throws Exception {
        return part.method(target.getClass(), name, arguments).invoke(target, arguments);
    }

    /** Also calls a method that should have been static. */
    private static Object callStatic(String type, String name, Object... arguments) throws Exception {
        Method method = part.method(part.type(type), name, arguments);
        Object target = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            try {
                target = part.make(type);
            } catch (NoSuchMethodException needsTheSize) {
                target = part.make(type, arguments);
            }
        }
        return method.invoke(target, arguments);
    }

    /** The variable that holds this object or, since a queue may store copies, one with the same contents. */
    private static String nameOf(Object object) throws Exception {
        if (object == null) {
            return "null";
        }
        for (boolean copies : new boolean[] {false, true}) {
            for (Map.Entry<String, Object> entry : objects.entrySet()) {
                Object held = entry.getValue();
                if (held == object || copies && held.getClass() == object.getClass() && fields(held).equals(fields(object))) {
                    return entry.getKey();
                }
            }
        }
        return "another object";
    }

    /** Each as name=value. */
    private static List<String> fields(Object object) throws Exception {
        List<String> values = new ArrayList<>();
        for (Field field : GraderStandIn.fieldsOf(object == null ? Object.class : object.getClass())) {
            values.add(described(field, object));
        }
        return values;
    }

    private static List<String> statics(Class<?> type) throws Exception {
        List<String> values = new ArrayList<>();
        for (Class<?> each = type; GraderStandIn.isTheirs(each); each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
                    values.add(described(field, null));
                }
            }
        }
        return values;
    }

    private static String described(Field field, Object object) throws Exception {
        Object held = field.get(object);
        try {
            String value = Arrays.deepToString(new Object[] {held});
            return field.getName() + "=" + value.substring(1, value.length() - 1);
        } catch (RuntimeException fromTheirToString) {
            return field.getName() + "=@" + Integer.toHexString(System.identityHashCode(held));
        }
    }

    /** The name of a field whose first two rows are one and the same array, or null. */
    private static String aliased(Object object) throws Exception {
        for (Field field : GraderStandIn.fieldsOf(object.getClass())) {
            Object[] rows = field.get(object) instanceof Object[] ? (Object[]) field.get(object) : new Object[0];
            if (rows.length > 1 && rows[0] != null && rows[0] == rows[1] && rows[0].getClass().isArray()) {
                return field.getName();
            }
        }
        return null;
    }

    /** Adds the boards that a queue holds, in order, each as its variable and the type of what holds it. */
    private static void collect(Object value, String holder, List<Object> found, Set<Object> seen) throws Exception {
        if (value != null && value.getClass().getName().equals(GraderStandIn.named("Solution"))) {
            found.add(Arrays.asList(nameOf(value), holder));
        } else if (value != null && seen.add(value)) {
            boolean inArrayList = "ArrayList".equals(holder) || mayBeAnArrayList(value);
            String type = inArrayList ? "ArrayList" : value.getClass().getSimpleName();
            Object items = value instanceof Map ? ((Map<?, ?>) value).values() : value;
            if (items instanceof Object[] || items instanceof Collection) {
                for (Object item : items instanceof Object[] ? (Object[]) items : ((Collection<?>) items).toArray()) {
                    collect(item, type, found, seen);
                }
            }
            for (Field field : GraderStandIn.fieldsOf(value.getClass())) {
                collect(field.get(value), type, found, seen);
            }
        }
    }

    /** A view, such as synchronizedList or subList gives, cannot be looked into. It gets the benefit of the doubt. */
    private static boolean mayBeAnArrayList(Object value) {
        String name = value.getClass().getName();
        boolean isView = name.startsWith("java.util.Collections$") || name.startsWith("java.util.ArrayList$");
        return value instanceof ArrayList || (isView && value instanceof java.util.RandomAccess);
    }

    private static synchronized void reply(String status, Object value, Throwable thrown) {
        String printed = captured.take();
        StringBuilder line = new StringBuilder(password).append("[\"").append(status).append("\",");
        json(value, line);
        if (thrown != null || !printed.isEmpty()) {
            json(printed, line.append(','));
        }
        if (thrown != null) {
            json(thrown.toString(), line.append(','));
            Set<String> frames = new LinkedHashSet<>();
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if ("student".equals(frame.getClassLoaderName()) && frames.size() < 20) {
                    frames.add(frame.getFileName() + ":" + frame.getLineNumber() + ":" + frame.getMethodName());
                }
            }
            json(String.join(" ", frames), line.append(','));
        }
        replies.add(line.append("]\n").toString(), !status.equals("ok"));
    }

    private static void json(Object value, StringBuilder line) {
        boolean isNumber = value instanceof Integer || value instanceof Long || value instanceof Double || value instanceof Float;
        if (value == null || value instanceof Boolean || isNumber) {
            line.append(value);
        } else if (value instanceof List) {
            String separator = "";
            line.append('[');
            for (Object item : (List<?>) value) {
                json(item, line.append(separator));
                separator = ",";
            }
            line.append(']');
        } else {
            line.append('"');
            for (char c : (value instanceof String ? (String) value : value.getClass().getName()).toCharArray()) {
                if (c < ' ' || c == '"' || c == '\\') {
                    line.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
                } else {
                    line.append(c);
                }
            }
            line.append('"');
        }
    }

    /** A write for each small call would cost more than the call. So a hurried probe holds replies for a moment. */
    private static final class Replies implements Runnable {
        private final StringBuilder held = new StringBuilder();
        private final OutputStream pipe;
        private final boolean hurried;

        Replies(OutputStream pipe, boolean hurried) {
            this.pipe = pipe;
            this.hurried = hurried;
            if (hurried) { // in another group, so that it is not counted among the team's threads
                Thread sender = new Thread(Thread.currentThread().getThreadGroup().getParent(), this, "replies");
                sender.setDaemon(true);
                sender.start();
            }
        }

        synchronized void add(String line, boolean urgent) {
            if (held.length() == 0) {
                notify();
            }
            held.append(line);
            if (urgent || !hurried || held.length() > KEPT_BYTES) {
                flush();
            }
        }

        synchronized void flush() {
            try {
                pipe.write(held.toString().getBytes(StandardCharsets.UTF_8));
                held.setLength(0);
            } catch (IOException nobodyListens) {
                Runtime.getRuntime().halt(1);
            }
        }

        /** Sends what is held even if the next call never returns. */
        @Override
        public synchronized void run() {
            while (true) {
                try {
                    while (held.length() == 0) {
                        wait();
                    }
                    wait(10);
                    flush();
                } catch (InterruptedException | OutOfMemoryError causedByTheTeam) {
                    continue;
                }
            }
        }
    }

    /** What student code prints during one step. It keeps both ends of a long output. */
    private static final class Capture extends ByteArrayOutputStream {
        long size, cap;

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            size += length;
            if (size > cap) {
                throw new GraderTally.Stop();
            }
            super.write(bytes, start, length);
            if (count > 4 * KEPT_BYTES) {
                System.arraycopy(buf, count - KEPT_BYTES, buf, KEPT_BYTES, KEPT_BYTES);
                count = 2 * KEPT_BYTES;
            }
        }

        synchronized String take() {
            String text = count == 0 ? "" : toString(StandardCharsets.UTF_8);
            size = count = 0;
            return text;
        }
    }

    /** One part's classes. Loading them afresh resets their static fields. */
    private static final class Part extends ClassLoader {
        private static final Map<List<Object>, Part> latest = new HashMap<>();
        final File folder;
        final boolean hasQuickList;
        boolean isSpoilt;
        private boolean isLoadingTheQueue;
        private final List<Class<?>> loaded = new ArrayList<>();
        private final Map<List<Object>, Executable> found = new HashMap<>();
        private final Map<String, Class<?>> named = new HashMap<>();

        private Part(File folder, boolean hasQuickList) {
            super("student", GraderProbe.class.getClassLoader());
            this.folder = folder;
            this.hasQuickList = hasQuickList;
        }

        /** Classes with nothing to reset are used again, since the JVM has already compiled them. */
        static Part fresh(File folder, boolean hasQuickList) {
            List<Object> key = List.of(folder, hasQuickList);
            Part fresh = latest.get(key);
            if (fresh == null || fresh.isSpoilt || fresh.hasStaticState()) {
                fresh = new Part(folder, hasQuickList);
                latest.put(key, fresh);
            }
            if (fresh != part) {
                GraderStandIn.forgetClasses();
            }
            return fresh;
        }

        /** Work that is marked as it was handed in gets no stand-in, and no work gets the probe. */
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            boolean takesStandIns = folder.getName().endsWith("-stand-ins");
            if (name.startsWith("GraderProbe") || (name.startsWith("GraderStandIn") && !takesStandIns)) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            boolean wasLoadingTheQueue = isLoadingTheQueue; // its base classes are loaded along with it
            isLoadingTheQueue |= name.equals(GraderStandIn.named("ArrayListSolutionQueue"));
            try (InputStream file = new FileInputStream(new File(folder, name + ".class"))) {
                byte[] code = file.readAllBytes();
                if (hasQuickList && isLoadingTheQueue) {
                    String text = new String(code, StandardCharsets.ISO_8859_1);
                    code = text.replace("java/util/ArrayList", "GraderQuickListImpl").getBytes(StandardCharsets.ISO_8859_1);
                }
                Class<?> type = defineClass(name, code, 0, code.length);
                loaded.add(type);
                named.put(name, type);
                return type;
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            } finally {
                isLoadingTheQueue = wasLoadingTheQueue;
            }
        }

        boolean hasStaticState() {
            for (Class<?> type : new ArrayList<>(loaded)) {
                for (Field field : type.getDeclaredFields()) {
                    boolean plain = field.getType().isPrimitive() || field.getType() == String.class;
                    if (Modifier.isStatic(field.getModifiers()) && !(plain && Modifier.isFinal(field.getModifiers()))) {
                        return true;
                    }
                }
            }
            return false;
        }

        Class<?> type(String role) throws Exception {
            String name = GraderStandIn.named(role);
            return named.containsKey(name) ? named.get(name) : loadClass(name);
        }

        Object make(String role, Object... arguments) throws Exception {
            return ((Constructor<?>) find(type(role), "", arguments)).newInstance(arguments);
        }

        Method method(Class<?> type, String role, Object... arguments) throws Exception {
            return (Method) find(type, GraderStandIn.named(role), arguments);
        }

        /** The method (or, with no name, the constructor) that takes these arguments, whatever its access. */
        private Executable find(Class<?> type, String name, Object[] arguments) throws Exception {
            List<Object> key = Arrays.asList(type, name, arguments.length, arguments.length > 0 && arguments[0] == this);
            if (!found.containsKey(key)) {
                List<? extends Executable> all =
                        name.isEmpty() ? Arrays.asList(type.getDeclaredConstructors()) : GraderStandIn.methodsOf(type);
                for (Executable each : all) {
                    boolean fits = (name.isEmpty() || each.getName().equals(name)) && accepts(each.getParameterTypes(), arguments);
                    if (fits && (!found.containsKey(key) || found.get(key).getDeclaringClass() == each.getDeclaringClass())) {
                        each.trySetAccessible();
                        found.put(key, each);
                    }
                }
            }
            Executable executable = found.get(key);
            if (executable == null) {
                throw new NoSuchMethodException(name.isEmpty() ? "constructor" : name);
            }
            return executable;
        }

        private static boolean accepts(Class<?>[] types, Object[] arguments) {
            boolean all = types.length == arguments.length;
            for (int i = 0; all && i < types.length; i++) {
                boolean widens = arguments[i] instanceof Integer && types[i] == long.class;
                all = widens || BOXES.getOrDefault(types[i], types[i]).isInstance(arguments[i]);
            }
            return all;
        }
    }
}
