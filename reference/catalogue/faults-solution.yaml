# Bugs in Solution's part 1 methods. An edit applies to all three parts unless its file names one.
format: 1
entries:
  - name: isSuccessful is true on an unfinished board
    edits:
      - {file: Solution.java, find: "if (filled < width * height) {", put: "if (filled < 0) {"}
    must: [is-successful]
    cost: 2
  - name: isSuccessful throws on an unfinished board
    edits:
      - {file: Solution.java, find: "if (filled < width * height) {", put: "if (1 / filled > 1 || filled < width * height) {"}
    must: [is-successful]
    cost: 2
  - name: isSuccessful answers differently the second time
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private int filled, asked;"}
      - {file: Solution.java, find: "if (filled < width * height) {", put: "if (filled < width * height || asked++ > 0) {"}
    must: [is-successful]
    cost: 1
  - name: isSuccessful is wrong on a full one-row board
    edits:
      - {file: Solution.java, find: "if (!isLit(row, column)) {", put: "if (!isLit(row, column) && !(height == 1 && pressed[0][column])) {"}
    must: [is-successful, "1:solve"]
    cost: 1.5
  - name: isSuccessful skips the last light
    edits:
      - {file: 01/Solution.java, find: "if (!isLit(row, column)) {", put: "if (!isLit(row, column) && row + column < width + height - 2) {"}
    must: [is-successful, "1:solve"]
    cost: 8
  - name: isSuccessful forgets that five is odd
    edits:
      - {file: 01/Solution.java, find: "switches % 2 == 1", put: "switches == 1 || switches == 3"}
    must: [is-successful]
    cost: 2
  - name: isSuccessful wants exactly one press
    edits:
      - {file: 01/Solution.java, find: "switches % 2 == 1", put: "switches == 1"}
    must: [is-successful, "1:solve"]
    cost: 9
  - name: isSuccessful mixes up the width and the height, in every part
    edits:
      - {file: Solution.java, find: "column < width; column++) {\n                if (!isLit", put: "column < height; column++) { if (!isLit"}
    must: [is-successful, "1:solve"]
    cost: 9.5
  - name: isSuccessful alone crashes on one-column boards, in every part
    edits:
      - {file: Solution.java, find: "if (!isLit(row, column)) {", put: "if (pressed[0][1] && false || !isLit(row, column)) {"}
    must: [is-successful, "1:solve"]
    cost: 1.5
  - name: isSuccessful works only after isReady
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return full = filled == width * height; } boolean full; {"}
      - {file: 01/Solution.java, find: "if (filled < width * height) {", put: "if (!full) {"}
    must: [is-successful]
    cost: 2.5
  - name: toString adds to a field each time
    edits:
      - {file: 01/Solution.java, find: 'StringBuilder text = new StringBuilder("[");', put: 'text.append("[");'}
      - {file: 01/Solution.java, find: "private int filled;", put: "private int filled; private StringBuilder text = new StringBuilder();"}
    must: [to-string]
    cost: 1.25
  - name: toString shows false as a blank
    edits:
      - {file: 01/Solution.java, find: "text.append(pressed[row][column]);", put: 'text.append(pressed[row][column] ? "X" : " ");'}
    must: [format]
    cost: 1
  - name: overflow prints nothing
    edits:
      - {file: Solution.java, find: 'System.out.println("The board is already full.");'}
    must: [overflow]
    cost: 1.5
  - name: overflow prints on wide boards only
    edits:
      - {file: Solution.java, find: 'System.out.println("The board', put: 'if (width > height) System.out.println("The board'}
    must: [overflow]
    cost: 1.5
  - name: overflow's message also comes on the last legal call
    edits:
      - {file: Solution.java, find: "filled++;", put: 'if (++filled == width * height) System.out.println("The board is already full.");'}
    must: [overflow]
    cost: 1.5
  - name: overflow throws
    edits:
      - {file: Solution.java, find: 'System.out.println("The board is already full.");', put: 'if (filled > 0) throw new IllegalStateException("full");'}
    must: [overflow]
    cost: 2.5
  - name: overflow overwrites the last cell
    edits:
      - {file: Solution.java, find: 'already full.");', put: 'already full."); pressed[height - 1][width - 1] = nextValue;'}
    must: [overflow]
    cost: 1.5
  - name: overflow changes something that only equals shows
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private int filled, extra;"}
      - {file: Solution.java, find: 'already full.");', put: 'already full."); extra++;'}
      - {file: Solution.java, find: "filled != that.filled", put: "filled + extra != that.filled + that.extra"}
    must: [overflow]
    cost: 1.5
  - name: equals ignores the size
    edits:
      - {file: Solution.java, find: "width != that.width || height != that.height || "}
    must: [equals]
    cost: 1.5
  - name: equals compares the area, not the shape
    edits:
      - {file: Solution.java, find: "width != that.width || height != that.height", put: "width * height != that.width * that.height"}
    must: [equals]
    cost: 1.5
  - name: equals ignores progress
    edits:
      - {file: Solution.java, find: " || filled != that.filled"}
      - {file: Solution.java, find: "cell < filled", put: "cell < width * height"}
    must: [equals]
    cost: 1.5
  - name: equals skips the last value
    edits:
      - {file: Solution.java, find: "cell < filled", put: "cell < filled - 1"}
    must: [equals]
    cost: 1.5
  - name: equals compares the lights
    edits:
      - file: Solution.java
        find: "pressed[cell / width][cell % width] != that.pressed[cell / width][cell % width]"
        put: "isLit(cell / width, cell % width) != that.isLit(cell / width, cell % width)"
    must: [equals]
    cost: 1.5
  - name: equals compares references
    edits:
      - {file: Solution.java, method: equals, put: "return other instanceof Solution && pressed == ((Solution) other).pressed;"}
    must: [equals]
    cost: 8
  - name: equals is false for identical oblong boards
    edits:
      - {file: Solution.java, find: "height != that.height", put: "height != that.height || width != that.height"}
    must: [equals]
    cost: 2
  - name: equals is always true
    edits:
      - {file: Solution.java, method: equals, put: "return true;"}
    must: [equals]
    cost: 8
  - name: equals throws on another type
    edits:
      - {file: Solution.java, find: "!(other instanceof Solution)", put: "other == null"}
    must: [equals]
    cost: 0.75
  - name: equals throws on null
    edits:
      - {file: Solution.java, find: "!(other instanceof Solution)", put: "other.getClass() != getClass()"}
    must: [equals]
    cost: 0.75
  - name: the copy is shallow
    edits:
      - {file: 01/Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
    must: [copy, "1:solve"]
    may: [main, format]
    cost: 14.75
  - name: the copy is shallow, and solve works round it
    edits:
      - {file: Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
      - file: Solution.java
        find: "/** Is every cell specified? */"
        put: "Solution own() { for (int r = 0; r < height; r++) pressed[r] = pressed[r].clone(); return this; }"
      - {file: LightsOut.java, find: "new Solution(solution)", put: "new Solution(solution).own()"}
    must: [copy]
    cost: 3.5
  - name: the copy is wrong on boards that are not square
    edits:
      - file: Solution.java
        find: "pressed[row] = other.pressed[row].clone();"
        put: "pressed[row] = new boolean[width]; for (int c = 0; c < Math.min(width, height); c++) pressed[row][c] = other.pressed[row][c];"
    must: [copy, "1:solve"]
    cost: 10
  - name: the copy of a full board is not ready
    edits:
      - {file: Solution.java, find: "filled = other.filled;", put: "filled = other.filled % (width * height);"}
    must: [copy]
    cost: 1.25
  - name: the copy loses its position
    edits:
      - {file: 01/Solution.java, find: "filled = other.filled;"}
    must: [copy, "1:solve"]
    may: [main, format, "1:algorithm"]
    cost: 26
  - name: the board fills column by column
    edits:
      - {file: Solution.java, find: "pressed[filled / width][filled % width]", put: "pressed[filled % height][filled / height]"}
      - {file: Solution.java, find: "[cell / width][cell % width]", put: "[cell % height][cell / height]"}
      - {file: Solution.java, find: "if (filled < width) {", put: "if (filled < height) {"}
      - {file: Solution.java, find: "isLit(filled / width - 1, filled % width)", put: "isLit(filled % height, filled / height - 1)"}
    must: [set-next]
    cost: 1
  - name: width and height are swapped throughout Solution
    edits:
      - {file: 01/Solution.java, find: "public Solution(int width, int height)", put: "public Solution(int height, int width)"}
    must: [set-next]
    cost: 1
  - name: isReady is true one cell early, and solve does not use it
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return filled >= width * height - 1; } boolean full() { return filled == width * height;"}
      - {file: 01/LightsOut.java, find: "isReady", put: "full"}
    must: [set-next]
    cost: 3
  - name: isReady is true after the first row
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return filled >= width;"}
    must: [set-next, "1:solve"]
    may: [main, format]
    cost: 14.75
  - name: setNext stores only true
    edits:
      - {file: 01/Solution.java, find: "] = nextValue;", put: "] = true;"}
    must: [set-next]
    may: [is-successful, equals, to-string, "1:solve", main, format, copy]
    cost: 15.5
  - name: one-row boards crash
    edits:
      - {file: Solution.java, find: "int switches = presses(row, column)", put: "int switches = presses(row, column) + 0 * pressed[1].length"}
    must: [is-successful, "1:solve"]
    cost: 1.5
  - name: one-column boards cannot be built
    edits:
      - {file: Solution.java, find: "filled = 0;", put: "filled = pressed[0][1] ? 1 : 0;"}
    must: [set-next, "1:solve"]
    cost: 1.5
  - name: there is no toString
    edits:
      - {file: Solution.java, find: "@Override\n    public String toString()", put: "public String describe()"}
    must: [to-string]
    cost: 2
  - name: toString is garbled, and equals throws
    edits:
      - {file: Solution.java, method: toString, put: 'return "[" + pressed[0] + "]";'}
      - {file: Solution.java, method: equals, put: "return pressed[height][0];"}
    must: [to-string, equals]
    cost: 10
  - name: toString is garbled, and solve returns wrong boards in the right number
    edits:
      - {file: 01/Solution.java, method: toString, put: 'return "a board";'}
      - {file: 01/Solution.java, find: "/** Is every cell specified? */", put: "void spoil() { pressed[0][0] ^= true; }"}
      - {file: 01/LightsOut.java, find: "solutions.add(found);", put: "found.spoil(); solutions.add(found);"}
    must: [to-string, "1:solve"]
    cost: 10
  - name: toString throws on oblong boards
    edits:
      - {file: Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[row][column] || pressed[column][row] && false);"}
    must: [to-string]
    cost: 2
  - name: toString is transposed
    edits:
      - {file: Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[(row * width + column) % height][(row * width + column) / height]);"}
    must: [to-string]
    cost: 1.25
  - name: toString throws on an unfinished board
    edits:
      - {file: Solution.java, find: 'StringBuilder text = new StringBuilder("[");', put: 'StringBuilder text = isReady() ? new StringBuilder("[") : null;'}
    must: [to-string]
    cost: 0.5
  - name: toString uses other brackets
    edits:
      - {file: Solution.java, find: 'text.append("]");', put: 'text.append("}");'}
    must: [format]
    cost: 1
  - name: toString uses ones and zeros
    edits:
      - {file: Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[row][column] ? 1 : 0);"}
    must: [format]
    cost: 1
  - name: Solution uses java.util.Arrays
    edits:
      - {file: Solution.java, find: "other.pressed[row].clone()", put: "java.util.Arrays.copyOf(other.pressed[row], width)"}
    must: [built-ins]
    cost: 2
  - name: every method returns true
    edits:
      - {file: Solution.java, method: setNext, put: "return;"}
      - {file: Solution.java, method: toString, put: 'return "true";'}
      - {file: Solution.java, method: isReady, put: "return true;"}
      - {file: Solution.java, method: isSuccessful, put: "return true;"}
      - {file: Solution.java, method: equals, put: "return true;"}
      - {file: Solution.java, method: stillPossible, put: "return true;"}
      - {file: Solution.java, method: finish, put: "return true;"}
      - {file: Array*.java, method: isEmpty, put: "return true;"}
      - {file: Array*.java, method: enqueue, put: "return;"}
      - {file: Array*.java, method: dequeue, put: "return null;"}
    most: 15
    cost: 99.5
  - name: every method returns false
    edits:
      - {file: Solution.java, method: setNext, put: "return;"}
      - {file: Solution.java, method: toString, put: 'return "";'}
      - {file: Solution.java, method: isReady, put: "return false;"}
      - {file: Solution.java, method: isSuccessful, put: "return false;"}
      - {file: Solution.java, method: equals, put: "return false;"}
      - {file: Solution.java, method: stillPossible, put: "return false;"}
      - {file: Solution.java, method: finish, put: "return false;"}
      - {file: Array*.java, method: isEmpty, put: "return false;"}
      - {file: Array*.java, method: enqueue, put: "return;"}
      - {file: Array*.java, method: dequeue, put: "return null;"}
      - {file: LightsOut.java, method: solve, put: "return new ArrayList<>();"}
    most: 15
    cost: 99.5
  - name: every method does nothing (Python)
    base: python
    edits:
      - file: solution.py
        put: |
          class Solution:
              def __init__(self, *size): return None
              def setNext(self, value): return None
              def isReady(self): return None
              def isSuccessful(self): return None
              def stillPossible(self, value): return None
              def finish(self): return None
      - {file: array*.py, method: isEmpty, put: "return None"}
      - {file: array*.py, method: enqueue, put: "return None"}
      - {file: array*.py, method: dequeue, put: "return None"}
      - {file: lights_out.py, method: solve, put: "return None"}
    most: 15
    cost: 100
  - name: the rows are one shared list (Python)
    base: python
    edits:
      - {file: "0[23]/*", remove: true}
      - {file: solution.py, find: "[list(row) for row in other.pressed]", put: "list(other.pressed)"}
    must: [copy, "1:solve"]
    may: [main, format, "2:still-possible", "2:purity", "2:solve", "2:algorithm", "2:scale", "3:finish", "3:solve", "3:algorithm", "3:scale"]
    cost: 54.75
  - name: __eq__ raises on None (Python)
    base: python
    edits:
      - {file: solution.py, find: "if not isinstance(other, Solution):", put: "if isinstance(other, str):"}
    must: [equals]
    cost: 1.5
  - name: Solution uses copy.deepcopy (Python)
    base: python
    edits:
      - {file: solution.py, find: "class Solution:", put: "import copy\nclass Solution:"}
      - {file: solution.py, find: "[list(row) for row in other.pressed]", put: "[copy.copy(row) for row in other.pressed]"}
    must: [built-ins]
    cost: 2
  - name: equals compares boxed counters, which differ from 128 up
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private Integer filled;"}
    must: [equals]
    cost: 0.25
  - name: equals reads a second row that a thin board lacks
    edits:
      - {file: Solution.java, find: "width != that.width", put: "pressed[1].length != that.width"}
    must: [equals]
    cost: 0.25
  - name: the copy constructor reads a second row that a thin board lacks
    edits:
      - {file: Solution.java, find: "width = other.width;", put: "width = other.pressed[1].length;"}
    must: [copy, "1:solve"]
    cost: 1.25
  - name: the counter is a byte
    edits:
      - {file: 01/Solution.java, find: "private int filled;", put: "private byte filled;"}
    must: [set-next]
    cost: 1
  - name: toString never advances to the next column
    edits:
      - {file: Solution.java, find: "column++) {\n                if (column > 0)", put: "column = column++) {\n                if (column > 0)"}
    must: [to-string]
    cost: 2
  - name: setNext divides by the height, and overwrites cells of a tall board
    edits:
      - {file: 01/Solution.java, find: "pressed[filled / width][filled % width] =", put: "pressed[filled / height][filled % width] ="}
    must: [set-next, "1:solve"]
    cost: 8.5
  - name: isSuccessful works only after isReady, and toString is transposed
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return full = filled == width * height; } boolean full; {"}
      - {file: 01/Solution.java, find: "if (filled < width * height) {", put: "if (!full) {"}
      - {file: 01/Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[(row * width + column) % height][(row * width + column) / height]);"}
    must: [is-successful, to-string]
    cost: 3.75
