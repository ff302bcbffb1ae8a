import java.lang.reflect.*;
import java.util.*;

/** Looks inside a team's classes and objects. */
final class GraderProbeFields {
    private static final int LONGEST_SNAPSHOT = 50_000;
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

    /** All that a value holds, at any depth. None of the team's methods is called. */
    static String snapshot(Object start) throws Exception {
        StringBuilder text = new StringBuilder();
        Map<Object, Integer> numbers = new IdentityHashMap<>(); // of the objects met so far, so that a cycle ends
        List<Object> waiting = new ArrayList<>(Collections.singleton(start));
        while (!waiting.isEmpty() && text.length() < LONGEST_SNAPSHOT) {
            Object value = waiting.remove(waiting.size() - 1);
            List<Object> inside = contents(value);
            if (inside == null) {
                text.append(value);
            } else if (numbers.containsKey(value)) {
                text.append('#').append(numbers.get(value));
            } else {
                numbers.put(value, numbers.size());
                text.append(':').append(inside.size());
                waiting.addAll(inside);
            }
            text.append(' ');
        }
        return text.toString();
    }

    /** Null for what holds nothing that we can look into, such as a number or a string. */
    private static List<Object> contents(Object value) throws Exception {
        if (value == null) {
            return null;
        }
        if (value.getClass().isArray()) {
            return itemsOfArray(value);
        }
        boolean hasFields = isTheirs(value.getClass()) && !(value instanceof Enum);
        if (!hasFields && !(value instanceof Collection || value instanceof Map)) {
            return null;
        }
        List<Object> inside = new ArrayList<>();
        for (Field field : fieldsOf(value.getClass())) {
            inside.add(field.get(value));
        }
        // A class of the team's may keep its items in a library class that it extends.
        if (value instanceof Collection && !isTheirs(value.getClass().getMethod("iterator").getDeclaringClass())) {
            inside.addAll((Collection<?>) value);
        } else if (value instanceof Map) {
            inside.addAll(((Map<?, ?>) value).keySet());
            inside.addAll(((Map<?, ?>) value).values());
        }
        return inside;
    }

    static List<Object> itemsOfArray(Object array) {
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < Math.min(Array.getLength(array), LONGEST_SNAPSHOT); i++) {
            items.add(Array.get(array, i));
        }
        return items;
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
