public class Solution {
    private final Boolean[][] board;
    private final int rows, cols;

    public Solution(int width, int height) {
        rows = height;
        cols = width;
        board = new Boolean[rows][cols];
    }

    public Solution(Solution other) {
        this(other.cols, other.rows);
        for (int r = 0; r < rows; r++) board[r] = other.board[r].clone();
    }

    /** Row-major index of the first null. The board must not be full. */
    private int gap() {
        int r = 0, c = 0;
        while (board[r][cols - 1] != null) r++;
        while (board[r][c] != null) c++;
        return r * cols + c;
    }

    private boolean at(int r, int c) {
        return r >= 0 && r < rows && c >= 0 && c < cols && Boolean.TRUE.equals(board[r][c]);
    }

    private boolean on(int r, int c) {
        return at(r, c) ^ at(r - 1, c) ^ at(r + 1, c) ^ at(r, c - 1) ^ at(r, c + 1);
    }

    public boolean isReady() { return board[rows - 1][cols - 1] != null; }

    public void setNext(boolean nextValue) {
        if (isReady()) {
            System.err.println("setNext: no position is left to specify");
            return;
        }
        int gap = gap();
        board[gap / cols][gap % cols] = nextValue;
    }

    public boolean isSuccessful() {
        boolean all = isReady();
        for (int k = 0; all && k < rows * cols; k++) all = on(k / cols, k % cols);
        return all;
    }

    /** Checks each light that this move would settle: above, left on the last row, and the last cell. */
    public boolean stillPossible(boolean nextValue) {
        if (isReady()) return false;
        int gap = gap(), r = gap / cols, c = gap % cols;
        if (r > 0 && on(r - 1, c) == nextValue) return false;
        if (r == rows - 1 && c > 0 && on(r, c - 1) == nextValue) return false;
        return gap < rows * cols - 1 || on(r, c) != nextValue;
    }

    public boolean finish() {
        while (!isReady()) {
            boolean press = stillPossible(true);
            if (!press && !stillPossible(false)) return false;
            setNext(press);
        }
        return isSuccessful();
    }

    @Override
    public boolean equals(Object other) {
        // The text shows the size, the values and the nulls.
        return other instanceof Solution && toString().equals(other.toString());
    }

    @Override
    public String toString() {
        StringBuilder b = new StringBuilder("[");
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) b.append(c == 0 ? "[" : ",").append(board[r][c]);
            b.append(r < rows - 1 ? "],\n" : "]]");
        }
        return b.toString();
    }
}
