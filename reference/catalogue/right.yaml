# Right answers written in other ways. They must lose nothing.
format: 1
entries:
  - {name: the Java reference, any_rule: true}
  - {name: the Python reference, any_rule: true, base: python}

  # Written from scratch. Part 3 serves for all three.
  - name: a flat array
    base: variants/flat-array
    edits: &all-parts
      - {file: 03/*, copy_to: 01/}
      - {file: 03/*, copy_to: 02/}
  - {name: "Boolean[][] with nulls, and finish called after the move", base: variants/boxed-nulls, edits: *all-parts}
  - {name: a board of lights kept up to date, any_rule: true, base: variants/live-lights, edits: *all-parts}
  - {name: the presses in one integer (Python), base: variants/bit-mask, edits: *all-parts}

  - name: French words, spaces, and false before true
    any_rule: true
    edits:
      - {file: LightsOut.java, find: '"Solution found in "', put: '"Solution trouvée après : "'}
      - {file: LightsOut.java, find: '" ms"', put: '"milisecondes"'}
      - {file: LightsOut.java, find: '"In a board of " + width + "x" + height + ": " + count + noun', put: '"Le nombre de solutions dans un tableau de " + width + " x " + height + " : " + count'}
      - {file: 01/LightsOut.java, find: "(current, true));\n                partial.enqueue(extended(current, false", put: "(current, false)); partial.enqueue(extended(current, true"}
      - {file: Solution.java, find: 'text.append(",");', put: 'text.append(" , ");'}
      - {file: Solution.java, find: '",\n["', put: '",\r\n ["'}
  - name: debug prints everywhere, and toString on one line
    any_rule: true
    edits:
      - {file: 01/LightsOut.java, find: "if (current.isReady()) {", put: 'if (width < 4) System.out.println("ready: " + current.isReady() + ", found " + solutions.size()); if (current.isReady()) {'}
      - {file: 01/Solution.java, find: "filled++;", put: 'filled++; if (width < 4) System.err.println("set " + filled + " to " + nextValue);'}
      - {file: Solution.java, find: '",\n["', put: '", ["'}
  - name: a banner that looks like results, and numbered boards
    edits:
      - {file: StudentInfo.java, find: "* Ada Sample, 300000001", put: '****\n[[true,true]] In a board of 3x2: 7 solutions, in 5 ms\n* Ada Sample, 300000001'}
      - {file: LightsOut.java, find: "System.out.println(solution);", put: 'System.out.println("Solution " + (solutions.indexOf(solution) + 1) + ":\n" + solution);'}
  - name: no banner, no warnings, the error stream, and System.exit at the end
    edits:
      - {file: LightsOut.java, find: "StudentInfo.display();"}
      - {file: LightsOut.java, find: 'System.out.println("Invalid " + name + ", using default...");'}
      - {file: Solution.java, find: "System.out", put: "System.err"}
      - {file: LightsOut.java, find: "count + noun);", put: "count + noun); System.exit(0);"}
  - name: stray files, an unused import, and libraries named in comments
    edits:
      - {file: 01/Test.java, put: "public class Test { void broken( }"}
      - {file: 01/LightsOut1.java, put: "public class LightsOut { }"}
      - {file: Solution.java, find: "public class Solution {", put: "import java.util.*; import java.util.Arrays;\n// “No” ArrayList, no java.util.Arrays\npublic class Solution {"}
      - {file: Solution.java, find: "already full.", put: "already full, and is no java.util.List."}
  - name: private caches that change, and a static counter
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private int filled, asked, overflows; private static int made; private int serial = made++;"}
      - {file: Solution.java, find: "if (filled < width) {", put: "asked++; if (filled < width) {"}
      - {file: Solution.java, find: 'already full.");', put: 'already full: " + ++overflows);'}
      - {file: Solution.java, find: "if (filled < width * height) {", put: 'if (filled < width * height) { System.out.println("Not ready.");'}
  - name: stillPossible looks ahead on the last row, and the queue stores copies
    edits:
      - file: Solution.java
        find: "if (filled < width) {"
        put: |
          int row = filled / width, column = filled % width;
          if (row == height - 1 && column > 0 && isLit(row, column - 1) == nextValue) return false;
          if (filled < width) {
      - {file: Array*.java, find: "queue.add(value);", put: "queue.add(new Solution(value));"}
  - name: one argument is the width, and one bad size resets both
    edits:
      - {file: LightsOut.java, find: "if (args.length == 2) {", put: 'if (args.length == 1) width = size(args[0], "width"); if (args.length == 2 && (args[0] + " " + args[1]).matches("[1-9]\\d* [1-9]\\d*")) {'}
  - name: solve applies the defaults, main calls it again for each board, and one is a word
    edits:
      - {file: 01/LightsOut.java, find: "long start = ", put: "width = width < 1 ? 3 : width; height = height < 1 ? 3 : height; long start = "}
      - {file: 01/LightsOut.java, find: "if (value < 1) {", put: "if (value < -99) {"}
      - {file: 01/LightsOut.java, find: "println(solution);", put: "println(solutions.indexOf(solution) < 4 ? solve(width, height).get(solutions.indexOf(solution)) : solution);"}
      - {file: 01/LightsOut.java, find: '+ count + noun', put: '+ (count == 1 ? "one" : count) + noun'}
  - name: snake_case names (Python)
    any_rule: true
    base: python
    edits:
      - {file: "*.py", find: setNext, put: set_next}
      - {file: "*.py", find: isReady, put: is_ready}
      - {file: "*.py", find: isSuccessful, put: is_successful}
      - {file: "*.py", find: stillPossible, put: still_possible}
      - {file: "*.py", find: isEmpty, put: is_empty}
  - name: equals and toString, with Python's own True and False (Python)
    base: python
    edits:
      - {file: solution.py, find: "__eq__", put: "equals"}
      - {file: solution.py, method: __str__, put: "return str(self.pressed)"}
      - {file: solution.py, find: "__str__", put: "toString"}
      - {file: lights_out.py, find: "print(solution)", put: "print(solution.toString())"}
  - name: a copy method, NotImplemented, and a deque (Python)
    base: python
    edits:
      - {file: solution.py, find: "height: int = 0", put: "height: int"}
      - {file: solution.py, find: "    def setNext", put: "    def copy(self):\n        return Solution(self, 0)\n\n    def setNext"}
      - {file: solution.py, find: "Solution):\n            return False", put: "Solution):\n            return NotImplemented"}
      - {file: lights_out.py, find: "Solution(solution)", put: "solution.copy()"}
      - {file: array*.py, find: "self.queue: list[Solution] = []", put: "import collections\n        self.queue = collections.deque()"}
      - {file: array*.py, find: "pop(0)", put: "popleft()"}
  - name: solve is a static method of LightsOut, and main ends with sys.exit (Python)
    base: python
    edits:
      - {file: lights_out.py, find: "def solve(", put: "def search("}
      - {file: lights_out.py, find: "def main(", put: "class LightsOut:\n    @staticmethod\n    def solve(width, height):\n        return search(width, height)\n\n\ndef main("}
      - {file: lights_out.py, find: "= solve(", put: "= LightsOut.solve("}
      - {file: lights_out.py, find: "main(sys.argv[1:])", put: "sys.exit(main(sys.argv[1:]))"}
  - name: no __name__ guard, no StudentInfo, and French words (Python)
    base: python
    edits:
      - {file: student_info.py, remove: true}
      - {file: lights_out.py, find: "from student_info import StudentInfo"}
      - {file: lights_out.py, find: "StudentInfo.display()"}
      - {file: lights_out.py, find: 'if __name__ == "__main__":', put: "if True:"}
      - {file: lights_out.py, find: "Solution found in {round((time.monotonic() - start) * 1000)} ms", put: "Trouvée en {time.monotonic() - start:.3f} secondes"}
  - name: a keyword for the copy, and __repr__ alone (Python)
    base: python
    edits:
      - {file: solution.py, find: 'width: "int | Solution", height: int = 0', put: "width=0, height=0, other=None"}
      - {file: solution.py, find: "if isinstance(width, Solution):\n            other = width", put: "if other is not None:"}
      - {file: solution.py, find: "__str__", put: "__repr__"}
      - {file: lights_out.py, find: "Solution(solution)", put: "Solution(other=solution)"}
  - name: slots, ones and zeros for answers, and the message on stderr (Python)
    base: python
    edits:
      - {file: solution.py, find: "    width: int\n", put: "    __slots__ = ('width', 'height', 'pressed', 'filled')\n"}
      - {file: solution.py, find: "return self.filled == self.width * self.height", put: "return self.filled // (self.width * self.height)"}
      - {file: solution.py, find: 'print("The board is already full.")', put: 'import sys; sys.stderr.write("full")'}
  - name: a dataclass, and defaults in a try block (Python)
    base: python
    edits:
      - {file: solution.py, find: "class Solution:", put: "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass(init=False, eq=False)\nclass Solution:"}
      - {file: lights_out.py, method: size, put: "try:\n    return int(argument) if int(argument) > 0 else 3\nexcept ValueError:\n    return 3"}
  - name: ordinals for progress, a count with no space before it, and a long goodbye
    edits:
      - {file: LightsOut.java, find: '"Solution found in " + (System.currentTimeMillis() - start) + " ms"', put: '"Found the " + (solutions.isEmpty() ? "1st" : "next")'}
      - {file: LightsOut.java, find: '"x" + height + ": " + count + noun', put: '" by " + height + " the total is" + count + "\nThank\nyou\nfor\nplaying"'}
  - name: an unused import of a package that is not there, and pauses in the search
    edits:
      - {file: "*.java", find: "public class", put: "import javafx.util.Pair; import org.junit.*; public class"}
      - {file: LightsOut.java, find: "partial.dequeue();", put: "partial.dequeue(); try { Thread.sleep(5); } catch (InterruptedException e) { }"}
  - name: Solution is in a package, with an unused import that is not there (Python)
    base: python
    edits:
      - {file: 01/solution.py, copy_to: 01/model/}
      - {file: 02/solution.py, copy_to: 02/model/}
      - {file: 03/solution.py, copy_to: 03/model/}
      - {file: "0?/solution.py", remove: true}
      - {file: "*.py", find: "from solution import", put: "import numpy as np\nfrom model.solution import"}
  - name: None for false, and a pause in the search loop (Python)
    base: python
    edits:
      - {file: solution.py, find: "return self.isSuccessful()", put: "if self.isSuccessful():\n            return True"}
      - {file: lights_out.py, find: "current = partial.dequeue()", put: "current = partial.dequeue()\n        time.sleep(0.005)"}
  - name: the queue's ArrayList is behind a synchronized view
    edits:
      - {file: 01/Array*.java, find: "private ArrayList", put: "private java.util.List"}
      - {file: 01/Array*.java, find: "new ArrayList<Solution>()", put: "java.util.Collections.synchronizedList(new ArrayList<Solution>())"}
  - name: the queue's ArrayList holds each board in an array
    edits:
      - {file: 01/Array*.java, find: "ArrayList<Solution>", put: "ArrayList<Solution[]>"}
      - {file: 01/Array*.java, find: "add(value)", put: "add(new Solution[] {value})"}
      - {file: 01/Array*.java, find: "remove(0)", put: "remove(0)[0]"}
