import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Calls the constructors and methods that the assignment declares, in whatever form the team has written them. */
final class GraderProbeCalls {
    /** The variables of the request that is being answered. */
    static final Map<String, Object> objects = new HashMap<>();
    private static final Map<String, Object[]> madeWith = new HashMap<>();
    private static final Map<String, String> names = new HashMap<>();
    private static final Map<String, Declared> members = new HashMap<>();

    private static final class Declared {
        String name;
        String owner;
        String returns;
        String[] takes;
    }

    /** A line is `class KEY NAME`, `given KEY NAME` or `member KEY NAME OWNER RETURNS TYPES...`. */
    static void readDeclarations(File file) throws IOException {
        try (BufferedReader lines = new BufferedReader(new FileReader(file))) {
            for (String line; (line = lines.readLine()) != null;) {
                String[] words = line.split(" ");
                names.put(words[1], words[2]);
                if (!words[0].equals("member")) {
                    continue;
                }
                Declared member = new Declared();
                member.name = words[2];
                member.owner = words[3];
                member.returns = words[4];
                member.takes = Arrays.copyOfRange(words, 5, words.length);
                members.put(words[1], member);
            }
        }
    }

    static boolean isDeclared(Class<?> type) {
        return GraderProbeFields.isTheirs(type) && names.containsValue(type.getName());
    }

    static String nameOf(String key) {
        return names.get(key);
    }

    /** `new VARIABLE KEY ARGUMENTS...`, and perhaps `then KEY LETTERS`. */
    static void construct(String[] words) throws Exception {
        Declared constructor = members.get(words[2]);
        Object[] arguments = arguments(constructor, words);
        objects.remove(words[1]);
        Object made;
        if (constructor.takes.length == 1 && constructor.takes[0].equals(constructor.owner) && !words[3].equals("null")) {
            Object[] originalsArguments = madeWith.getOrDefault(words[3].substring(1), new Object[0]);
            made = copy(Objects.requireNonNull(arguments[0]), constructor.owner, originalsArguments);
            arguments = originalsArguments;
        } else {
            GraderProbeBuild build = GraderProbeBuild.current;
            Executable found = build.find(build.type(constructor.owner), "", arguments, constructor.takes);
            made = ((Constructor<?>) found).newInstance(arguments);
        }
        objects.put(words[1], made);
        madeWith.put(words[1], arguments);
        int then = 3 + constructor.takes.length;
        if (then < words.length) {
            repeat(made, words[then + 1], words[then + 2]);
        }
    }

    /** Calls a method that takes a boolean, once for each letter. */
    static void repeat(Object target, String key, String letters) throws Exception {
        if (letters.equals("-")) {
            return;
        }
        Method method = GraderProbeBuild.current.method(target.getClass(), nameOf(key), true);
        for (int i = 0; i < letters.length(); i++) {
            method.invoke(target, letters.charAt(i) == 'T');
        }
    }

    /** `call VARIABLE KEY ARGUMENTS...`, with - for the variable of a static method. */
    static Object call(String[] words) throws Exception {
        Declared method = members.get(words[2]);
        Object[] arguments = arguments(method, words);
        Object target = objects.get(words[1]);
        if (words[2].equals("main")) {
            runMain((String[]) arguments[0]);
            return null;
        }
        if (words[1].equals("-")) {
            return callStatic(words[2], arguments);
        }
        if (method.name.equals("equals") && arguments.length == 1) {
            return areEqual(target, arguments[0]);
        }
        if (method.name.equals("toString") && arguments.length == 0) {
            return target.toString();
        }
        Executable found = GraderProbeBuild.current.find(target.getClass(), method.name, arguments, method.takes);
        return ((Method) found).invoke(target, arguments);
    }

    static Object callOn(Object target, String name, Object... arguments) throws Exception {
        return GraderProbeBuild.current.method(target.getClass(), name, arguments).invoke(target, arguments);
    }

    /** Also calls a method that should have been static, and is not. */
    static Object callStatic(String key, Object... arguments) throws Exception {
        GraderProbeBuild build = GraderProbeBuild.current;
        Declared declared = members.get(key);
        Method method = (Method) build.find(build.type(declared.owner), declared.name, arguments, declared.takes);
        Object target = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            try {
                target = build.make(declared.owner);
            } catch (NoSuchMethodException needsArguments) {
                target = build.make(declared.owner, arguments);
            }
        }
        return method.invoke(target, arguments);
    }

    static void runMain(String[] arguments) throws Exception {
        callStatic("main", (Object) arguments);
        for (int waits = 0; waits < 10 && Thread.activeCount() > 1; waits++) {
            Thread.sleep(20); // a thread may still be printing, but one that never ends costs nothing
        }
        System.out.flush();
    }

    /** Sets up the static fields of the class that has main. */
    static void loadTheProgram() throws Exception {
        Declared main = members.get("main");
        GraderProbeBuild build = GraderProbeBuild.current;
        if (main != null && new File(build.folder, main.owner + ".class").exists()) {
            Class.forName(main.owner, true, build);
        }
    }

    /** The variables that hold this object and then, since a container may store copies, those with the same contents. */
    static List<String> variablesOf(Object object) throws Exception {
        List<String> variables = new ArrayList<>();
        for (Map.Entry<String, Object> entry : objects.entrySet()) {
            Object held = entry.getValue();
            if (held == object) {
                variables.add(0, entry.getKey());
            } else if (held != null && held.getClass() == object.getClass()
                    && GraderProbeFields.snapshot(held).equals(GraderProbeFields.snapshot(object))) {
                variables.add(entry.getKey());
            }
        }
        return variables;
    }

    static Object asReply(Object result, String key) throws Exception {
        return members.get(key).returns.equals("void") ? null : GraderProbeValues.asReply(result);
    }

    private static Object[] arguments(Declared member, String[] words) throws Exception {
        Object[] arguments = new Object[member.takes.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = GraderProbeValues.read(member.takes[i], words[3 + i]);
        }
        return arguments;
    }

    /** Where there is no copy constructor: one that is also given numbers, or a method such as copy(). */
    private static Object copy(Object original, String className, Object[] originalsArguments) throws Exception {
        try {
            return GraderProbeBuild.current.make(className, original);
        } catch (NoSuchMethodException missing) {
            for (Constructor<?> constructor : original.getClass().getDeclaredConstructors()) {
                List<Class<?>> types = Arrays.asList(constructor.getParameterTypes());
                int numbers = Collections.frequency(types, int.class);
                if (types.contains(original.getClass()) && numbers == types.size() - 1) {
                    List<Object> arguments = new ArrayList<>(Collections.nCopies(numbers, 0));
                    if (numbers == originalsArguments.length) {
                        arguments = new ArrayList<>(Arrays.asList(originalsArguments));
                    }
                    arguments.add(types.indexOf(original.getClass()), original);
                    constructor.setAccessible(true);
                    return constructor.newInstance(arguments.toArray());
                }
            }
            for (Method method : GraderProbeFields.methodsOf(original.getClass())) {
                boolean copies = method.getName().matches("(?i)(deep|make|get)?(copy|clone)");
                if (copies && method.getParameterCount() == 0 && GraderProbeFields.isTheirs(method.getDeclaringClass())) {
                    return callOn(original, method.getName());
                }
            }
            throw missing;
        }
    }

    /** A team that overloads equals, and does not override it, is judged by the one that it wrote. */
    private static Object areEqual(Object target, Object other) throws Exception {
        GraderProbeBuild build = GraderProbeBuild.current;
        boolean overrides = build.method(target.getClass(), "equals", build).getDeclaringClass() != Object.class;
        if (!overrides && (other == null || target.getClass().isInstance(other))) {
            return build.method(target.getClass(), "equals", target).invoke(target, other);
        }
        return target.equals(other);
    }
}
