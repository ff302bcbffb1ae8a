format: 1
part: 1
cases:
  - {id: compiles, title: It compiles, topic: compile, share: 1, source: Lab 5, check: compiles}
  - {id: signatures, title: The methods are as asked, topic: signature, share: 1, source: Lab 5, check: method-signatures}

  - id: push-until-full
    title: push takes values until the stack is full
    topic: push
    share: 1
    source: Lab 5
    script:
      - s = new Stack(2)
      - s.push(7) -> true
      - s.push(-1) -> true
      - s.push(9) -> false
      - s.size() -> 2

  - id: pop-newest-first
    title: pop gives the newest value first
    topic: pop
    share: 1
    source: Lab 5
    script:
      - s = new Stack(3)
      - s.push(1)
      - s.push(2)
      - s.pop() -> 2
      - s.pop() -> 1

  - id: copy-is-separate
    title: A copy does not change with the original
    topic: copy
    share: 1
    source: Lab 5
    script:
      - s = new Stack(3)
      - s.push(1)
      - t = new Stack(s)
      - s.push(2)
      - t.push(3)
      - t.size() -> 2
      - s.toString() -> "[1, 2]"
    needs: [shows-values]

  - id: equal-values
    title: Stacks with the same values are equal
    topic: equals
    share: 1
    source: Lab 5
    script:
      - s = new Stack(2)
      - t = new Stack(5)
      - s.push(4)
      - s.equals(t) -> false
      - t.push(4)
      - s.equals(t) -> true
      - s.equals(null) -> false

  - id: shows-values
    title: toString lists the values
    topic: to-string
    share: 1
    source: Lab 5
    script:
      - s = new Stack(3)
      - s.toString() -> "[]"
      - s.push(1)
      - s.push(2)
      - s.toString() -> "[1, 2]"
