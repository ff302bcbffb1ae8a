/** A choice of cells to press, made one cell at a time, row by row. */
public class Solution {
    private int width;
    private int height;
    private boolean[][] pressed;
    /** How many cells are specified so far. This is also the number of the next cell. */
    private int filled;

    /** Makes a solution in which no cell is specified yet. */
    public Solution(int width, int height) {
        this.width = width;
        this.height = height;
        pressed = new boolean[height][width];
        filled = 0;
    }

    /** Makes a deep copy: the rows are new arrays, so the two objects share nothing. */
    public Solution(Solution other) {
        width = other.width;
        height = other.height;
        filled = other.filled;
        pressed = new boolean[height][];
        for (int row = 0; row < height; row++) {
            pressed[row] = other.pressed[row].clone();
        }
    }

    /** Specifies the next cell. On a full board, prints a message and changes nothing. */
    public void setNext(boolean nextValue) {
        if (filled == width * height) {
            System.out.println("The board is already full.");
            return;
        }
        pressed[filled / width][filled % width] = nextValue;
        filled++;
    }

    /** Is every cell specified? */
    public boolean isReady() {
        return filled == width * height;
    }

    /** Is every cell specified, and does every light end up on? */
    public boolean isSuccessful() {
        if (filled < width * height) {
            return false;
        }
        // From the bottom up, since a pruned search fails only in the last row.
        for (int row = height - 1; row >= 0; row--) {
            for (int column = 0; column < width; column++) {
                if (!isLit(row, column)) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * Could a working solution still follow from nextValue? The next cell is the last
     * one that can switch the light above it, so that light must come out on.
     */
    public boolean stillPossible(boolean nextValue) {
        if (filled < width) {
            return true;
        }
        boolean litAbove = isLit(filled / width - 1, filled % width);
        return litAbove != nextValue;
    }

    /** Makes the one possible move until the board is full, and says whether it works. */
    public boolean finish() {
        while (filled < width * height) {
            setNext(stillPossible(true));
        }
        return isSuccessful();
    }

    /** Is other a Solution of the same size, with the same cells specified the same way? */
    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Solution)) {
            return false;
        }
        Solution that = (Solution) other;
        if (width != that.width || height != that.height || filled != that.filled) {
            return false;
        }
        for (int cell = 0; cell < filled; cell++) {
            if (pressed[cell / width][cell % width] != that.pressed[cell / width][cell % width]) {
                return false;
            }
        }
        return true;
    }

    /** The rows, one to a line. A cell that is not specified yet shows as false. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (int row = 0; row < height; row++) {
            text.append(row == 0 ? "[" : ",\n[");
            for (int column = 0; column < width; column++) {
                if (column > 0) {
                    text.append(",");
                }
                text.append(pressed[row][column]);
            }
            text.append("]");
        }
        return text.append("]").toString();
    }

    /** A light is on when it was switched an odd number of times. */
    private boolean isLit(int row, int column) {
        int switches = presses(row, column)
                + presses(row - 1, column) + presses(row + 1, column)
                + presses(row, column - 1) + presses(row, column + 1);
        return switches % 2 == 1;
    }

    /** 1 for a pressed cell, 0 for any other, and 0 outside the board. */
    private int presses(int row, int column) {
        boolean inside = row >= 0 && row < height && column >= 0 && column < width;
        return inside && pressed[row][column] ? 1 : 0;
    }
}
