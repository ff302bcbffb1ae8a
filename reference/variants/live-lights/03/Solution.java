public class Solution {
    private static final int[][] REACH = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};

    private final int w, h;
    private final boolean[][] presses, lights;
    private int step, litCount;

    public Solution(int width, int height) {
        w = width;
        h = height;
        presses = new boolean[h][w];
        lights = new boolean[h][w];
    }

    public Solution(Solution other) {
        this(other.w, other.h);
        step = other.step;
        litCount = other.litCount;
        for (int y = 0; y < h; y++) {
            System.arraycopy(other.presses[y], 0, presses[y], 0, w);
            System.arraycopy(other.lights[y], 0, lights[y], 0, w);
        }
    }

    public void setNext(boolean press) {
        if (isReady()) {
            System.out.println("Too many moves for this board.");
            return;
        }
        if (press) {
            presses[step / w][step % w] = true;
            for (int[] d : REACH) toggle(step % w + d[0], step / w + d[1]);
        }
        step++;
    }

    private void toggle(int x, int y) {
        if (x < 0 || y < 0 || x >= w || y >= h) return;
        lights[y][x] = !lights[y][x];
        litCount += lights[y][x] ? 1 : -1;
    }

    public boolean isReady() { return step == w * h; }

    public boolean isSuccessful() { return isReady() && litCount == w * h; }

    /** A move settles the light above it or, on a one-row board, the light to its left. */
    public boolean stillPossible(boolean press) {
        if (isReady()) return false;
        int settled = step - (h == 1 ? 1 : w);
        return settled < 0 || lights[settled / w][settled % w] != press;
    }

    public boolean finish() {
        while (step < w * h) setNext(!stillPossible(false));
        return isSuccessful();
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Solution)) return false;
        Solution o = (Solution) other;
        boolean same = w == o.w && h == o.h && step == o.step;
        for (int k = 0; same && k < step; k++) same = presses[k / w][k % w] == o.presses[k / w][k % w];
        return same;
    }

    @Override
    public String toString() {
        String[] lines = new String[h];
        for (int y = 0; y < h; y++) {
            lines[y] = "" + presses[y][0];
            for (int x = 1; x < w; x++) lines[y] += "," + presses[y][x];
        }
        return "[[" + String.join("],\n[", lines) + "]]";
    }
}
