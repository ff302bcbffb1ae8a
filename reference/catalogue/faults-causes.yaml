# Bugs whose symptoms show far from their cause. Each must be traced to its own method, and to no other.
format: 1
entries:
  - name: isSuccessful reads one row past the end
    edits:
      - {file: Solution.java, find: "if (!isLit(row, column)) {", put: "if (pressed[row + 1][column] && false || !isLit(row, column)) {"}
    findings: {isSuccessful: 25.5}
  - name: isSuccessful skips the last row
    any_rule: true
    edits:
      - {file: Solution.java, find: "row = height - 1; row >= 0", put: "row = height - 2; row >= 0"}
    findings: {isSuccessful: 15.88}
  - name: isSuccessful never returns
    edits:
      - {file: 01/Solution.java, find: "row >= 0; row--", put: "row >= 0; row = row--"}
    findings: {isSuccessful: 17.5}
  - name: isSuccessful skips the last row, and finish writes the cells itself
    edits:
      - {file: Solution.java, find: "row = height - 1; row >= 0", put: "row = height - 2; row >= 0"}
      - {file: Solution.java, find: "setNext(stillPossible(true));", put: "pressed[filled / width][filled % width] = stillPossible(true); filled++;"}
    findings: {isSuccessful: 15.88}
  - name: isReady is true a cell early, and stillPossible makes its move and undoes it
    edits:
      - {file: Solution.java, find: "return filled == width * height;", put: "return filled >= width * height - 1;"}
      - file: Solution.java
        method: stillPossible
        put: |
          setNext(nextValue);
          filled--;
          boolean fine = filled < width || isLit(filled / width - 1, filled % width);
          pressed[filled / width][filled % width] = false;
          return fine;
    findings: {isReady: 14.88}
  - name: the copy leaves out the position, in every part
    any_rule: true
    edits:
      - {file: Solution.java, find: "filled = other.filled;"}
    findings: {copy: 21.5}
  - name: the copy is shallow, and stillPossible tries its move on a copy
    edits:
      - {file: Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
      - {file: 02/Solution.java, find: "return litAbove != nextValue;", put: "Solution next = new Solution(this); next.setNext(nextValue); return next.isLit(filled / width - 1, filled % width);"}
    findings: {copy: 17.12}
  - name: the copy is shallow in part 2 alone
    edits:
      - {file: 02/Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
    findings: {copy: 10}
  - name: the copy forgets the count of lights, behind final fields and this(...)
    base: variants/live-lights
    edits:
      - {file: 03/Solution.java, find: "litCount = other.litCount;"}
      - {file: 03/*, copy_to: 01/}
      - {file: 03/*, copy_to: 02/}
    findings: {copy: 15.38}
  - name: isReady is true a row early, and setNext and finish both ask it
    base: variants/boxed-nulls
    edits:
      - {file: 03/Solution.java, find: "board[rows - 1][cols - 1] != null", put: "board[0][cols - 1] != null"}
      - {file: 03/*, copy_to: 01/}
      - {file: 03/*, copy_to: 02/}
    findings: {isReady: 17.62}
  - name: toString leaves out the last column, and equals compares the texts
    base: variants/boxed-nulls
    edits:
      - {file: 03/Solution.java, find: "c < cols; c++) b.append", put: "c < cols - 1; c++) b.append"}
      - {file: 03/*, copy_to: 01/}
      - {file: 03/*, copy_to: 02/}
    findings: {toString: 3.12}
  - name: dequeue uses get(0)
    edits:
      - {file: Array*.java, find: "remove(0)", put: "get(0)"}
    findings: {dequeue: 22}
  - name: enqueue adds at the front
    edits:
      - {file: Array*.java, find: "add(value)", put: "add(0, value)"}
    findings: {enqueue: 5.5}
  - name: isEmpty is true while one board is left
    edits:
      - {file: Array*.java, find: "queue.isEmpty()", put: "queue.size() <= 1"}
    findings: {isEmpty: 17.62}
  - name: the queue's constructor hides its field
    edits:
      - {file: Array*.java, find: "queue = new", put: "ArrayList<Solution> queue = new"}
    findings: {ArrayListSolutionQueue: 22.5}
  - name: the queue holds a LinkedList
    edits:
      - {file: Array*.java, find: "ArrayList<Solution>", put: "java.util.LinkedList<Solution>"}
    findings: {ArrayListSolutionQueue: 1}
  - name: there is no queue class, and solve uses a list
    edits:
      - {file: Array*.java, remove: true}
      - {file: LightsOut.java, find: "SolutionQueue partial = new ArrayListSolutionQueue();", put: "java.util.Deque<Solution> partial = new java.util.ArrayDeque<>();"}
      - {file: LightsOut.java, find: "!partial.isEmpty()", put: "partial.size() > 0"}
      - {file: LightsOut.java, find: enqueue, put: add}
      - {file: LightsOut.java, find: dequeue, put: remove}
    findings: {ArrayListSolutionQueue: 10.5}
  - name: there is no queue class, though solve needs it
    any_rule: true
    edits:
      - {file: Array*.java, remove: true}
    findings: {ArrayListSolutionQueue: 23}
  - name: the constructor swaps the sides of its array
    edits:
      - {file: Solution.java, find: "new boolean[height][width]", put: "new boolean[width][height]"}
    findings: {constructor: 12.88}
  - name: the constructor says width = width
    edits:
      - {file: Solution.java, find: "this.width = width;", put: "width = width;"}
    findings: {constructor: 65.75}
  - name: the position is a static field
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private static int filled;"}
    findings: {constructor: 15.88}
  - name: setNext stores the opposite value
    any_rule: true
    edits:
      - {file: Solution.java, find: "] = nextValue;", put: "] = !nextValue;"}
    findings: {setNext: 21}
  - name: setNext crashes on thin boards
    edits:
      - {file: Solution.java, find: "filled++;", put: "filled += pressed[1][1] ? 1 : 1;"}
    findings: {setNext: 2.38}
  - name: solve returns no board at all
    edits:
      - {file: LightsOut.java, find: "return solutions;", put: "return new ArrayList<>();"}
    findings: {solve: 24.12}
  - name: part 2's solve keeps every full board
    edits:
      - {file: 02/LightsOut.java, find: "current.isSuccessful()", put: "true"}
    findings: {solve: 10}
  - name: isSuccessful, dequeue and solve are each wrong
    edits:
      - {file: Solution.java, find: "row = height - 1; row >= 0", put: "row = height - 2; row >= 0"}
      - {file: Array*.java, find: "remove(0)", put: "get(0)"}
      - {file: LightsOut.java, find: "extended(current, false)", put: "extended(current, true)"}
    findings: {solve: 24.62, dequeue: 8.38, isSuccessful: 3}
  - name: the copy and dequeue are both wrong
    edits:
      - {file: Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
      - {file: Array*.java, find: "remove(0)", put: "get(0)"}
    findings: {dequeue: 15.19, copy: 10.31}
  - name: equals changes its argument
    edits:
      - {file: Solution.java, find: "Solution that = (Solution) other;", put: "Solution that = new Solution((Solution) other); if (other != this && filled > 0) ((Solution) other).pressed[0][0] = pressed[0][0];"}
    findings: {equals: 1.5}
  - name: equals answers rightly, and then empties its argument
    edits:
      - {file: 01/Solution.java, find: "        }\n        return true;\n    }\n\n    /** The rows", put: "        }\n        that.filled = 0;\n        return true;\n    }\n\n    /** The rows"}
    findings: {equals: 1.5}
  - name: the copy of a full board empties the original
    edits:
      - {file: Solution.java, find: "filled = other.filled;", put: "filled = other.filled; if (other.isReady()) other.filled = 0;"}
    findings: {copy: 1.25}
  - name: enqueue clears a cell of an unfinished 2x2 board that it is given
    edits:
      - {file: 01/Solution.java, find: "private boolean[][] pressed", put: "boolean[][] pressed"}
      - {file: 01/Array*.java, find: "queue.add(value);", put: "queue.add(value); if (value.pressed.length == 2 && value.pressed[0].length == 2) value.pressed[0][0] = false;"}
    findings: {enqueue: 6.38}
  - name: a method makes a huge array
    edits:
      - {file: Solution.java, find: "Solution that = (Solution) other;", put: "Solution that = (Solution) other; int[][] seen = new int[50000][50000];"}
    findings: {equals: 8}

  - name: the neighbour test lacks 0 <= (Python)
    base: python
    edits:
      - {file: solution.py, find: "if row > 0:", put: "if row - 1 < self.height:"}
      - {file: solution.py, find: "if column > 0:", put: "if column - 1 < self.width:"}
    findings: {isSuccessful: 21.12}
  - name: every row is one list from the start (Python)
    base: python
    edits:
      - {file: solution.py, find: "[[False] * width for _ in range(height)]", put: "[[False] * width] * height"}
    findings: {constructor: 10.12}
  - name: the position belongs to the class (Python)
    any_rule: true
    base: python
    edits:
      - {file: solution.py, find: "self.filled", put: "Solution.filled"}
    findings: {constructor: 15.88}
  - name: isEmpty has no self (Python)
    base: python
    edits:
      - {file: 01/array*.py, find: "isEmpty(self)", put: "isEmpty()"}
    findings: {isEmpty: 11}
  - name: isSuccessful is upside down, in snake_case and with slots (Python)
    base: python
    edits:
      - {file: "0[23]/*", remove: true}
      - {file: solution.py, find: "if not self._isLit(row, column):", put: "if self._isLit(row, column):"}
      - {file: solution.py, find: "    width: int\n", put: "    __slots__ = ('width', 'height', 'pressed', 'filled')\n"}
      - {file: "*.py", find: isSuccessful, put: is_successful}
      - {file: "*.py", find: setNext, put: set_next}
    findings: {part-2: 30, isSuccessful: 12.62, part-3: 10}
  - name: solve names isEmpty without calling it (Python)
    base: python
    edits:
      - {file: lights_out.py, find: "partial.isEmpty()", put: "partial.isEmpty"}
    findings: {solve: 34.62}
  - name: the constructor takes the width for its number of rows
    base: variants/boxed-nulls
    edits:
      - {file: 03/Solution.java, find: "rows = height;\n        cols = width;", put: "rows = width; cols = height;"}
      - {file: 03/Solution.java, find: "this(other.cols, other.rows)", put: "this(other.rows, other.cols)"}
      - {file: 03/*, copy_to: 01/}
      - {file: 03/*, copy_to: 02/}
    findings: {constructor: 1}
  - name: dequeue leaves the last board in the queue
    edits:
      - {file: 01/Array*.java, find: "queue.remove(0)", put: "queue.size() > 1 ? queue.remove(0) : queue.get(0)"}
    findings: {dequeue: 12}
  - name: enqueue puts a board in second place
    edits:
      - {file: Array*.java, find: "add(value)", put: "add(Math.min(1, queue.size()), value)"}
    findings: {enqueue: 5.5}
  - name: dequeue moves an index on, and isEmpty does not look at it
    edits:
      - {file: Array*.java, find: "queue.remove(0);", put: "queue.get(front++); } private int front; {"}
    findings: {isEmpty: 19}
  - name: dequeue does not lower the count that isEmpty reads
    edits:
      - {file: 01/Array*.java, find: "return queue.isEmpty();", put: "return size == 0; } private int size; {"}
      - {file: 01/Array*.java, find: "queue.add(value);", put: "queue.add(value); size++;"}
    findings: {dequeue: 11}
  - name: isReady is true a cell early, and isSuccessful reads the flag that it sets
    edits:
      - {file: 01/Solution.java, find: "return filled == width * height;", put: "done = filled >= width * height - 1; return done; } boolean done; {"}
      - {file: 01/Solution.java, find: "filled++;", put: "filled++; isReady();"}
      - {file: 01/Solution.java, find: "filled = other.filled;", put: "filled = other.filled; done = other.done;"}
      - {file: 01/Solution.java, find: "if (filled < width * height) {", put: "if (!done) {"}
    findings: {isReady: 9.12}
  - name: setNext does not count the last move
    edits:
      - {file: 01/Solution.java, find: "filled++;", put: "if (filled < width * height - 1) filled++;"}
    findings: {setNext: 25.5}
  - name: toString clears a cell of an unfinished board
    edits:
      - {file: 01/Solution.java, find: "StringBuilder text =", put: "pressed[0][0] &= isReady(); StringBuilder text ="}
    findings: {toString: 0.5}
  - name: toString is transposed, and isSuccessful cannot say which way the board is filled
    edits:
      - {file: 01/Solution.java, method: isSuccessful, put: "return filled < 0;"}
      - {file: 01/Solution.java, find: "text.append(pressed[row][column]);", put: "text.append(pressed[(row * width + column) % height][(row * width + column) / height]);"}
    findings: {isSuccessful: 14.5, toString: 1.38}
  - name: there is no __str__, so the program prints addresses (Python)
    any_rule: true
    base: python
    edits:
      - {file: 01/solution.py, find: __str__, put: describe}
    findings: {toString: 3.12}
  - name: setNext lacks a self, so the position never moves (Python)
    base: python
    edits:
      - {file: 01/solution.py, find: "self.filled += 1", put: "filled = self.filled + 1"}
    findings: {setNext: 27.88}
