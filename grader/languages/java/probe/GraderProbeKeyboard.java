import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Typed input. As a terminal does, it gives one line at a time, and it marks each in the output. */
final class GraderProbeKeyboard extends InputStream {
    private static final char READ = 5;
    private byte[] typed;
    private int position;

    /** Null for a call that is given no typing. */
    void type(String text) {
        typed = text == null ? null : text.getBytes(StandardCharsets.UTF_8);
        position = 0;
    }

    @Override
    public int read() {
        if (typed == null) {
            return -1;
        }
        if (position == 0 || typed[position - 1] == '\n') {
            System.out.print(READ);
        }
        return position < typed.length ? typed[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int start, int most) {
        int count = 0;
        while (count < most) {
            int next = read();
            if (next < 0) {
                return count == 0 ? -1 : count;
            }
            into[start + count++] = (byte) next;
            if (next == '\n') {
                break;
            }
        }
        return count;
    }
}
