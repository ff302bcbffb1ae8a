import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Makes a value out of a word of a request, and turns a value into what a reply can carry. */
final class GraderProbeValues {
    private static final int MOST_ITEMS = 10_000;
    private static final int DEEPEST = 30;
    private static final Map<String, Class<?>> CLASSES = Map.of("int", int.class, "long", long.class,
            "double", double.class, "float", float.class, "boolean", boolean.class, "char", char.class,
            "short", short.class, "byte", byte.class, "List", List.class, "Comparable", Comparable.class);
    /** Equal strings are then one object, as they are where a program has them in quotes. */
    static boolean sharesStrings;
    private static int itemsLeft;

    /** `type` is as the assignment declares it, with no spaces. */
    static Object read(String type, String word) throws Exception {
        return read(type, Arrays.asList(word.split(",")).iterator());
    }

    private static Object read(String type, Iterator<String> words) throws Exception {
        String word = words.next();
        if (word.startsWith("@")) {
            return GraderProbeCalls.objects.get(word.substring(1));
        }
        if (word.startsWith("'")) {
            String text = fromHex(word.substring(1));
            if (type.equals("char") || type.equals("Character")) {
                return text.charAt(0);
            }
            return sharesStrings ? text.intern() : text;
        }
        if (word.contains(":")) {
            String[] kindAndSize = word.split(":");
            return collection(type, kindAndSize[0], Integer.parseInt(kindAndSize[1]), words);
        }
        switch (word) {
            case "null":
                return null;
            case "object":
                return new Object();
            case "true":
            case "false":
                return Boolean.valueOf(word);
            default:
                return number(type.toLowerCase(), word);
        }
    }

    private static Object number(String type, String word) {
        switch (type) {
            case "long":
                return Long.valueOf(word);
            case "short":
                return Short.valueOf(word);
            case "byte":
                return Byte.valueOf(word);
            case "float":
                return Float.valueOf(word);
            case "double":
                return Double.valueOf(word);
            default:
                return word.contains(".") ? (Object) Double.valueOf(word) : (Object) Integer.valueOf(word);
        }
    }

    private static Object collection(String type, String kind, int size, Iterator<String> words) throws Exception {
        if (type.endsWith("[]")) {
            String itemType = type.substring(0, type.length() - 2);
            Object[] items = new Object[size];
            for (int i = 0; i < size; i++) {
                items[i] = read(itemType, words);
            }
            Object array = Array.newInstance(classOf(itemType), size);
            for (int i = 0; i < size; i++) {
                Array.set(array, i, items[i]);
            }
            return array;
        }
        List<String> inside = typesInside(type);
        String name = erased(type);
        if (kind.equals("map")) {
            Map<Object, Object> map = name.equals("TreeMap") ? new TreeMap<>() : new LinkedHashMap<>();
            for (int i = 0; i < size; i++) {
                map.put(read(inside.get(0), words), read(inside.get(1), words));
            }
            return map;
        }
        Collection<Object> items = emptyCollection(name, kind);
        for (int i = 0; i < size; i++) {
            items.add(read(inside.get(0), words));
        }
        return items;
    }

    private static Collection<Object> emptyCollection(String name, String kind) {
        switch (name) {
            case "LinkedList":
            case "Queue":
            case "Deque":
                return new LinkedList<>();
            case "ArrayDeque":
                return new ArrayDeque<>();
            case "Stack":
                return new java.util.Stack<>();
            case "TreeSet":
                return new TreeSet<>();
            default:
                return kind.equals("set") ? new LinkedHashSet<>() : new ArrayList<>();
        }
    }

    /** `List<String>[]` gives `List[]`. */
    static String erased(String type) {
        int start = type.indexOf('<');
        return start < 0 ? type : type.substring(0, start) + type.substring(type.lastIndexOf('>') + 1);
    }

    /** What stands between the outer angle brackets. Object makes up for any that are not given. */
    private static List<String> typesInside(String type) {
        List<String> inside = new ArrayList<>();
        int depth = 0;
        int start = type.indexOf('<') + 1;
        for (int i = start; start > 0 && i < type.length(); i++) {
            char sign = type.charAt(i);
            if (depth == 0 && (sign == ',' || sign == '>')) {
                inside.add(type.substring(start, i));
                start = i + 1;
            } else if (sign == '<') {
                depth++;
            } else if (sign == '>') {
                depth--;
            }
        }
        inside.addAll(List.of("Object", "Object"));
        return inside;
    }

    /** An array for a type variable is one of Comparable, which will do whether or not the variable is bounded by that. */
    private static Class<?> classOf(String type) {
        if (type.endsWith("[]")) {
            return Array.newInstance(classOf(type.substring(0, type.length() - 2)), 0).getClass();
        }
        String name = erased(type);
        if (CLASSES.containsKey(name)) {
            return CLASSES.get(name);
        }
        for (String place : List.of("", "java.lang.", "java.util.")) {
            try {
                return GraderProbeBuild.current.type(place + name);
            } catch (Exception notThere) {
                continue;
            }
        }
        return Comparable.class;
    }

    static String fromHex(String digits) {
        byte[] bytes = new byte[digits.length() / 2];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Integer.parseInt(digits.substring(2 * i, 2 * i + 2), 16);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static Object itemOf(Object holder, int index) {
        return holder instanceof List ? ((List<?>) holder).get(index) : Array.get(holder, index);
    }

    /** Empties a collection, or fills an array with zeros. */
    static void clear(Object value) {
        if (value instanceof Collection) {
            ((Collection<?>) value).clear();
        } else if (value instanceof Map) {
            ((Map<?, ?>) value).clear();
        } else {
            int length = Array.getLength(value);
            System.arraycopy(Array.newInstance(value.getClass().getComponentType(), length), 0, value, 0, length);
        }
    }

    static Object asReply(Object value) throws Exception {
        itemsLeft = MOST_ITEMS;
        return asReply(value, 0);
    }

    private static Object asReply(Object value, int depth) throws Exception {
        if (--itemsLeft < 0 || depth > DEEPEST) {
            return Map.of("object", List.of("..."));
        }
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Double
                || value instanceof Integer || value instanceof Long || value instanceof Float) {
            return value;
        }
        if (value instanceof Character) {
            return value.toString();
        }
        if (value instanceof Byte || value instanceof Short) {
            return ((Number) value).intValue();
        }
        if (value instanceof Iterator) {
            return Map.of("iterator", itemsOf((Iterator<?>) value, depth));
        }
        if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return Map.of("tuple", itemsOf(Arrays.asList(entry.getKey(), entry.getValue()).iterator(), depth));
        }
        if (value.getClass().isArray()) {
            return itemsOf(GraderProbeFields.itemsOfArray(value).iterator(), depth);
        }
        if (GraderProbeCalls.isDeclared(value.getClass()) || !(value instanceof Iterable || value instanceof Map)) {
            List<String> names = GraderProbeCalls.variablesOf(value);
            names.add("<" + value.getClass().getSimpleName() + ">");
            return Map.of("object", names);
        }
        if (value instanceof Map) {
            return Map.of("map", itemsOf(((Map<?, ?>) value).entrySet().iterator(), depth));
        }
        List<Object> items = itemsOf(((Iterable<?>) value).iterator(), depth);
        return value instanceof Set ? Map.of("set", items) : items;
    }

    private static List<Object> itemsOf(Iterator<?> iterator, int depth) throws Exception {
        List<Object> items = new ArrayList<>();
        while (itemsLeft >= 0 && iterator.hasNext()) {
            items.add(asReply(iterator.next(), depth + 1));
        }
        return items;
    }
}
