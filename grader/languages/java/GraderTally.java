/** Counts calls. The grader adds a call to this class after the opening brace of each counted method. */
public final class GraderTally {
    static long enqueues, dequeues, longest, stillPossibles, finishes, budget;
    static String solved;

    /** An Error, so that the student's own catch blocks let it through. */
    static final class Stop extends Error {
    }

    static void reset(long mostEnqueues) {
        enqueues = dequeues = longest = stillPossibles = finishes = 0;
        budget = mostEnqueues;
        solved = null;
    }

    public static void enqueue() {
        longest = Math.max(longest, ++enqueues - dequeues);
        if (enqueues > budget) {
            throw new Stop();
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
