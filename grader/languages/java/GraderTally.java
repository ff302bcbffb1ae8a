/** What the grader's edits to a team's code call: the counters, a sleep, and what a missing method throws. */
public final class GraderTally {
    static long enqueues, dequeues, longest, stillPossibles, finishes, budget;
    static String solved;

    /** An Error, so that the student's own catch blocks let it through. */
    static final class Stop extends Error {
    }

    /** The body of a method that does not compile. */
    public static final class Broken extends Error {
    }

    /** The body of a method that the team did not declare. */
    public static final class Absent extends Error {
    }

    /** Replaces Thread.sleep. Other threads do sleep, or one that idles in a loop would use up the time. */
    public static void sleep(long milliseconds, int... nanoseconds) throws InterruptedException {
        if (!Thread.currentThread().getName().equals("main")) {
            Thread.sleep(milliseconds);
        }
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
