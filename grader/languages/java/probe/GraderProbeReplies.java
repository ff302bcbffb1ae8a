import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Sends the probe's replies. A write for each small call would cost more than the call, so a hurried one holds them. */
final class GraderProbeReplies implements Runnable {
    private static final int KEPT_BYTES = 1 << 17;
    final Capture captured = new Capture();
    private final StringBuilder held = new StringBuilder();
    private final OutputStream pipe;
    private final String password;
    private final boolean hurried;

    GraderProbeReplies(OutputStream pipe, String password, boolean hurried) {
        this.pipe = pipe;
        this.password = password;
        this.hurried = hurried;
        if (hurried) { // in another group, so that it is not counted among the team's threads
            Thread sender = new Thread(Thread.currentThread().getThreadGroup().getParent(), this, "replies");
            sender.setDaemon(true);
            sender.start();
        }
    }

    private synchronized void add(String line, boolean urgent) {
        if (held.length() == 0) {
            notify();
        }
        held.append(line);
        if (urgent || !hurried || held.length() > KEPT_BYTES) {
            flush();
        }
    }

    synchronized void flush() {
        try {
            pipe.write(held.toString().getBytes(StandardCharsets.UTF_8));
            held.setLength(0);
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Sends what is held even if the next call never returns. */
    @Override
    public synchronized void run() {
        while (true) {
            try {
                while (held.length() == 0) {
                    wait();
                }
                wait(10);
                flush();
            } catch (InterruptedException | OutOfMemoryError causedByTheTeam) {
                continue;
            }
        }
    }

    void reply(String status, Object value, Throwable thrown) {
        String printed = captured.take();
        StringBuilder line = new StringBuilder(password).append("[\"").append(status).append("\",");
        json(value, line);
        if (thrown != null || !printed.isEmpty()) {
            json(printed, line.append(','));
        }
        if (thrown != null) {
            json(thrown.toString(), line.append(','));
            Set<String> frames = new LinkedHashSet<>();
            for (StackTraceElement frame : thrown.getStackTrace()) {
                if ("student".equals(frame.getClassLoaderName()) && frames.size() < 20) {
                    frames.add(frame.getFileName() + ":" + frame.getLineNumber() + ":" + frame.getMethodName());
                }
            }
            json(String.join(" ", frames), line.append(','));
            StringBuilder types = new StringBuilder();
            for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
                types.append(type.getSimpleName()).append(' ');
            }
            json(types.toString(), line.append(','));
        }
        add(line.append("]\n").toString(), !status.equals("ok"));
    }

    private static void json(Object value, StringBuilder line) {
        boolean isNumber = value instanceof Integer || value instanceof Long || value instanceof Double || value instanceof Float;
        if (value == null || value instanceof Boolean || isNumber) {
            line.append(value);
        } else if (value instanceof List) {
            String separator = "";
            line.append('[');
            for (Object item : (List<?>) value) {
                json(item, line.append(separator));
                separator = ",";
            }
            line.append(']');
        } else if (value instanceof Map) { // ours have one entry
            Map.Entry<?, ?> entry = ((Map<?, ?>) value).entrySet().iterator().next();
            json(entry.getKey(), line.append('{'));
            json(entry.getValue(), line.append(':'));
            line.append('}');
        } else {
            line.append('"');
            for (char c : (value instanceof String ? (String) value : value.getClass().getName()).toCharArray()) {
                if (c < ' ' || c == '"' || c == '\\') {
                    line.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
                } else {
                    line.append(c);
                }
            }
            line.append('"');
        }
    }

    /** What student code prints during one step. It keeps both ends of a long output. */
    static final class Capture extends ByteArrayOutputStream {
        long size, cap;

        @Override
        public void write(int b) {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            size += length;
            if (size > cap) {
                throw new GraderHooks.Stop();
            }
            super.write(bytes, start, length);
            if (count > 4 * KEPT_BYTES) {
                System.arraycopy(buf, count - KEPT_BYTES, buf, KEPT_BYTES, KEPT_BYTES);
                count = 2 * KEPT_BYTES;
            }
        }

        synchronized String take() {
            String text = count == 0 ? "" : toString(StandardCharsets.UTF_8);
            size = count = 0;
            return text;
        }
    }
}
