import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Reads steps, makes the calls that they ask for, and says what it saw. It knows no right answer.
 * docs/probe.md lists the steps. The probe's files use no lambdas, which would double the start-up time.
 */
public final class GraderProbe {
    private static final int SPARE_THREADS = 4;
    private static GraderProbeReplies replies;
    private static final GraderProbeKeyboard keyboard = new GraderProbeKeyboard();
    private static File root;
    private static volatile String running = "";

    public static void main(String[] args) throws Exception {
        String mode = args[0];
        String password = args[4];
        root = new File(args[1]);
        GraderProbeCalls.readDeclarations(new File(root, "grader_declarations.txt"));
        BufferedReader requests = new BufferedReader(new FileReader(args[2]), 1 << 16);
        replies = new GraderProbeReplies(new FileOutputStream(args[3]), password, mode.equals("hurried"));
        PrintStream console = new PrintStream(replies.captured, false, StandardCharsets.UTF_8) {
            @Override
            public void close() {
            }
        };
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                reply("exit", null, null);
                Runtime.getRuntime().halt(0);
            }
        });
        for (String line; (line = requests.readLine()) != null;) {
            int start = line.lastIndexOf(password);
            if (start < 0) {
                continue;
            }
            if (!mode.equals("terminal")) {
                System.setOut(console);
                System.setErr(console);
            }
            answer(line.substring(start + password.length()).split(";"));
            if (Thread.activeCount() > 1 + SPARE_THREADS) {
                break; // left-over threads would use up the time of later calls
            }
            if (!requests.ready()) {
                replies.flush();
            }
        }
        replies.flush();
        Runtime.getRuntime().halt(0);
    }

    /** A request is a cap on output, and then the steps. */
    private static void answer(String[] request) {
        replies.captured.cap = Long.parseLong(request[0]);
        GraderProbeCalls.objects.clear();
        GraderProbeValues.sharesStrings = false;
        GraderProbeExtra.beginRequest();
        for (int i = 1; i < request.length; i++) {
            attempt(request[i].split(" "));
        }
    }

    private static void attempt(String[] words) {
        running = words[0];
        GraderProbeExtra.beginStep(words);
        Object value = null;
        Throwable thrown = null;
        try {
            value = perform(words);
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        } catch (Throwable direct) {
            thrown = direct;
        }
        Thread.interrupted();
        String status = statusAfter(thrown);
        if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            thrown = thrown.getCause();
            GraderProbeBuild build = GraderProbeBuild.current;
            build.isSpoilt = true; // or later calls would see only NoClassDefFoundError
            GraderProbeBuild.load(build.folder, build.swap);
        }
        reply(status, value, thrown);
    }

    private static String statusAfter(Throwable thrown) {
        if (thrown instanceof ReflectiveOperationException || thrown instanceof GraderHooks.Absent) {
            return "absent";
        }
        if (thrown instanceof GraderHooks.Broken) {
            return "broken";
        }
        if (thrown instanceof OutOfMemoryError) {
            GraderProbeCalls.objects.clear();
            return "memory";
        }
        if (replies.captured.size > replies.captured.cap) {
            return "flood";
        }
        if (GraderProbeExtra.wasOverBudget()) {
            return "budget";
        }
        return thrown == null ? "ok" : "threw";
    }

    private static Object perform(String[] words) throws Exception {
        Map<String, Object> objects = GraderProbeCalls.objects;
        switch (words[0]) {
            case "new":
                GraderProbeCalls.construct(words);
                return null;
            case "call":
                return GraderProbeCalls.asReply(GraderProbeCalls.call(words), words[2]);
            case "keep":
                objects.put(words[1], GraderProbeCalls.call(Arrays.copyOfRange(words, 1, words.length)));
                return GraderProbeCalls.asReply(objects.get(words[1]), words[3]);
            case "typing":
                keyboard.type(GraderProbeValues.fromHex(words[1].substring(1)));
                try {
                    return perform(Arrays.copyOfRange(words, 2, words.length));
                } finally {
                    keyboard.type(null);
                }
            case "let":
                objects.put(words[1], GraderProbeValues.read(words[2], words[3]));
                return null;
            case "item":
                objects.put(words[1], GraderProbeValues.itemOf(objects.get(words[2]), Integer.parseInt(words[3])));
                return GraderProbeValues.asReply(objects.get(words[1]));
            case "look":
                return GraderProbeValues.asReply(objects.get(words[1]));
            case "clear":
                GraderProbeValues.clear(objects.get(words[1]));
                return null;
            case "snapshot":
                return GraderProbeFields.snapshot(objects.get(words[1]));
            case "console":
                System.setIn(keyboard);
                System.setErr(new PrintStream(OutputStream.nullOutputStream()));
                return null;
            case "quoted":
                GraderProbeValues.sharesStrings = true;
                return null;
            case "record":
                GraderSteps.record(words);
                return null;
            case "recorded":
                return GraderSteps.recorded();
            case "repeat":
                GraderProbeCalls.repeat(objects.get(words[1]), words[2], words[3]);
                return null;
            case "fields":
                return GraderProbeFields.valuesOf(objects.get(words[1]));
            case "statics":
                return GraderProbeFields.staticValuesOf(GraderProbeBuild.current.type(GraderProbeCalls.nameOf(words[1])));
            case "load":
                GraderProbeBuild.load(new File(root, words[1]), null);
                return null;
            case "fresh":
                GraderProbeBuild.load(GraderProbeBuild.current.folder, null);
                return null;
            case "imports":
                GraderProbeCalls.loadTheProgram();
                return null;
            case "quit":
                Runtime.getRuntime().halt(0);
                return null;
            default:
                return GraderProbeExtra.perform(words);
        }
    }

    /** Synchronized, since the team's code may end the program from another thread. */
    private static synchronized void reply(String status, Object value, Throwable thrown) {
        replies.reply(status, GraderProbeExtra.valueOf(running, value), thrown);
    }
}
