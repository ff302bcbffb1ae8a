import java.io.File;
import java.lang.reflect.*;
import java.util.*;

/** The steps that the Java probe has for Lights Out alone. docs/probe.md lists them. */
final class GraderProbeExtra {
    static void beginRequest() {
        GraderProbeBuild build = GraderProbeBuild.current;
        if (build != null && build.swap != null) { // the quick list lasts for one request
            GraderProbeBuild.load(build.folder, null);
        }
        GraderTally.reset(Long.MAX_VALUE);
    }

    static void beginStep(String[] words) {
        if (words[0].equals("load")) {
            GraderStandIn.switchOn(Arrays.asList(words));
            GraderStandIn.nameOfSetNext = GraderProbeCalls.nameOf("setNext");
        }
        GraderStandIn.probeCalls = words[0];
        if (words[0].equals("call")) {
            GraderStandIn.probeCalls = words[2];
        } else if (words[0].equals("each")) {
            GraderStandIn.probeCalls = "toString";
        }
    }

    static Object perform(String[] words) throws Exception {
        Object target = words.length > 1 ? GraderProbeCalls.objects.get(words[1]) : null;
        switch (words[0]) {
            case "rule":
            case "answers":
                GraderStandIn.learn(words);
                return null;
            case "quickList":
                String queue = GraderProbeCalls.nameOf("ArrayListSolutionQueue");
                List<String> swap = List.of(queue, "java/util/ArrayList", "GraderQuickListImpl");
                GraderProbeBuild.load(GraderProbeBuild.current.folder, swap);
                return null;
            case "aliased":
                return aliased(target);
            case "write":
                write(target, words[2], Integer.parseInt(words[3]));
                return null;
            case "contents":
                List<Object> contents = new ArrayList<>();
                collect(target, "", contents, Collections.newSetFromMap(new IdentityHashMap<>()));
                return contents;
            case "solve":
                return solve(words[1], Integer.valueOf(words[2]), Integer.valueOf(words[3]), Long.parseLong(words[4]));
            case "each":
                return each((List<?>) target, words[2]);
            case "main":
                GraderTally.reset(Long.parseLong(words[1]));
                GraderProbeCalls.runMain(Arrays.copyOfRange(words, 2, words.length));
                return null;
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    static boolean wasOverBudget() {
        if (GraderTally.enqueues <= GraderTally.budget) {
            return false;
        }
        GraderTally.budget = Long.MAX_VALUE;
        return true;
    }

    /** For main, it is the size that was passed to solve. */
    static Object valueOf(String step, Object returned) {
        return step.equals("main") ? GraderTally.solved : returned;
    }

    /** Work that is marked as it was handed in gets no stand-in. */
    static boolean hides(String className, File folder) {
        return className.startsWith("GraderStandIn") && !folder.getName().endsWith("-stand-ins");
    }

    private static Object solve(String name, Integer width, Integer height, long budget) throws Exception {
        GraderTally.reset(budget);
        List<Object> found = new ArrayList<>();
        GraderProbeCalls.objects.put(name, found);
        Object result = GraderProbeCalls.callStatic("solve", width, height);
        boolean listed = result instanceof Iterable || result instanceof Object[];
        if (listed) {
            for (Object each : result instanceof Object[] ? Arrays.asList((Object[]) result) : (Iterable<?>) result) {
                found.add(each);
            }
        }
        return Arrays.asList(listed ? found.size() : -1, GraderTally.enqueues, GraderTally.dequeues,
                GraderTally.longest, GraderTally.stillPossibles, GraderTally.finishes);
    }

    /** Sets one of an object's number fields, whatever its access. */
    private static void write(Object object, String name, int number) throws Exception {
        for (Field field : GraderProbeFields.fieldsOf(object.getClass())) {
            if (field.getName().equals(name)) {
                field.set(object, number);
            }
        }
    }

    /** Looks at each board that solve returned. */
    private static List<Object> each(List<?> boards, String view) throws Exception {
        List<Object> views = new ArrayList<>();
        for (Object board : boards) {
            if (view.equals("works")) {
                views.add(GraderProbeCalls.callOn(board, GraderProbeCalls.nameOf("isSuccessful")));
            } else if (view.equals("fields")) {
                views.add(GraderProbeFields.valuesOf(board));
            } else {
                views.add(String.valueOf(board));
            }
        }
        return views;
    }

    /** The name of a field whose first two rows are one and the same array, or null. */
    private static String aliased(Object object) throws Exception {
        for (Field field : GraderProbeFields.fieldsOf(object.getClass())) {
            Object[] rows = field.get(object) instanceof Object[] ? (Object[]) field.get(object) : new Object[0];
            if (rows.length > 1 && rows[0] != null && rows[0] == rows[1] && rows[0].getClass().isArray()) {
                return field.getName();
            }
        }
        return null;
    }

    /** Adds the boards that a queue holds, in order, each as its variable and the type of what holds it. */
    private static void collect(Object value, String holder, List<Object> found, Set<Object> seen) throws Exception {
        if (value != null && value.getClass().getName().equals(GraderProbeCalls.nameOf("Solution"))) {
            List<String> variables = GraderProbeCalls.variablesOf(value);
            found.add(Arrays.asList(variables.isEmpty() ? "another object" : variables.get(0), holder));
        } else if (value != null && seen.add(value)) {
            boolean inArrayList = "ArrayList".equals(holder) || mayBeAnArrayList(value);
            String type = inArrayList ? "ArrayList" : value.getClass().getSimpleName();
            Object items = value instanceof Map ? ((Map<?, ?>) value).values() : value;
            if (items instanceof Object[] || items instanceof Collection) {
                for (Object item : items instanceof Object[] ? (Object[]) items : ((Collection<?>) items).toArray()) {
                    collect(item, type, found, seen);
                }
            }
            for (Field field : GraderProbeFields.fieldsOf(value.getClass())) {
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
}
