import com.sun.source.util.JavacTask;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/**
 * A compiler that stays warm. It runs no student code, so one may serve many teams.
 * A request is "compile" or "parse", a Java release (0 for this JDK's own), then pairs of file name and source.
 * A reply is triples: "class", name, bytes; or "error", file:line:offset, text.
 * Every word is in Base64.
 */
public final class CompileServer {
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-implicit:none", "-g", "-nowarn", "-Xmaxerrs", "20", "-XDstringConcat=inline");

    public static void main(String[] args) throws IOException {
        BufferedReader requests = new BufferedReader(new FileReader(args[0]));
        PrintStream replies = new PrintStream(new FileOutputStream(args[1]));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager platform = compiler.getStandardFileManager(null, Locale.ROOT, null);
        platform.setLocation(StandardLocation.CLASS_PATH, List.of());
        for (String line; (line = requests.readLine()) != null;) {
            List<String> words = compile(compiler, new Files(platform), line.substring(args[2].length()).split(" ", -1));
            replies.print(args[2].concat(String.join(" ", words)).concat("\n"));
        }
    }

    private static List<String> compile(JavaCompiler compiler, Files files, String[] request) throws IOException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 2; i < request.length; i += 2) {
            sources.add(new Source(decode(request[i]), decode(request[i + 1])));
        }
        List<String> options = new ArrayList<>(OPTIONS);
        if (!decode(request[1]).equals("0")) {
            options.addAll(List.of("--release", decode(request[1])));
        }
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), files, problems, options, null, sources);
        boolean succeeded = decode(request[0]).equals("parse") ? task.parse() != null : task.call();
        List<String> words = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
            if (problem.getKind() == Diagnostic.Kind.ERROR) {
                String file = problem.getSource() == null ? "" : problem.getSource().getName();
                String place = file + ":" + problem.getLineNumber() + ":" + problem.getPosition();
                add(words, "error", place, bytes(problem.getMessage(Locale.ROOT)));
            }
        }
        if (succeeded) {
            for (String name : files.classes.keySet()) {
                add(words, "class", name, files.classes.get(name).toByteArray());
            }
        } else if (words.isEmpty()) {
            add(words, "error", ":0:0", bytes("the compiler gave up on this code"));
        }
        return words;
    }

    private static void add(List<String> words, String kind, String name, byte[] content) {
        for (byte[] word : List.of(bytes(kind), bytes(name), content)) {
            words.add(Base64.getEncoder().encodeToString(word));
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String decode(String word) {
        return new String(Base64.getDecoder().decode(word), StandardCharsets.UTF_8);
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String name, text;

        Source(String name, String text) {
            super(new File("/", name).toURI(), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }
    }

    /** Keeps the classes in memory, and remembers the JDK's own listings, which every compile asks for again. */
    private static final class Files extends ForwardingJavaFileManager<StandardJavaFileManager> {
        private static final Map<List<Object>, Iterable<JavaFileObject>> listings = new HashMap<>();
        private static final Map<JavaFileObject, String> names = new IdentityHashMap<>();
        final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

        Files(StandardJavaFileManager platform) {
            super(platform);
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean deep)
                throws IOException {
            List<Object> key = List.of(location, name, Set.copyOf(kinds), deep);
            if (!listings.containsKey(key)) {
                listings.put(key, super.list(location, name, kinds, deep));
            }
            return listings.get(key);
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            if (!names.containsKey(file)) {
                names.put(file, super.inferBinaryName(location, file));
            }
            return names.get(file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    classes.put(name, new ByteArrayOutputStream());
                    return classes.get(name);
                }
            };
        }
    }
}
