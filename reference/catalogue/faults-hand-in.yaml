# Slips in the files, the signatures and the layout. None of them may stop the behaviour from being graded.
format: 1
entries:
  - name: the top folder is named Assignment 2
    any_rule: true
    zipped_as: Assignment 2
    findings: {folder-name: 1}
  - name: the top folder keeps the handout's numbers
    zipped_as: a2_3000000_3000001
    findings: {folder-name: 1}
  - name: there is no README
    any_rule: true
    edits:
      - {file: README.txt, remove: true}
    findings: {readme: 1}
  - name: StudentInfo and SolutionQueue are missing
    edits:
      - {file: StudentInfo.java, remove: true}
      - {file: SolutionQueue.java, remove: true}
    findings: {required-files: 0.5}
  - name: the queue is handed in with part 1 only
    edits:
      - {file: "0[23]/Array*.java", remove: true}
    findings: {required-files: 0.5}
  - name: part 3 alone is handed in, flat
    edits:
      - {file: 03/*, copy_to: ""}
      - {file: "0?/*", remove: true}
    findings: {part-folders: 0.5}
  - name: part 1's Solution does not compile
    edits:
      - {file: 01/Solution.java, find: "filled++;", put: "filled = following(filled);"}
    findings: {compile: 2}
  - name: part 2's Solution lacks a brace
    edits:
      - {file: 02/Solution.java, find: "if (filled < width) {", put: "if (filled < width) {{"}
    findings: {compile: 0.5}
  - name: part 3 does not compile
    edits:
      - {file: 03/Solution.java, find: "return isSuccessful();"}
    findings: {finish: 6.5}
  - name: part 1's LightsOut does not compile
    edits:
      - {file: 01/LightsOut.java, find: "return solutions;"}
    findings: {solve: 17}
  - name: StudentInfo does not compile
    edits:
      - {file: StudentInfo.java, find: 'assignment 2   ', put: '"assignment 2"'}
    findings: {compile: 2}
  - name: every file has a package line
    edits:
      - {file: "*.java", find: "import java.util.ArrayList;"}
      - {file: "*.java", find: "\npublic ", put: "\npackage a2.lights; import java.util.ArrayList; public "}
    findings: {signature-classes: 1}
  - name: nothing is public, solve is not static, and setNext takes a Boolean
    any_rule: true
    edits:
      - {file: "*.java", find: "public class", put: "class"}
      - {file: Solution.java, find: "public void setNext(boolean", put: "void setNext(Boolean"}
      - {file: LightsOut.java, find: "public static ArrayList<Solution> solve", put: "ArrayList<Solution> solve"}
      - {file: LightsOut.java, find: "= solve(width", put: "= new LightsOut().solve(width"}
    findings: {setNext: 1, signature-classes: 1, solve: 0.5}
  - name: solve returns a List
    edits:
      - {file: LightsOut.java, find: "ArrayList<Solution> sol", put: "java.util.List<Solution> sol"}
    findings: {solve: 0.5}
  - name: equals takes a Solution
    edits:
      - {file: Solution.java, find: "@Override\n    public boolean equals(Object", put: "public boolean equals(Solution"}
    findings: {equals: 0.5}
  - name: isSuccessful is misspelt
    edits:
      - {file: "*.java", find: "isSuccessful", put: "isSuccesful"}
    findings: {isSuccessful: 1}
  - name: lights_out.py has a syntax error (Python)
    base: python
    edits:
      - {file: 01/lights_out.py, find: "while not partial.isEmpty():", put: "while there are more boards:"}
    findings: {solve: 17}
  - name: stillPossible has a type error, and only 02 is handed in
    edits:
      - {file: "0[13]/*", remove: true}
      - {file: Solution.java, find: "boolean litAbove", put: "int litAbove"}
    findings: {stillPossible: 32.5, part-3: 10, part-folders: 0.5}
  - name: equals lacks a semicolon, in every part
    edits:
      - {file: Solution.java, find: "(Solution) other;", put: "(Solution) other"}
    findings: {compile: 2}
  - name: equals lacks its cast, in every part
    edits:
      - {file: Solution.java, find: "(Solution) other;", put: "other;"}
    findings: {equals: 10}
  - name: isSuccessful lacks a brace, in every part
    edits:
      - {file: Solution.java, find: "if (!isLit(row, column)) {", put: "if (!isLit(row, column)) {{"}
    findings: {compile: 2}
  - name: equals overrides nothing, and says that it does
    any_rule: true
    edits:
      - {file: Solution.java, find: "public boolean equals(Object", put: "public boolean equals(Solution"}
    findings: {equals: 10.5}
  - name: the queue lacks isEmpty
    edits:
      - {file: Array*.java, find: "isEmpty() {", put: "holdsNothing() {"}
    findings: {isEmpty: 21}
  - name: the import of ArrayList is forgotten
    edits:
      - {file: LightsOut.java, find: "import java.util.ArrayList;"}
    findings: {compile: 2}
  - name: a field of LightsOut does not compile
    edits:
      - {file: 01/LightsOut.java, find: "DEFAULT_SIZE = 3;", put: 'DEFAULT_SIZE = "3";'}
    findings: {compile: 21}
  - name: the constructor takes a third parameter
    edits:
      - {file: Solution.java, find: "int width, int height)", put: "int width, int height, int start)"}
      - {file: Solution.java, find: "filled = 0;", put: "filled = start - 1;"}
      - {file: LightsOut.java, find: "new Solution(width, height)", put: "new Solution(width, height, 1)"}
    findings: {constructor: 1}
  - name: the constructor is declared void
    edits:
      - {file: Solution.java, find: "public Solution(int", put: "public void Solution(int"}
    findings: {constructor: 1}
  - name: a method copy() takes the place of the copy constructor
    edits:
      - {file: Solution.java, find: "public Solution(Solution other) {", put: "public Solution copy() { return new Solution(this, this); } private Solution(Solution other, Solution again) {"}
      - {file: LightsOut.java, find: "new Solution(solution)", put: "solution.copy()"}
    findings: {copy: 1}
  - name: the constructor takes a third parameter (Python)
    base: python
    edits:
      - {file: solution.py, find: "height: int = 0", put: "height, start"}
      - {file: solution.py, find: "self.filled = 0", put: "self.filled = start"}
      - {file: solution.py, find: "    def setNext", put: "    def copy(self):\n        return Solution(self, 0, 0)\n\n    def setNext"}
      - {file: lights_out.py, find: "Solution(solution)", put: "solution.copy()"}
      - {file: lights_out.py, find: "Solution(width, height)", put: "Solution(width, height, 0)"}
    findings: {constructor: 1}
  - name: __eq__ lacks a colon, in every part (Python)
    base: python
    edits:
      - {file: solution.py, find: "isinstance(other, Solution):", put: "isinstance(other, Solution)"}
    findings: {compile: 2}
  - name: __eq__ is half written, in every part (Python)
    base: python
    edits:
      - {file: solution.py, find: "self.pressed == other.pressed", put: "the same cells"}
    findings: {equals: 10}
  - name: a leftover input() stands at the top of solution.py (Python)
    base: python
    edits:
      - {file: solution.py, find: "class Solution:", put: "size = input('Size? ')\nclass Solution:"}
    findings: {compile: 2}
  - name: the copy constructor is also told the size, and is shallow
    edits:
      - {file: 01/Solution.java, find: "public Solution(Solution other) {", put: "int w() { return width; } int h() { return height; } public Solution(int w, int h, Solution other) {"}
      - {file: 01/Solution.java, find: "other.pressed[row].clone()", put: "other.pressed[row]"}
      - {file: 01/LightsOut.java, find: "new Solution(solution)", put: "new Solution(solution.w(), solution.h(), solution)"}
    findings: {copy: 11.12}
  - name: a field lacks its semicolon, in every part
    edits:
      - {file: Solution.java, find: "private int filled;", put: "private int filled // the next cell"}
    findings: {compile: 2}
  - name: a field that every method uses is misspelt where it is declared
    edits:
      - {file: "0[23]/*", remove: true}
      - {file: Solution.java, find: "private int filled;", put: "private int filed;"}
    findings: {part-2: 30, part-3: 10, compile: 2}
  - name: a field that every method uses is never declared
    edits:
      - {file: "0[23]/*", remove: true}
      - {file: Solution.java, find: "private int filled;"}
    findings: {compile: 52, part-2: 30, part-3: 10}
