public class Solution {
    private final int width;
    private final boolean[] cells;
    private int filled;

    public Solution(int width, int height) {
        this.width = width;
        cells = new boolean[width * height];
    }

    public Solution(Solution other) {
        width = other.width;
        cells = other.cells.clone();
        filled = other.filled;
    }

    public void setNext(boolean value) {
        if (isReady()) System.out.println("The board is full; value ignored.");
        else cells[filled++] = value;
    }

    public boolean isReady() { return filled == cells.length; }

    private boolean lit(int i) {
        return cells[i]
            ^ (i >= width && cells[i - width])
            ^ (i + width < cells.length && cells[i + width])
            ^ (i % width > 0 && cells[i - 1])
            ^ (i % width < width - 1 && cells[i + 1]);
    }

    public boolean isSuccessful() {
        for (int i = 0; i < cells.length; i++) if (!lit(i)) return false;
        return isReady();
    }

    /** The next cell is the last one that can switch the light above it. */
    public boolean stillPossible(boolean value) {
        return !isReady() && (filled < width || lit(filled - width) != value);
    }

    public boolean finish() {
        while (!isReady()) setNext(stillPossible(true));
        return isSuccessful();
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Solution)) return false;
        Solution s = (Solution) other;
        if (width != s.width || cells.length != s.cells.length || filled != s.filled) return false;
        for (int i = 0; i < filled; i++) if (cells[i] != s.cells[i]) return false;
        return true;
    }

    @Override
    public String toString() {
        String out = "[[" + cells[0];
        for (int i = 1; i < cells.length; i++) out += (i % width == 0 ? "],\n[" : ",") + cells[i];
        return out + "]]";
    }
}
