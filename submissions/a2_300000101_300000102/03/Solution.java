/**
 * A full or partial choice of positions to press.
 *
 * @author Ada Sample
 * @author Ben Example
 */
public class Solution {

    private final int width;
    private final int height;
    private final boolean[][] pressed;
    private int nextRow;
    private int nextColumn;

    /** Creates a solution with nothing specified. */
    public Solution(int width, int height) {
        this.width = width;
        this.height = height;
        pressed = new boolean[height][width];
    }

    /** Creates a deep copy of other. */
    public Solution(Solution other) {
        this(other.width, other.height);
        nextRow = other.nextRow;
        nextColumn = other.nextColumn;
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                pressed[row][column] = other.pressed[row][column];
            }
        }
    }

    /** Specifies the next position, going row by row. */
    public void setNext(boolean nextValue) {
        if (isReady()) {
            System.out.println("Every position already has a value, so this one was ignored.");
            return;
        }
        pressed[nextRow][nextColumn] = nextValue;
        nextColumn++;
        if (nextColumn == width) {
            nextColumn = 0;
            nextRow++;
        }
    }

    /** Returns true once every position is specified. */
    public boolean isReady() {
        return nextRow == height;
    }

    /** Returns true if the solution is complete and turns every light on. */
    public boolean isSuccessful() {
        if (!isReady()) {
            return false;
        }
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                if (countSwitches(row, column) % 2 == 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns false if nextValue would leave the light above it off for good. */
    public boolean stillPossible(boolean nextValue) {
        if (isReady()) {
            return false;
        }
        if (nextRow == 0) {
            return true;
        }
        int switches = countSwitches(nextRow - 1, nextColumn);
        if (nextValue) {
            switches++;
        }
        return switches % 2 == 1;
    }

    /** Plays the forced moves to the end and returns true if they win. */
    public boolean finish() {
        while (!isReady()) {
            // below the first row exactly one of the two values is allowed
            setNext(stillPossible(true));
        }
        return isSuccessful();
    }

    /** Same size, same progress and same values. */
    @Override
    public boolean equals(Object other) {
        if (other == null || getClass() != other.getClass()) {
            return false;
        }
        Solution that = (Solution) other;
        if (width != that.width || height != that.height) {
            return false;
        }
        if (nextRow != that.nextRow || nextColumn != that.nextColumn) {
            return false;
        }
        for (int row = 0; row < height; row++) {
            for (int column = 0; column < width; column++) {
                if (pressed[row][column] != that.pressed[row][column]) {
                    return false;
                }
            }
        }
        return true;
    }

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

    /** How many times the light at this position gets switched. */
    private int countSwitches(int row, int column) {
        return valueAt(row, column)
            + valueAt(row - 1, column) + valueAt(row + 1, column)
            + valueAt(row, column - 1) + valueAt(row, column + 1);
    }

    private int valueAt(int row, int column) {
        boolean inside = row >= 0 && row < height && column >= 0 && column < width;
        return inside && pressed[row][column] ? 1 : 0;
    }
}
