import java.lang.reflect.*;
import java.util.*;

/** Looks inside a team's classes and objects. */
final class GraderProbeFields {
    private static final Map<Class<?>, List<Field>> fields = new HashMap<>();

    /** Or classes that have been loaded afresh would never be freed. */
    static void forgetClasses() {
        fields.clear();
    }

    /** Its own methods first, then those that it inherits from classes, and then from interfaces. */
    static List<Method> methodsOf(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            methods.addAll(Arrays.asList(each.getDeclaredMethods()));
        }
        methods.addAll(Arrays.asList(type.getMethods()));
        return methods;
    }

    /** The instance fields that the team declared. */
    static List<Field> fieldsOf(Class<?> type) {
        List<Field> found = fields.get(type);
        if (found == null) {
            fields.put(type, found = new ArrayList<>());
            for (Class<?> each = type; isTheirs(each); each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) && !field.getName().startsWith("grader$")) {
                        field.setAccessible(true);
                        found.add(field);
                    }
                }
            }
        }
        return found;
    }

    static boolean isTheirs(Class<?> type) {
        return type.getClassLoader() != null && "student".equals(type.getClassLoader().getName());
    }

    /** Each as name=value. */
    static List<String> valuesOf(Object object) throws Exception {
        List<String> values = new ArrayList<>();
        for (Field field : fieldsOf(object == null ? Object.class : object.getClass())) {
            values.add(described(field, object));
        }
        return values;
    }

    static List<String> staticValuesOf(Class<?> type) throws Exception {
        List<String> values = new ArrayList<>();
        for (Class<?> each = type; isTheirs(each); each = each.getSuperclass()) {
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
}
