import java.io.File;

/** What an exercise adds to the probe. This one adds nothing. An exercise may supply a file of the same name. */
final class GraderProbeExtra {
    static void beginRequest() {
    }

    static void beginStep(String[] words) {
    }

    /** Performs a step that the probe does not know. */
    static Object perform(String[] words) throws Exception {
        throw new IllegalArgumentException(words[0]);
    }

    /** Asked once after each step. True if it did more work than it was allowed. */
    static boolean wasOverBudget() {
        return false;
    }

    /** The value to reply with, however the step ended. */
    static Object valueOf(String step, Object returned) {
        return returned;
    }

    /** Is this class of ours out of reach of the build in this folder? */
    static boolean hides(String className, File folder) {
        return false;
    }
}
