import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** One build's classes. Loading them afresh resets their static fields. */
final class GraderProbeBuild extends ClassLoader {
    private static final Map<Class<?>, Class<?>> BOXES = Map.of(int.class, Integer.class, boolean.class, Boolean.class,
            long.class, Long.class, double.class, Double.class, char.class, Character.class,
            float.class, Float.class, short.class, Short.class, byte.class, Byte.class);
    private static final Map<List<Object>, GraderProbeBuild> latest = new HashMap<>();
    /** The one that calls now go to. */
    static GraderProbeBuild current;

    final File folder;
    /** Null, or a class, a library class that it uses, and one of ours with a name as long to use in its place. */
    final List<String> swap;
    boolean isSpoilt;
    private boolean isSwapping;
    private final List<Class<?>> loaded = new ArrayList<>();
    private final Map<List<Object>, Executable> found = new HashMap<>();
    private final Map<String, Class<?>> named = new HashMap<>();

    private GraderProbeBuild(File folder, List<String> swap) {
        super("student", GraderProbe.class.getClassLoader());
        this.folder = folder;
        this.swap = swap;
    }

    /** Classes with nothing to reset are used again, since the JVM has already compiled them. */
    static void load(File folder, List<String> swap) {
        List<Object> key = Arrays.asList(folder, swap);
        GraderProbeBuild fresh = latest.get(key);
        if (fresh == null || fresh.isSpoilt || fresh.hasStaticState()) {
            fresh = new GraderProbeBuild(folder, swap);
            latest.put(key, fresh);
        }
        if (fresh != current) {
            GraderProbeFields.forgetClasses();
        }
        current = fresh;
    }

    /** The team's code can never name the probe. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("GraderProbe") || GraderProbeExtra.hides(name, folder)) {
            throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        boolean wasSwapping = isSwapping; // a class's base classes are loaded along with it
        isSwapping |= swap != null && name.equals(swap.get(0));
        try (InputStream file = new FileInputStream(new File(folder, name + ".class"))) {
            byte[] code = file.readAllBytes();
            if (isSwapping) {
                String text = new String(code, StandardCharsets.ISO_8859_1);
                code = text.replace(swap.get(1), swap.get(2)).getBytes(StandardCharsets.ISO_8859_1);
            }
            Class<?> type = defineClass(name, code, 0, code.length);
            loaded.add(type);
            named.put(name, type);
            return type;
        } catch (IOException missing) {
            throw new ClassNotFoundException(name);
        } finally {
            isSwapping = wasSwapping;
        }
    }

    private boolean hasStaticState() {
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

    Class<?> type(String name) throws Exception {
        return named.containsKey(name) ? named.get(name) : loadClass(name);
    }

    Object make(String className, Object... arguments) throws Exception {
        return ((Constructor<?>) find(type(className), "", arguments, null)).newInstance(arguments);
    }

    Method method(Class<?> type, String name, Object... arguments) throws Exception {
        return (Method) find(type, name, arguments, null);
    }

    /**
     * The method (or, with no name, the constructor) that takes these arguments, whatever its access.
     * If several do, it is the one that has the most of the declared types. `declared` may be null.
     */
    Executable find(Class<?> type, String name, Object[] arguments, String[] declared) throws Exception {
        List<Object> key = new ArrayList<>(Arrays.asList(type, name, declared));
        for (Object argument : arguments) {
            key.add(argument == null ? null : argument.getClass());
        }
        if (!found.containsKey(key)) {
            List<? extends Executable> all =
                    name.isEmpty() ? Arrays.asList(type.getDeclaredConstructors()) : GraderProbeFields.methodsOf(type);
            for (Executable each : all) {
                boolean fits = (name.isEmpty() || each.getName().equals(name)) && accepts(each.getParameterTypes(), arguments);
                if (fits && (!found.containsKey(key) || isBetter(each, found.get(key), declared))) {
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

    private static boolean isBetter(Executable later, Executable earlier, String[] declared) {
        int gain = likeness(later, declared) - likeness(earlier, declared);
        return gain > 0 || gain == 0 && later.getDeclaringClass() == earlier.getDeclaringClass();
    }

    /** Counts each type that is the one declared. Short of that, an object for an object beats a primitive. */
    private static int likeness(Executable method, String[] declared) {
        int likeness = 0;
        for (int i = 0; declared != null && i < declared.length; i++) {
            Class<?> type = method.getParameterTypes()[i];
            if (type.getSimpleName().equals(GraderProbeValues.erased(declared[i]))) {
                likeness += 2;
            } else if (!type.isPrimitive() && Character.isUpperCase(declared[i].charAt(0))) {
                likeness++;
            }
        }
        return likeness;
    }

    private static boolean accepts(Class<?>[] types, Object[] arguments) {
        boolean all = types.length == arguments.length;
        for (int i = 0; all && i < types.length; i++) {
            boolean widens = arguments[i] instanceof Integer && (types[i] == long.class || types[i] == double.class);
            boolean mayBeNull = arguments[i] == null && !types[i].isPrimitive();
            all = widens || mayBeNull || BOXES.getOrDefault(types[i], types[i]).isInstance(arguments[i]);
        }
        return all;
    }
}
