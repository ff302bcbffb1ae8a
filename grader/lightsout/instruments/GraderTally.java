/** Counts the calls of the search. The build adds a call to this at the top of each method that is counted. */
public final class GraderTally {
    static long enqueues, dequeues, longest, stillPossibles, finishes, budget;
    static String solved;

    static void reset(long mostEnqueues) {
        enqueues = dequeues = longest = stillPossibles = finishes = 0;
        budget = mostEnqueues;
        solved = null;
    }

    public static void enqueue() {
        longest = Math.max(longest, ++enqueues - dequeues);
        if (enqueues > budget) {
            throw new GraderHooks.Stop();
        }
    }

    public static void dequeue() {
        dequeues++;
    }

    public static void stillPossible() {
        stillPossibles++;
    }

    public static void finish() {
        finishes++;
    }

    public static void solve(int width, int height) {
        reset(budget); // main may call solve many times, and the budget is for each
        solved = width + " " + height;
    }
}
