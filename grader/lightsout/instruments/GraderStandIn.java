import java.lang.reflect.*;
import java.util.*;

/**
 * Answers in place of a team's methods, for the experiments that find a failure's cause.
 * Each Solution gets one of these, to record its size and its moves, so nothing depends on how the team stores them.
 * It knows nothing of the game: the grader sends the cells that switch each light, and the boards for solve.
 */
public final class GraderStandIn {
    public static boolean queue, copy, isReady, isSuccessful, toString, equals, stillPossible, finish, solution;
    private static boolean solve, lookAhead, stuckQueue;
    private static final Map<Integer, Wiring> rules = new HashMap<>();
    private static final Map<Integer, String[]> boardsOf = new HashMap<>();
    private static Method setNext;
    static String nameOfSetNext;
    /** The method that the probe is calling. */
    static String probeCalls;

    private final Object owner;
    private int width;
    private boolean[] moves = {};
    private Wiring rule;
    /** How many moves have been made. */
    public int count;
    /** A hash of the owner's fields, while a finish that writes to them directly is running. */
    private Integer lastSeen;

    public GraderStandIn(Object owner) {
        this.owner = owner;
    }

    static void switchOn(List<String> names) {
        solution = names.contains("Solution");
        copy = solution || names.contains("copy");
        isReady = solution || names.contains("isReady");
        isSuccessful = solution || names.contains("isSuccessful");
        toString = solution || names.contains("toString");
        equals = solution || names.contains("equals");
        stillPossible = solution || names.contains("stillPossible");
        finish = solution || names.contains("finish");
        lookAhead = names.contains("lookAhead");
        stuckQueue = names.contains("stuckQueue");
        queue = stuckQueue || names.contains("queue");
        solve = names.contains("solve");
        rules.clear();
        boardsOf.clear();
    }

    /** The words are those of the probe's steps `rule` and `answers`. */
    static void learn(String[] words) {
        Integer size = key(Integer.valueOf(words[1]), Integer.valueOf(words[2]));
        if (words[0].equals("rule")) {
            rules.put(size, new Wiring(words[4].split("/"), Integer.parseInt(words[3])));
        } else {
            boardsOf.put(size, words[3].split("/"));
        }
    }

    private static Integer key(Number width, Number height) {
        return width.intValue() < 1 || height.intValue() < 1 ? 0 : width.intValue() * 1000 + height.intValue();
    }

    // Keeping the record.

    /** Returns whether the team's constructor is to be skipped. */
    public boolean begin(Number width, Number height) {
        this.width = width.intValue();
        rule = rules.get(key(width, height));
        moves = new boolean[rule == null ? 0 : rule.lights.length];
        count = 0;
        return solution && rule != null;
    }

    /** Returns whether the team's copy constructor is to be skipped. */
    public boolean beginCopy(GraderStandIn original) {
        follow(original);
        if (copy) {
            copyFields(original.owner, owner, original.owner, owner);
        } else {
            count = 0; // it may replay the moves with setNext
        }
        return copy;
    }

    public void follow(GraderStandIn original) {
        width = original.width;
        rule = original.rule;
        moves = original.moves.clone();
        count = original.count;
    }

    public void add(boolean move) {
        if (count < moves.length) {
            moves[count++] = move;
        }
    }

    public void watch() {
        lastSeen = isReady || isSuccessful || stillPossible || toString ? hashOfFields() : null;
    }

    public void stopWatching() {
        catchUp(moves.length);
        lastSeen = null;
    }

    /** If finish has written to the fields since it last asked, takes it to have made this many forced moves. */
    private void catchUp(int most) {
        if (lastSeen != null && !lastSeen.equals(hashOfFields())) {
            lastSeen = hashOfFields();
            for (int made = 0; made < most && count < moves.length; made++) {
                add(neededMove());
            }
        }
    }

    // Answering from it.

    /** The probe looks at an object through the team's own methods, or a stand-in would hide what it holds. */
    public boolean answers(String method) {
        boolean looking = method.equals(probeCalls) && !method.equals("stillPossible") && !method.equals("isReady");
        // Before any move is forced, finish has no right answer to stand in with.
        boolean tooEarly = method.equals("finish") && count < moves.length && rule.settledBy[count].length == 0;
        return rule != null && (solution || !(looking || tooEarly));
    }

    public boolean full() {
        catchUp(1);
        return count == moves.length;
    }

    public boolean works() {
        catchUp(moves.length);
        boolean all = count == moves.length;
        for (int light = moves.length - 1; all && light >= 0; light--) {
            all = lit(light);
        }
        return all;
    }

    public boolean allows(boolean move) {
        if (full()) {
            return false;
        }
        for (int light : rule.settledBy[count]) {
            if ((lookAhead || light < rule.early) && lit(light) == move) {
                return false;
            }
        }
        return true;
    }

    public boolean finish() {
        while (count < moves.length) {
            if (rule.settledBy[count].length == 0) {
                return false; // it was called before any move was forced
            }
            callSetNext(owner, neededMove());
        }
        return works();
    }

    public boolean sameAs(GraderStandIn other) {
        return other != null && rule == other.rule && Arrays.equals(moves, 0, count, other.moves, 0, other.count);
    }

    public String text() {
        Boolean[][] rows = new Boolean[moves.length / width][width];
        for (int cell = 0; cell < count; cell++) {
            rows[cell / width][cell % width] = moves[cell];
        }
        return Arrays.deepToString(rows);
    }

    private boolean neededMove() {
        return rule.settledBy[count].length > 0 && !lit(rule.settledBy[count][0]);
    }

    private boolean lit(int light) {
        boolean on = false;
        for (int cell : rule.lights[light]) {
            on ^= cell < count && moves[cell];
        }
        return on;
    }

    public static boolean solves(Number width, Number height) {
        return solve && boardsOf.containsKey(key(width, height));
    }

    public static <T> ArrayList<T> solve(Class<T> type, Number width, Number height) {
        ArrayList<T> boards = new ArrayList<>();
        for (String board : boardsOf.get(key(width, height))) {
            T made;
            try {
                Constructor<T> constructor = type.getDeclaredConstructor(int.class, int.class);
                constructor.setAccessible(true);
                made = constructor.newInstance(width.intValue(), height.intValue());
            } catch (ReflectiveOperationException failure) {
                throw unwrapped(failure);
            }
            for (char move : board.toCharArray()) {
                callSetNext(made, move == 'T');
            }
            System.out.println("Solution found in 0 ms");
            boards.add(made);
        }
        return boards;
    }

    // Reaching into the team's objects.

    private static void callSetNext(Object target, boolean move) {
        if (setNext == null || !setNext.getDeclaringClass().isInstance(target)) {
            for (Method method : GraderProbeFields.methodsOf(target.getClass())) {
                if (method.getName().equals(nameOfSetNext) && method.getParameterCount() == 1) {
                    setNext = method;
                    setNext.setAccessible(true);
                    break;
                }
            }
        }
        try {
            setNext.invoke(target, move);
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
        if (failure.getCause() instanceof Error) {
            throw (Error) failure.getCause();
        }
        Throwable cause = failure.getCause();
        return cause instanceof RuntimeException ? (RuntimeException) cause : new IllegalStateException(failure);
    }

    private Integer hashOfFields() {
        List<Object> values = new ArrayList<>();
        try {
            for (Field field : GraderProbeFields.fieldsOf(owner.getClass())) {
                values.add(field.get(owner));
            }
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
        return Arrays.deepHashCode(values.toArray());
    }

    private static void copyFields(Object from, Object to, Object original, Object copy) {
        try {
            for (Field field : GraderProbeFields.fieldsOf(to.getClass().isInstance(from) ? to.getClass() : from.getClass())) {
                field.set(to, cloned(field.get(from), original, copy));
            }
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    /** A deep clone of one value that is held by the original, for its copy to hold. */
    @SuppressWarnings("unchecked")
    private static Object cloned(Object value, Object original, Object copy) throws ReflectiveOperationException {
        // A large search clones millions of rows, so the usual kinds do without reflection.
        if (value instanceof boolean[]) {
            return ((boolean[]) value).clone();
        }
        if (value instanceof int[]) {
            return ((int[]) value).clone();
        }
        if (value == null || value instanceof Boolean || value instanceof Number || value instanceof Enum) {
            return value;
        }
        if (value.getClass() == original.getClass()) {
            return value == original ? copy : value;
        }
        Class<?> type = value.getClass();
        if (value instanceof Object[]) {
            Object[] items = ((Object[]) value).clone();
            for (int i = 0; i < items.length; i++) {
                items[i] = cloned(items[i], original, copy);
            }
            return items;
        }
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), Array.getLength(value));
            System.arraycopy(value, 0, array, 0, Array.getLength(value));
            return array;
        }
        if (GraderProbeFields.isTheirs(type)) {
            Object blank = blank(type);
            copyFields(value, blank, original, copy);
            return blank;
        }
        if (value instanceof Cloneable) {
            Object clone = type.getMethod("clone").invoke(value);
            for (int i = 0; value instanceof List && i < ((List<?>) value).size(); i++) {
                ((List<Object>) clone).set(i, cloned(((List<?>) value).get(i), original, copy));
            }
            return clone;
        }
        return value instanceof StringBuilder ? new StringBuilder((StringBuilder) value) : value;
    }

    /** An object made without running any of its constructors. */
    private static Object blank(Class<?> type) throws ReflectiveOperationException {
        Field only = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        only.setAccessible(true);
        return only.getType().getMethod("allocateInstance", Class.class).invoke(only.get(null), type);
    }

    /** A queue that works. If it is stuck, it gives out the first board again and again, and none of the others. */
    public static final class Queue<T> extends LinkedList<T> {
        private T first;

        public T take() {
            T next = removeFirst();
            first = first == null ? next : first;
            return stuckQueue ? first : next;
        }
    }

    /** For one size: the cells that switch each light, and the lights that each cell is the last to switch. */
    private static final class Wiring {
        final int[][] lights, settledBy;
        /** A stillPossible that does not look ahead judges only this many lights. */
        final int early;

        Wiring(String[] masks, int early) {
            this.early = early;
            lights = new int[masks.length][];
            settledBy = new int[masks.length][0];
            for (int light = 0; light < masks.length; light++) {
                String[] cells = masks[light].split(",");
                lights[light] = new int[cells.length];
                for (int i = 0; i < cells.length; i++) {
                    lights[light][i] = Integer.parseInt(cells[i]);
                }
                int last = lights[light][cells.length - 1];
                settledBy[last] = Arrays.copyOf(settledBy[last], settledBy[last].length + 1);
                settledBy[last][settledBy[last].length - 1] = light;
            }
        }
    }
}
