format: 1
entries:
  - name: the Java reference
  - name: the Python reference
    base: python

  - name: a semicolon is missing
    edits:
      - {file: Stack.java, find: "size = other.size;", put: "size = other.size"}
    findings: {compile: 2}
  - name: size is private
    edits:
      - {file: Stack.java, find: "public int size", put: "private int size"}
    findings: {size: 1}
  - name: push throws when the stack is full
    edits:
      - {file: Stack.java, find: "size == values.length", put: "size > values.length"}
    findings: {push: 4}
  - name: pop takes the oldest (Python)
    base: python
    edits:
      - {file: stack.py, find: "values.pop()", put: "values.pop(0)"}
    findings: {pop: 5}
  - name: the copy shares its values
    edits:
      - {file: Stack.java, find: "values.clone()", put: "values"}
    findings: {copy: 3}
  - name: equals throws on None (Python)
    base: python
    edits:
      - {file: stack.py, find: "isinstance(other, Stack) and "}
    findings: {equals: 3}
  - name: toString shows the empty places too
    edits:
      - {file: Stack.java, find: "toString(held())", put: "toString(values)"}
    findings: {toString: 5}
