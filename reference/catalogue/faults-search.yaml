# Bugs in the queue, the search and the program.
format: 1
entries:
  - name: the queue is a stack
    edits:
      - {file: Array*.java, find: "remove(0)", put: "remove(queue.size() - 1)"}
    findings: {dequeue: 5.5}
  - name: dequeue does not remove, so solve floods the output
    edits:
      - {file: 01/Array*.java, find: "queue.remove(0)", put: "queue.get(queue.size() - 1)"}
      - {file: 01/LightsOut.java, find: "if (current.isReady()) {", put: "System.out.println(current); if (current.isReady()) {"}
    findings: {dequeue: 14}
  - name: every queue shares one static list
    edits:
      - {file: Array*.java, find: "private ArrayList", put: "private static ArrayList"}
    findings: {ArrayListSolutionQueue: 0.5}
  - name: the queue drops a board that it already holds
    edits:
      - {file: 01/Array*.java, find: "queue.add(value);", put: "if (queue.size() > 20 || !queue.contains(value)) queue.add(value);"}
    findings: {enqueue: 1}
  - name: solve stops at the first solution
    edits:
      - {file: LightsOut.java, find: "while (!partial.isEmpty())", put: "while (!partial.isEmpty() && solutions.isEmpty())"}
    findings: {solve: 11.62}
  - name: solve lists each solution twice
    edits:
      - {file: 01/LightsOut.java, find: "solutions.add(found);", put: "solutions.add(found); solutions.add(found);"}
    findings: {solve: 9.62}
  - name: solve keeps its answers in a static list
    edits:
      - {file: LightsOut.java, find: "ArrayList<Solution> solutions = new ArrayList<Solution>();"}
      - {file: LightsOut.java, find: "DEFAULT_SIZE = 3;", put: "DEFAULT_SIZE = 3; static ArrayList<Solution> solutions = new ArrayList<>();"}
    findings: {solve: 0.88}
  - name: only part 2 keeps its answers in a static list
    edits:
      - {file: 02/LightsOut.java, find: "ArrayList<Solution> solutions = new ArrayList<Solution>();"}
      - {file: 02/LightsOut.java, find: "DEFAULT_SIZE = 3;", put: "DEFAULT_SIZE = 3; static ArrayList<Solution> solutions = new ArrayList<>();"}
    findings: {solve: 0.5}
  - name: only part 3 keeps its answers in a static list
    edits:
      - {file: 03/LightsOut.java, find: "ArrayList<Solution> solutions = new ArrayList<Solution>();"}
      - {file: 03/LightsOut.java, find: "DEFAULT_SIZE = 3;", put: "DEFAULT_SIZE = 3; static ArrayList<Solution> solutions = new ArrayList<>();"}
    findings: {solve: 0.25}
  - name: solve knows only the handout's sizes
    edits:
      - {file: 01/LightsOut.java, find: "        return solutions;", put: "return width * height == 8 || width * height > 9 && width != height ? new ArrayList<>() : solutions;"}
    findings: {solve: 2}
  - name: solve searches depth first, by recursion
    edits:
      - file: 01/LightsOut.java
        method: solve
        put: |
          ArrayList<Solution> all = new ArrayList<>(); search(new Solution(width, height), all); return all; }
          static void search(Solution s, ArrayList<Solution> all) {
              if (s.isSuccessful()) keep(s, all, System.currentTimeMillis());
              if (!s.isReady()) { search(extended(s, true), all); search(extended(s, false), all); }
    findings: {solve: 3}
  - name: solve chases the lights in part 2, with no queue and no stillPossible
    faked: true
    edits:
      - file: 02/LightsOut.java
        method: solve
        put: |
          ArrayList<Solution> all = new ArrayList<>();
          for (int first = 0; first < 1 << width; first++) {
              Solution s = new Solution(width, height);
              for (int r = 0, above = 0, row = first; r < height; r++) {
                  for (int c = 0; c < width; c++) s.setNext((row >> c & 1) == 1);
                  int next = ~(above ^ row ^ row << 1 ^ row >> 1) & (1 << width) - 1; above = row; row = next;
              }
              if (s.isSuccessful()) keep(s, all, System.currentTimeMillis());
          }
          return all;
    findings: {solve: 9}
  - name: main crashes on words
    edits:
      - {file: LightsOut.java, find: "catch (NumberFormatException", put: "catch (ArithmeticException"}
    findings: {main: 0.5}
  - name: main accepts zero and negative sizes
    edits:
      - {file: LightsOut.java, find: "if (value < 1) {", put: 'if (argument.matches("[a-z]+")) {'}
    findings: {main: 0.5}
  - name: main rejects a size of 1
    edits:
      - {file: LightsOut.java, find: "if (value < 1) {", put: "if (value <= 1) {"}
    findings: {main: 0.25}
  - name: main crashes with no arguments
    edits:
      - {file: LightsOut.java, find: "if (args.length == 2) {", put: "if (args.length != 1) {"}
    findings: {main: 0.5}
  - name: main crashes with one argument
    edits:
      - {file: LightsOut.java, find: "if (args.length == 2) {", put: "if (args.length > 0) {"}
    findings: {main: 0.25}
  - name: main ignores its arguments
    edits:
      - {file: LightsOut.java, find: "if (args.length == 2) {", put: "if (args.length == 9) {"}
    findings: {main: 2.25}
  - name: main swaps the width and the height
    any_rule: true
    edits:
      - {file: LightsOut.java, find: "= solve(width, height);", put: "= solve(height, width);"}
    findings: {main: 0.75}
  - name: the default size is 4
    edits:
      - {file: LightsOut.java, find: "DEFAULT_SIZE = 3", put: "DEFAULT_SIZE = 4"}
    findings: {main: 0.75}
  - name: main skips the first board
    edits:
      - {file: LightsOut.java, find: "Solution solution : solutions", put: "Solution solution : solutions.subList(1, solutions.size())"}
    findings: {main: 1.25}
  - name: main prints no boards
    any_rule: true
    edits:
      - {file: LightsOut.java, find: "System.out.println(solution);"}
    findings: {main: 1.25}
  - name: the count is one too many
    edits:
      - {file: LightsOut.java, find: "int count = solutions.size();", put: "int count = solutions.size() + 1;"}
    findings: {main: 1}
  - name: the boards are numbered, but there is no count
    edits:
      - {file: LightsOut.java, find: "System.out.println(solution);", put: 'System.out.println("Solution " + (solutions.indexOf(solution) + 1) + "\n" + solution);'}
      - {file: LightsOut.java, find: '": " + count + noun', put: '""'}
    findings: {main: 1}
  - name: there is no progress line
    edits:
      - {file: LightsOut.java, find: 'System.out.println("Solution found in " + (System.currentTimeMillis() - start) + " ms");'}
    findings: {solve: 1}
  - name: only part 3 has no progress line
    edits:
      - {file: 03/LightsOut.java, find: 'System.out.println("Solution found in " + (System.currentTimeMillis() - start) + " ms");'}
    findings: {solve: 0.25}
  - name: the separator has ten stars
    edits:
      - {file: LightsOut.java, find: '"****"', put: '"**********"'}
    findings: {main: 1}
  - name: the count comes first, with no size
    edits:
      - {file: LightsOut.java, find: "for (Solution solution : solutions) {", put: 'System.out.println("Found: " + solutions.size()); for (Solution solution : solutions) {'}
      - {file: LightsOut.java, find: 'System.out.println("In a board of " + width + "x" + height + ": " + count + noun);'}
    findings: {main: 1}
  - name: main draws the boards itself, in other symbols
    edits:
      - {file: LightsOut.java, find: "println(solution);", put: 'println(solution.toString().replace("true", "@").replace("false", "-").replaceAll("[\\[\\],]", " "));'}
    findings: {main: 1}
  - name: stillPossible is always true
    any_rule: true
    edits:
      - {file: 02/Solution.java, method: stillPossible, put: "return true;"}
    findings: {stillPossible: 19}
  - name: stillPossible judges the wrong light
    any_rule: true
    edits:
      - {file: 02/Solution.java, find: "return litAbove != nextValue;", put: "return litAbove == nextValue;"}
    findings: {stillPossible: 12}
  - name: stillPossible is unsound only on wide boards
    edits:
      - {file: 02/Solution.java, find: "if (filled < width) {", put: "if (filled == 4 && width > 4) return nextValue; if (filled < width) {"}
    findings: {stillPossible: 6.5}
  - name: stillPossible is unsound only on one large board
    edits:
      - {file: 02/Solution.java, find: "if (filled < width) {", put: "if (width == 5 && height == 4) return false; if (filled < width) {"}
    findings: {stillPossible: 2.25}
  - name: stillPossible leaves its trial value behind
    edits:
      - {file: 02/Solution.java, find: "return litAbove != nextValue;", put: "pressed[filled / width][filled % width] = nextValue; return litAbove != nextValue;"}
      - {file: 02/Solution.java, find: "boolean litAbove", put: "pressed[filled / width][filled % width] = false; boolean litAbove"}
    findings: {stillPossible: 3}
  - name: stillPossible makes the move
    any_rule: true
    edits:
      - {file: 02/Solution.java, find: "return litAbove != nextValue;", put: "setNext(nextValue); return litAbove != nextValue;"}
    findings: {stillPossible: 9.75}
  - name: stillPossible prunes a row late and never forces a move, which hides a bug in solve
    edits:
      - file: Solution.java
        method: stillPossible
        put: |
          for (int cell = 0; cell < (filled / width - 1) * width; cell++) if (!isLit(cell / width, cell % width)) return false;
          return true;
      - {file: 03/LightsOut.java, find: "current.finish()", put: "current.stillPossible(true) && current.finish()"}
    findings: {solve: 3.5, stillPossible: 2.5}
  - name: stillPossible prunes three cells late
    edits:
      - {file: 02/Solution.java, method: stillPossible, put: "int cell = filled - width - 3; return cell < 0 || isLit(cell / width, cell % width);"}
    findings: {stillPossible: 2.5}
  - name: stillPossible prunes two cells late
    edits:
      - {file: 02/Solution.java, method: stillPossible, put: "int cell = filled - width - 2; return cell < 0 || isLit(cell / width, cell % width);"}
    findings: {stillPossible: 1.5}
  - name: finish is wrong on very wide boards
    edits:
      - {file: 03/Solution.java, find: "return isSuccessful();", put: "return width < 12 && isSuccessful();"}
    findings: {finish: 1}
  - name: part 2 never asks stillPossible
    any_rule: true
    edits:
      - {file: 01/LightsOut.java, copy_to: 02/}
    findings: {solve: 7}
  - name: part 3 never calls finish
    any_rule: true
    edits:
      - {file: 02/LightsOut.java, copy_to: 03/}
    findings: {solve: 3.5}
  - name: part 3 does not prune at all
    edits:
      - {file: 01/LightsOut.java, copy_to: 03/}
    findings: {solve: 4}
  - name: finish works on a copy
    any_rule: true
    edits:
      - {file: 03/Solution.java, find: "public boolean finish() {", put: "public boolean finish() { return new Solution(this).complete(); } boolean complete() {"}
      - {file: 03/LightsOut.java, find: "current.finish()", put: "current.finish() && current.complete()"}
    findings: {finish: 1.5}
  - name: finish is true whenever it reaches the end
    any_rule: true
    edits:
      - {file: 03/Solution.java, find: "return isSuccessful();", put: "return true;"}
    findings: {finish: 4.5}
  - name: finish is wrong, and solve never reaches it
    edits:
      - {file: 03/Solution.java, find: "setNext(stillPossible(true));", put: "setNext(true);"}
      - {file: 02/LightsOut.java, copy_to: 03/}
    findings: {solve: 3.5, finish: 1.5}
  - name: parts 2 and 3 crash on one-column boards
    edits:
      - {file: Solution.java, find: "boolean litAbove = ", put: "boolean litAbove = pressed[0][1] && false || "}
    findings: {stillPossible: 1.75}
  - name: finish crashes on one-column boards
    edits:
      - {file: 03/Solution.java, find: "return isSuccessful();", put: "return pressed[0][1] && false || isSuccessful();"}
    findings: {finish: 0.75}
  - name: part 1 is copied into 02 and 03
    edits:
      - {file: 01/*, copy_to: 02/}
      - {file: 01/*, copy_to: 03/}
    findings: {part-2: 30, part-3: 10}
  - name: the programs of parts 2 and 3 print no boards
    edits:
      - {file: "0[23]/LightsOut.java", find: "System.out.println(solution);"}
    findings: {main: 0}
  - name: main crashes on words, with no __name__ guard (Python)
    base: python
    edits:
      - {file: lights_out.py, find: 'if __name__ == "__main__":', put: "if True:"}
      - {file: lights_out.py, find: "argument.isdecimal() and "}
      - {file: lights_out.py, find: "if len(args) == 2:", put: "if True:"}
    findings: {main: 1.25}
  - name: stillPossible appends to a list that __eq__ compares (Python)
    base: python
    edits:
      - {file: 02/solution.py, find: "        return lit_above != nextValue", put: "        self.asked = True\n        return lit_above != nextValue"}
      - {file: 02/solution.py, find: "self.filled == other.filled and self.pressed == other.pressed", put: "vars(self) == vars(other)"}
    findings: {stillPossible: 3}
  - name: only part 2's queue is a stack
    edits:
      - {file: 02/Array*.java, find: "remove(0)", put: "remove(queue.size() - 1)"}
    findings: {dequeue: 2}
  - name: a helper that isSuccessful and stillPossible share throws on one column
    edits:
      - {file: Solution.java, find: "int switches =", put: "boolean edge = pressed[row][column == 0 ? 1 : 0]; int switches ="}
    findings: {isSuccessful: 2.38}
  - name: main prints the first board again at the end
    edits:
      - {file: 01/LightsOut.java, find: "int count = solutions.size();", put: 'System.out.println("****\n" + solutions.get(0)); int count = solutions.size();'}
    findings: {main: 1.25}
  - name: main reads past the end of the list, after printing every board
    edits:
      - {file: 01/LightsOut.java, find: "int count = solutions.size();", put: "int count = solutions.size(); solutions.get(count);"}
    findings: {main: 1.75}
  - name: main draws an all-true board in words of its own
    edits:
      - {file: LightsOut.java, find: "System.out.println(solution);", put: 'System.out.println(solution.toString().replace("true", "yes").replace("false", "no"));'}
    findings: {main: 1}
