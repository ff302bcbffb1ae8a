# Bugs in Solution's part 1 methods. An edit applies to all three parts unless its file names one.
format: 1
entries:
  - name: isSuccessful is true on an unfinished board
    edits:
      - {file: Solution.java, find: "if (filled < width * height) {", put: "if (filled < 0) {"}
    findings: {isSuccessful: 2}
  - name: isSuccessful throws on an unfinished board
    any_rule: true
    edits:
      - {file: Solution.java, find: "if (filled < width * height) {", put: "if (1 / filled > 1 || filled < width * height) {"}
    findings: {isSuccessful: 2}
  - name: isSuccessful answers differently the second time
    any_rule: true
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private int filled, asked;"}
      - {file: Solution.java, find: "if (filled < width * height) {", put: "if (filled < width * height || asked++ > 0) {"}
    findings: {isSuccessful: 1}
  - name: isSuccessful is wrong on a full one-row board
    edits:
      - {file: Solution.java, find: "if (!isLit(row, column)) {", put: "if (!isLit(row, column) && !(height == 1 && pressed[0][column])) {"}
    findings: {isSuccessful: 1.75}
  - name: isSuccessful skips the last light
    edits:
      - {file: 01/Solution.java, find: "if (!isLit(row, column)) {", put: "if (!isLit(row, column) && row + column < width + height - 2) {"}
    findings: {isSuccessful: 7.62}
  - name: isSuccessful forgets that five is odd
    edits:
      - {file: 01/Solution.java, find: "switches % 2 == 1", put: "switches == 1 || switches == 3"}
    findings: {isSuccessful: 2.25}
  - name: isSuccessful wants exactly one press
    edits:
      - {file: 01/Solution.java, find: "switches % 2 == 1", put: "switches == 1"}
    findings: {isSuccessful: 8.12}
  - name: isSuccessful mixes up the width and the height, in every part
    edits:
      - {file: Solution.java, find: "column < width; column++) {\n                if (!isLit", put: "column < height; column++) { if (!isLit"}
    findings: {isSuccessful: 9.25}
  - name: isSuccessful alone crashes on one-column boards, in every part
    any_rule: true
    edits:
      - {file: Solution.java, find: "if (!isLit(row, column)) {", put: "if (pressed[0][1] && false || !isLit(row, column)) {"}
    findings: {isSuccessful: 1.88}
  - name: isSuccessful works only after isReady
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return full = filled == width * height; } boolean full; {"}
      - {file: 01/Solution.java, find: "if (filled < width * height) {", put: "if (!full) {"}
    findings: {isSuccessful: 2.5}
  - name: toString adds to a field each time
    edits:
      - {file: 01/Solution.java, find: 'StringBuilder text = new StringBuilder("[");', put: 'text.append("[");'}
      - {file: 01/Solution.java, find: "private int filled;", put: "private int filled; private StringBuilder text = new StringBuilder();"}
    findings: {toString: 1.75}
  - name: toString shows false as a blank
    edits:
      - {file: 01/Solution.java, find: "text.append(pressed[row][column]);", put: 'text.append(pressed[row][column] ? "X" : " ");'}
    findings: {toString: 1}
  - name: overflow prints nothing
    edits:
      - {file: Solution.java, find: 'System.out.println("The board is already full.");'}
    findings: {setNext: 1.5}
  - name: overflow prints on wide boards only
    edits:
      - {file: Solution.java, find: 'System.out.println("The board', put: 'if (width > height) System.out.println("The board'}
    findings: {setNext: 1.5}
  - name: overflow's message also comes on the last legal call
    edits:
      - {file: Solution.java, find: "filled++;", put: 'if (++filled == width * height) System.out.println("The board is already full.");'}
    findings: {setNext: 1.5}
  - name: overflow throws
    any_rule: true
    edits:
      - {file: Solution.java, find: 'System.out.println("The board is already full.");', put: 'if (filled > 0) throw new IllegalStateException("full");'}
    findings: {setNext: 2.5}
  - name: overflow overwrites the last cell
    edits:
      - {file: Solution.java, find: 'already full.");', put: 'already full."); pressed[height - 1][width - 1] = nextValue;'}
    findings: {setNext: 1.5}
  - name: overflow changes something that only equals shows
    any_rule: true
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private int filled, extra;"}
      - {file: Solution.java, find: 'already full.");', put: 'already full."); extra++;'}
      - {file: Solution.java, find: "filled != that.filled", put: "filled + extra != that.filled + that.extra"}
    findings: {setNext: 1.5}
  - name: equals ignores the size
    edits:
      - {file: Solution.java, find: "width != that.width || height != that.height || "}
    findings: {equals: 1.5}
  - name: equals compares the area, not the shape
    edits:
      - {file: Solution.java, find: "width != that.width || height != that.height", put: "width * height != that.width * that.height"}
    findings: {equals: 1.5}
  - name: equals ignores progress
    edits:
      - {file: Solution.java, find: " || filled != that.filled"}
      - {file: Solution.java, find: "cell < filled", put: "cell < width * height"}
    findings: {equals: 1.5}
  - name: equals skips the last value
    edits:
      - {file: Solution.java, find: "cell < filled", put: "cell < filled - 1"}
    findings: {equals: 1.5}
  - name: equals compares the lights
    edits:
      - file: Solution.java
        find: "pressed[cell / width][cell % width] != that.pressed[cell / width][cell % width]"
        put: "isLit(cell / width, cell % width) != that.isLit(cell / width, cell % width)"
    findings: {equals: 1.5}
  - name: equals compares references
    edits:
      - {file: Solution.java, method: equals, put: "return other instanceof Solution && pressed == ((Solution) other).pressed;"}
    findings: {equals: 8}
  - name: equals is false for identical oblong boards
    edits:
      - {file: Solution.java, find: "height != that.height", put: "height != that.height || width != that.height"}
    findings: {equals: 2}
  - name: equals is always true
    edits:
      - {file: Solution.java, method: equals, put: "return true;"}
    findings: {equals: 8}
  - name: equals throws on another type
    edits:
      - {file: Solution.java, find: "!(other instanceof Solution)", put: "other == null"}
    findings: {equals: 0.75}
  - name: equals throws on null
    edits:
      - {file: Solution.java, find: "!(other instanceof Solution)", put: "other.getClass() != getClass()"}
    findings: {equals: 0.75}
  - name: the copy is shallow
    any_rule: true
    edits:
      - {file: 01/Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
    findings: {copy: 10.12}
  - name: the copy is shallow, and solve works round it
    edits:
      - {file: Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
      - file: Solution.java
        find: "/** Is every cell specified? */"
        put: "Solution own() { for (int r = 0; r < height; r++) pressed[r] = pressed[r].clone(); return this; }"
      - {file: LightsOut.java, find: "new Solution(solution)", put: "new Solution(solution).own()"}
    findings: {copy: 3.5}
  - name: the copy is wrong on boards that are not square
    edits:
      - file: Solution.java
        find: "pressed[row] = other.pressed[row].clone();"
        put: "pressed[row] = new boolean[width]; for (int c = 0; c < Math.min(width, height); c++) pressed[row][c] = other.pressed[row][c];"
    findings: {copy: 8.5}
  - name: the copy of a full board is not ready
    edits:
      - {file: Solution.java, find: "filled = other.filled;", put: "filled = other.filled % (width * height);"}
    findings: {copy: 1.25}
  - name: the copy loses its position
    edits:
      - {file: 01/Solution.java, find: "filled = other.filled;"}
    findings: {copy: 13.5}
  - name: the board fills column by column
    edits:
      - {file: Solution.java, find: "pressed[filled / width][filled % width]", put: "pressed[filled % height][filled / height]"}
      - {file: Solution.java, find: "[cell / width][cell % width]", put: "[cell % height][cell / height]"}
      - {file: Solution.java, find: "if (filled < width) {", put: "if (filled < height) {"}
      - {file: Solution.java, find: "isLit(filled / width - 1, filled % width)", put: "isLit(filled % height, filled / height - 1)"}
    findings: {setNext: 1}
  - name: width and height are swapped throughout Solution
    any_rule: true
    edits:
      - {file: 01/Solution.java, find: "public Solution(int width, int height)", put: "public Solution(int height, int width)"}
    findings: {constructor: 1}
  - name: isReady is true one cell early, and solve does not use it
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return filled >= width * height - 1; } boolean full() { return filled == width * height;"}
      - {file: 01/LightsOut.java, find: "isReady", put: "full"}
    findings: {isReady: 3}
  - name: isReady is true after the first row
    any_rule: true
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return filled >= width;"}
    findings: {isReady: 10.12}
  - name: setNext stores only true
    edits:
      - {file: 01/Solution.java, find: "] = nextValue;", put: "] = true;"}
    findings: {setNext: 12.38}
  - name: one-row boards crash
    edits:
      - {file: Solution.java, find: "int switches = presses(row, column)", put: "int switches = presses(row, column) + 0 * pressed[1].length"}
    findings: {isSuccessful: 1.88}
  - name: one-column boards cannot be built
    edits:
      - {file: Solution.java, find: "filled = 0;", put: "filled = pressed[0][1] ? 1 : 0;"}
    findings: {constructor: 1.88}
  - name: there is no toString
    edits:
      - {file: Solution.java, find: "@Override\n    public String toString()", put: "public String describe()"}
    findings: {toString: 3.12}
  - name: toString is garbled, and equals throws
    edits:
      - {file: Solution.java, method: toString, put: 'return "[" + pressed[0] + "]";'}
      - {file: Solution.java, method: equals, put: "return pressed[height][0];"}
    findings: {equals: 8, toString: 3.12}
  - name: toString is garbled, and solve returns wrong boards in the right number
    edits:
      - {file: 01/Solution.java, method: toString, put: 'return "a board";'}
      - {file: 01/Solution.java, find: "/** Is every cell specified? */", put: "void spoil() { pressed[0][0] ^= true; }"}
      - {file: 01/LightsOut.java, find: "solutions.add(found);", put: "found.spoil(); solutions.add(found);"}
    findings: {solve: 8, toString: 3.12}
  - name: toString throws on oblong boards
    edits:
      - {file: Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[row][column] || pressed[column][row] && false);"}
    findings: {toString: 3.12}
  - name: toString is transposed
    any_rule: true
    edits:
      - {file: Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[(row * width + column) % height][(row * width + column) / height]);"}
    findings: {toString: 1.5}
  - name: toString throws on an unfinished board
    edits:
      - {file: Solution.java, find: 'StringBuilder text = new StringBuilder("[");', put: 'StringBuilder text = isReady() ? new StringBuilder("[") : null;'}
    findings: {toString: 0.5}
  - name: toString uses other brackets
    any_rule: true
    edits:
      - {file: Solution.java, find: 'text.append("]");', put: 'text.append("}");'}
    findings: {toString: 1}
  - name: toString uses ones and zeros
    edits:
      - {file: Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[row][column] ? 1 : 0);"}
    findings: {toString: 1}
  - name: Solution uses java.util.Arrays
    any_rule: true
    edits:
      - {file: Solution.java, find: "other.pressed[row].clone()", put: "java.util.Arrays.copyOf(other.pressed[row], width)"}
    findings: {from-scratch: 2}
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
    most: 10
  - name: the rows are one shared list (Python)
    base: python
    edits:
      - {file: "0[23]/*", remove: true}
      - {file: solution.py, find: "[list(row) for row in other.pressed]", put: "list(other.pressed)"}
    findings: {part-2: 30, copy: 10.12, part-3: 10}
  - name: __eq__ raises on None (Python)
    base: python
    edits:
      - {file: solution.py, find: "if not isinstance(other, Solution):", put: "if isinstance(other, str):"}
    findings: {equals: 1.5}
  - name: Solution uses copy.deepcopy (Python)
    base: python
    edits:
      - {file: solution.py, find: "class Solution:", put: "import copy\nclass Solution:"}
      - {file: solution.py, find: "[list(row) for row in other.pressed]", put: "[copy.copy(row) for row in other.pressed]"}
    findings: {from-scratch: 2}
  - name: equals compares boxed counters, which differ from 128 up
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private Integer filled;"}
    findings: {equals: 0.25}
  - name: equals reads a second row that a thin board lacks
    edits:
      - {file: Solution.java, find: "width != that.width", put: "pressed[1].length != that.width"}
    findings: {equals: 0.25}
  - name: the copy constructor reads a second row that a thin board lacks
    edits:
      - {file: Solution.java, find: "width = other.width;", put: "width = other.pressed[1].length;"}
    findings: {copy: 1.62}
  - name: the counter is a byte
    edits:
      - {file: 01/Solution.java, find: "private int filled;", put: "private byte filled;"}
    findings: {setNext: 1.12}
  - name: toString never advances to the next column
    edits:
      - {file: Solution.java, find: "column++) {\n                if (column > 0)", put: "column = column++) {\n                if (column > 0)"}
    findings: {toString: 6.5}
  - name: setNext divides by the height, and overwrites cells of a tall board
    edits:
      - {file: 01/Solution.java, find: "pressed[filled / width][filled % width] =", put: "pressed[filled / height][filled % width] ="}
    findings: {setNext: 10.62}
  - name: isSuccessful works only after isReady, and toString is transposed
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "return full = filled == width * height; } boolean full; {"}
      - {file: 01/Solution.java, find: "if (filled < width * height) {", put: "if (!full) {"}
      - {file: 01/Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[(row * width + column) % height][(row * width + column) / height]);"}
    findings: {isSuccessful: 2.5, toString: 1.5}
