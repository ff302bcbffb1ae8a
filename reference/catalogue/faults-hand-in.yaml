# Slips in the files, the signatures and the layout. None of them may stop the behaviour from being graded.
format: 1
entries:
  - name: the top folder is named Assignment 2
    zipped_as: Assignment 2
    must: [submission]
    cost: 1
  - name: the top folder keeps the handout's numbers
    zipped_as: a2_3000000_3000001
    must: [submission]
    cost: 1
  - name: there is no README
    edits:
      - {file: README.txt, remove: true}
    must: [submission]
    cost: 1
  - name: StudentInfo and SolutionQueue are missing
    edits:
      - {file: StudentInfo.java, remove: true}
      - {file: SolutionQueue.java, remove: true}
    must: [submission]
    cost: 0.5
  - name: the queue is handed in with part 1 only
    edits:
      - {file: "0[23]/Array*.java", remove: true}
    must: [submission]
    cost: 0.5
  - name: part 3 alone is handed in, flat
    edits:
      - {file: 03/*, copy_to: ""}
      - {file: "0?/*", remove: true}
    must: [submission]
    cost: 0.5
  - name: part 1's Solution does not compile
    edits:
      - {file: 01/Solution.java, find: "filled++;", put: "filled++"}
    must: [compile]
    cost: 2
  - name: part 2's Solution lacks a brace
    edits:
      - {file: 02/Solution.java, find: "if (filled < width) {", put: "if (filled < width) {{"}
    must: [compile]
    cost: 0.5
  - name: part 3 does not compile
    edits:
      - {file: 03/Solution.java, find: "return isSuccessful();"}
    must: ["3:compile", finish, "3:solve", "3:algorithm", "3:scale"]
    cost: 10
  - name: part 1's LightsOut does not compile
    edits:
      - {file: 01/LightsOut.java, find: "return solutions;"}
    must: [compile, "1:solve", "1:algorithm", main]
    may: [format]
    cost: 21
  - name: StudentInfo does not compile
    edits:
      - {file: StudentInfo.java, find: 'assignment 2   ', put: '"assignment 2"'}
    must: [compile]
    cost: 2
  - name: every file has a package line
    edits:
      - {file: "*.java", find: "import java.util.ArrayList;"}
      - {file: "*.java", find: "\npublic ", put: "\npackage a2.lights; import java.util.ArrayList; public "}
    must: [signature]
    cost: 1
  - name: nothing is public, solve is not static, and setNext takes a Boolean
    edits:
      - {file: "*.java", find: "public class", put: "class"}
      - {file: Solution.java, find: "public void setNext(boolean", put: "void setNext(Boolean"}
      - {file: LightsOut.java, find: "public static ArrayList<Solution> solve", put: "ArrayList<Solution> solve"}
      - {file: LightsOut.java, find: "= solve(width", put: "= new LightsOut().solve(width"}
    must: [signature]
    cost: 2.5
  - name: solve returns a List
    edits:
      - {file: LightsOut.java, find: "ArrayList<Solution> sol", put: "java.util.List<Solution> sol"}
    must: [signature]
    cost: 0.5
  - name: equals takes a Solution
    edits:
      - {file: Solution.java, find: "@Override\n    public boolean equals(Object", put: "public boolean equals(Solution"}
    must: [signature]
    cost: 0.5
  - name: isSuccessful is misspelt
    edits:
      - {file: "*.java", find: "isSuccessful", put: "isSuccesful"}
    must: [signature]
    cost: 1
  - name: lights_out.py has a syntax error (Python)
    base: python
    edits:
      - {file: 01/lights_out.py, find: "while not partial.isEmpty():", put: "while not partial.isEmpty()"}
    must: [compile, "1:solve", "1:algorithm", main]
    may: [format]
    cost: 21
