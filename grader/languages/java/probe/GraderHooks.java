/** What the grader's edits to a team's code call: a sleep, and what a method that cannot be run throws. */
public final class GraderHooks {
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
}
