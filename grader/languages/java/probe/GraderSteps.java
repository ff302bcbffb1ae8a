import java.lang.reflect.*;
import java.util.*;

/**
 * Notes each statement that a failing call reaches, for the card. Only the build that steps.py edits calls it.
 * It runs none of the team's code, not even a toString. The Python probe's steps.py does the same job.
 */
public final class GraderSteps {
    private static final int LONGEST_VALUE = 90;
    private static final int DEEPEST = 2;
    private static Set<String> watched = Set.of();
    private static int budget, kept, count;
    /** For each place, a list of that place and the number of the last step there. */
    private static final Map<String, Object> ran = new LinkedHashMap<>();
    private static final LinkedList<Object> lastSteps = new LinkedList<>();
    private static final Map<Object, String> fieldsAtFirst = new IdentityHashMap<>();
    private static Object lastOwner;

    /** The words are: record, the budget, how many steps to keep, and the names of the pieces of code to watch. */
    static void record(String[] words) {
        budget = Integer.parseInt(words[1]);
        kept = Integer.parseInt(words[2]);
        watched = new HashSet<>(Arrays.asList(words).subList(3, words.length));
    }

    /** Ends the recording, and forgets it. */
    static List<Object> recorded() {
        String before = fieldsAtFirst.getOrDefault(lastOwner, "");
        String after = lastOwner == null ? "" : fieldsOf(lastOwner, 0);
        List<Object> all = List.of(count, new ArrayList<>(ran.values()), new ArrayList<>(lastSteps), before, after);
        watched = Set.of();
        count = 0;
        ran.clear();
        lastSteps.clear();
        fieldsAtFirst.clear();
        lastOwner = null;
        return all;
    }

    /**
     * `owner` is `this`, or the class in a static method. `names` has every name on the line. The first few are local
     * variables, with their values in `locals`, and the rest may be fields.
     */
    public static void at(String piece, int line, Object owner, String names, Object[] locals) {
        if (!watched.contains(piece)) {
            return;
        }
        if (++count > budget) {
            throw new GraderHooks.Stop();
        }
        if (!(owner instanceof Class)) {
            lastOwner = owner;
            if (!fieldsAtFirst.containsKey(owner)) {
                fieldsAtFirst.put(owner, fieldsOf(owner, 0));
            }
        }
        String place = piece + " " + line;
        ran.put(place, List.of(place, count));
        lastSteps.add(List.of(place, valuesOf(owner, names.split(" "), locals)));
        if (lastSteps.size() > kept) {
            lastSteps.removeFirst();
        }
    }

    private static String valuesOf(Object owner, String[] names, Object[] locals) {
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < names.length; i++) {
            if (i < locals.length) {
                values.add(names[i] + " = " + shown(locals[i], 0));
            } else {
                addField(values, owner, names[i]);
            }
        }
        return values.toString();
    }

    private static void addField(StringJoiner values, Object owner, String name) {
        Class<?> type = owner instanceof Class ? (Class<?>) owner : owner.getClass();
        for (; isTheirs(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean isInReach = !(owner instanceof Class) || Modifier.isStatic(field.getModifiers());
                if (isInReach && field.getName().equals(name.replace("this.", ""))) {
                    values.add(name + " = " + shown(read(field, owner), 0));
                    return;
                }
            }
        }
    }

    private static String fieldsOf(Object object, int depth) {
        StringJoiner fields = new StringJoiner(", ");
        for (Class<?> type = object.getClass(); isTheirs(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getName().contains("$")) {
                    fields.add(field.getName() + " = " + shown(read(field, object), depth));
                }
            }
        }
        return fields.toString();
    }

    private static Object read(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private static boolean isTheirs(Class<?> type) {
        return type != null && type.getClassLoader() != null && "student".equals(type.getClassLoader().getName());
    }

    private static String shown(Object value, int depth) {
        String text = whole(value, depth);
        return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
    }

    private static String whole(Object value, int depth) {
        if (value instanceof CharSequence && !isTheirs(value.getClass())) {
            return '"' + value.toString().replace("\n", "\\n") + '"';
        }
        if (value instanceof Character) {
            return "'" + value + "'";
        }
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        if (value == null || value instanceof Boolean || value instanceof Number && !isTheirs(value.getClass())) {
            return String.valueOf(value);
        }
        String name = value.getClass().getSimpleName();
        if (depth > DEEPEST || value.getClass().isSynthetic()) { // such as a lambda
            return "...";
        }
        if (isTheirs(value.getClass())) {
            return name + "{" + (depth < DEEPEST ? fieldsOf(value, depth + 1) : "...") + "}";
        }
        if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return shown(entry.getKey(), depth) + ": " + shown(entry.getValue(), depth);
        }
        Iterable<?> items = itemsOf(value);
        if (items == null) {
            return name;
        }
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object item : items) {
            if (text.length() <= LONGEST_VALUE) {
                text.add(shown(item, depth + 1));
            }
        }
        return text.toString();
    }

    /** At most as many as could be shown. Null for what has no items. */
    private static List<Object> itemsOf(Object value) {
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Math.min(Array.getLength(value), LONGEST_VALUE); i++) {
                items.add(Array.get(value, i));
            }
            return items;
        }
        Object collection = value instanceof Map ? ((Map<?, ?>) value).entrySet() : value;
        if (!(collection instanceof Collection)) {
            return null;
        }
        try {
            for (Iterator<?> each = ((Collection<?>) collection).iterator(); each.hasNext() && items.size() < LONGEST_VALUE;) {
                items.add(each.next());
            }
        } catch (ConcurrentModificationException aStaleView) {
            return null;
        }
        return items;
    }
}
