# Part 1: the class Solution. Sizes are width x height. T is setNext(true), F is setNext(false).
format: 1
part: 1
cases:
  - id: ready-square
    title: isReady is true exactly when a square board is full
    topic: set-next
    share: 1.5
    source: Section 1.1
    check: ready-exactly-when-full
    sizes: [2x2, 3x3, 4x4]
    hint: Count the calls. A board is ready after width times height of them, and not one sooner.

  - id: ready-rectangle
    title: isReady is true exactly when an oblong board is full
    topic: set-next
    share: 1
    source: Section 1.1
    check: ready-exactly-when-full
    sizes: [3x2, 2x3, 13x10]
    draw: {count: 2, most_cells: 30}
    hint: The width is the length of a row, and the height is the number of rows. Check each place that uses one of them.

  - id: ready-thin
    title: setNext and isReady work on one row or one column
    topic: set-next
    share: 0.5
    source: Sections 1.1 and 3
    check: ready-exactly-when-full
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]
    hint: The first cell of a row can also be its last.

  - id: ready-example
    title: The worked example is ready only at the end
    topic: set-next
    share: 0.5
    source: Section 1.1, second example
    script:
      - a = new Solution(3, 2)
      - a.setNext(TFT)
      - a.isReady() -> false
      - a.setNext(FTF)
      - a.isReady() -> true
    hint: isReady asks whether every cell is specified, not whether the board works.

  - id: set-next-stores
    title: setNext keeps every value
    topic: set-next
    share: 1.5
    source: Section 1.1
    check: stores-values
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: Each call must write its value to a cell of its own.

  - id: fill-order
    title: setNext fills row by row
    topic: set-next
    share: 1
    source: Section 1.1, first example
    check: fills-by-rows
    hint: Go left to right along a row, then down to the next one.

  - id: overflow-message
    title: One setNext too many prints a message
    topic: overflow
    share: 1.5
    source: Section 1.1, setNext
    check: overflow-message
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: Test for a full board before you store anything, and print only then.

  - id: overflow-throws
    title: One setNext too many throws nothing
    topic: overflow
    share: 1
    source: Section 1.1, setNext
    check: overflow-returns
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: The handout asks for a printed message, and for the program to carry on.

  - id: overflow-state
    title: One setNext too many changes nothing
    topic: overflow
    share: 1.5
    source: Section 1.1, setNext
    check: overflow-ignored
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: An ignored call leaves every field alone, the position included.

  - id: successful-accepts
    title: isSuccessful accepts every working board
    topic: is-successful
    share: 2
    source: Section 1.1
    check: accepts-solutions
    sizes: [2x2, 3x2, 2x3, 3x3, 4x4, 5x5, 13x10]
    draw: {count: 2, most_cells: 42}
    hint: A light ends up on when it and its neighbours are pressed an odd number of times in all.

  - id: successful-rejects
    title: isSuccessful rejects every other full board
    topic: is-successful
    share: 2
    source: Section 1.1
    check: rejects-failures
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3, 4x4]
    draw: {count: 2, most_cells: 30}
    hint: One dark light is enough to fail. Do your loops reach every row and column?

  - id: successful-unfinished
    title: isSuccessful is false until the board is full
    topic: is-successful
    share: 2
    source: Section 1.1
    check: rejects-unfinished
    sizes: [2x2, 3x2, 2x3, 3x3]
    draw: {count: 2, most_cells: 24}
    hint: A cell that is not specified yet is not the same as a cell set to false.

  - id: successful-twice
    title: Asking isSuccessful does not change its answer
    topic: is-successful
    share: 1
    source: Section 1.1
    check: successful-twice
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: Does it work on a field that still holds the result of the last call?

  - id: successful-examples
    title: isSuccessful agrees with the worked examples
    topic: is-successful
    share: 0.5
    source: Section 1.1, both examples
    script:
      - a = new Solution(3, 2)
      - a.setNext(TTF TTF)
      - a.isSuccessful() -> true
      - b = new Solution(3, 2)
      - b.setNext(TFT FTF)
      - b.isSuccessful() -> false
    hint: The introduction counts the presses around each light of these two boards.

  - id: successful-thin
    title: isSuccessful works on one row or one column
    topic: is-successful
    share: 0.5
    source: Sections 1.1 and 3
    check: judges-full-boards
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]
    hint: >-
      On a board one cell wide or high, a cell can be on two opposite edges at once. Test each neighbour on
      its own.

  - id: copy-unfinished
    title: A copy of an unfinished board carries on from the same place
    topic: copy
    share: 2
    source: Section 1.1
    check: copies-unfinished
    sizes: [2x2, 3x2, 2x3, 3x3]
    draw: {count: 2, most_cells: 12}
    hint: Copy the size, the values and the position. Try it on a board that is not square.

  - id: copy-full
    title: A copy of a full board is the same full board
    topic: copy
    share: 1.25
    source: Section 1.1
    check: copies-full
    sizes: [2x2, 3x2, 2x3, 3x3, 4x4]
    draw: {count: 2, most_cells: 30}
    hint: Every field needs copying, including any that remembers that the board is full.

  - id: copy-thin
    title: A board of one row or one column can be copied
    topic: copy
    share: 0.25
    source: Sections 1.1 and 3
    check: copies-unfinished
    sizes: [1x1, 3x1, 1x3]
    hint: A board need not have a second row, or a second column.

  - id: copy-deep-original
    title: Changing the copy leaves the original alone
    topic: copy
    share: 1.5
    source: Appendix A
    check: original-ignores-copy
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: An array of arrays holds references. Copying only the outer array shares the rows.

  - id: copy-deep-copy
    title: Changing the original leaves the copy alone
    topic: copy
    share: 1.5
    source: Appendix A
    check: copy-ignores-original
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: A deep copy shares no array with its original.

  - id: copy-appendix-a
    title: A board and its copy go separate ways
    topic: copy
    share: 0.5
    source: Appendix A
    script:
      - a = new Solution(2, 2)
      - a.setNext(T)
      - b = new Solution(a)
      - a.setNext(TTT)
      - b.setNext(FFF)
      - a holds TTTT
      - b holds TFFF
    hint: Draw the two objects and their arrows, as the figures in appendix A do.

  - id: equals-same
    title: equals is true for boards built alike
    topic: equals
    share: 1.5
    source: Section 1.1
    check: equal-when-same
    sizes: [2x2, 3x2, 2x3, 3x3]
    draw: {count: 2, most_cells: 20}
    hint: Compare what the arrays hold, not whether they are the same array.

  - id: equals-thin
    title: equals works on one row or one column
    topic: equals
    share: 0.25
    source: Sections 1.1 and 3
    check: equal-when-same
    sizes: [1x1, 3x1, 1x3]
    hint: A board need not have a second row, or a second column.

  - id: equals-large
    title: equals works on a large board
    topic: equals
    share: 0.25
    source: Section 1.1
    check: equal-when-same
    sizes: [13x10]
    hint: Two objects that hold the same large number need not be the same object. Compare the values.

  - id: equals-values
    title: equals looks at every value
    topic: equals
    share: 1.5
    source: Section 1.1
    check: unequal-values
    sizes: [2x2, 3x2, 2x3, 3x3]
    draw: {count: 2, most_cells: 16}
    hint: One differing cell is enough. Compare the presses, not the lights that they switch.

  - id: equals-progress
    title: equals looks at how much is filled in
    topic: equals
    share: 1.5
    source: Starter code, equals
    check: unequal-progress
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: An unspecified cell is not the same as a cell set to false.

  - id: equals-sizes
    title: equals looks at the width and the height
    topic: equals
    share: 1.5
    source: Section 1.1
    check: unequal-sizes
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: Compare both dimensions before you compare any cell.

  - id: equals-null
    title: equals is false for null
    topic: equals
    share: 0.75
    source: Section 1.1
    check: unequal-to-null
    hint: The argument may refer to no object at all.

  - id: equals-other-type
    title: equals is false for other types
    topic: equals
    share: 0.75
    source: Section 1.1
    check: unequal-to-other-types
    hint: Find out what kind of object it is before you treat it as a Solution.

  - id: to-string-cells
    title: toString shows every cell, in order
    topic: to-string
    share: 1
    source: Section 1.1
    check: shows-cells
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3]
    draw: {count: 2, most_cells: 24}
    hint: Return the text, and do not print it. Go row by row.

  - id: to-string-examples
    title: toString shows the worked examples
    topic: to-string
    share: 0.25
    source: Section 1.1, both examples
    script:
      - a = new Solution(3, 2)
      - a.setNext(TTF TTF)
      - a.toString() -> TTF TTF
      - b = new Solution(3, 2)
      - b.setNext(TFT FTF)
      - b.toString() -> TFT FTF

  - id: to-string-thin
    title: toString works on one row or one column
    topic: to-string
    share: 0.25
    source: Sections 1.1 and 3
    check: shows-cells
    sizes: [1x1, 3x1, 1x3]
    hint: The first row can also be the last.

  - id: to-string-unfinished
    title: toString returns on an unfinished board
    topic: to-string
    share: 0.5
    source: Section 1.1
    check: shows-unfinished
    sizes: [2x2, 3x2]
    hint: Show an unspecified cell in any way you like, but do not throw.
