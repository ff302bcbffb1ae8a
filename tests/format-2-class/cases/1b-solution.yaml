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
    hint: A board is ready after width times height calls of setNext, and not one sooner.

  - id: ready-rectangle
    title: isReady is true exactly when an oblong board is full
    topic: set-next
    share: 1
    source: Section 1.1
    check: ready-exactly-when-full
    sizes: [3x2, 2x3, 13x10]
    draw: {count: 2, most_cells: 30}
    hint: The width is the length of a row, and the height is the number of rows.

  - id: ready-thin
    title: setNext and isReady work on one row or one column
    topic: set-next
    share: 0.5
    source: Sections 1.1 and 3
    check: ready-exactly-when-full
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]
    hint: On such a board, the first cell of a row or of a column can also be its last.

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
    title: Each board keeps every value that it is given
    topic: set-next
    share: 1.5
    source: Section 1.1
    check: stores-values
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: Each call stores the very value that it is given, in a cell of its own.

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
    title: isSuccessful rejects every full board that does not work
    topic: is-successful
    share: 2
    source: Section 1.1
    check: rejects-failures
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3, 4x4]
    draw: {count: 2, most_cells: 30}
    hint: One light that ends up off is enough to fail, wherever it is.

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
    hint: isSuccessful only asks a question. It must leave the board as it was.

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
    hint: On such a board, a cell can be on two opposite edges at once.

  - id: copy-unfinished
    title: A copy of an unfinished board carries on from the same place
    topic: copy
    share: 2
    source: Section 1.1
    check: copies-unfinished
    sizes: [2x2, 3x2, 2x3, 3x3]
    draw: {count: 2, most_cells: 12}
    hint: A copy has the size of the original, its values, and the same next cell.

  - id: copy-full
    title: A copy of a full board is the same full board
    topic: copy
    share: 1.25
    source: Section 1.1
    check: copies-full
    sizes: [2x2, 3x2, 2x3, 3x3, 4x4]
    draw: {count: 2, most_cells: 30}
    hint: A copy of a full board is full too, and copying leaves the original as it was.

  - id: copy-thin
    title: A board of one row or one column can be copied
    topic: copy
    share: 0.25
    source: Sections 1.1 and 3
    check: copies-unfinished
    sizes: [1x1, 3x1, 1x3]

  - id: copy-deep-original
    title: Changing the copy leaves the original alone
    topic: copy
    share: 1.5
    source: Appendix A
    check: original-ignores-copy
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: A deep copy shares no array with its original, not even a row.

  - id: copy-deep-copy
    title: Changing the original leaves the copy alone
    topic: copy
    share: 1.5
    source: Appendix A
    check: copy-ignores-original
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: A deep copy shares no array with its original, not even a row.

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
    hint: Two boards of one size that were given the same moves are equal, whether or not they are full.

  - id: equals-thin
    title: equals works on one row or one column
    topic: equals
    share: 0.25
    source: Sections 1.1 and 3
    check: equal-when-same
    sizes: [1x1, 3x1, 1x3]

  - id: equals-large
    title: equals works on a large board
    topic: equals
    share: 0.25
    source: Section 1.1
    check: equal-when-same
    sizes: [13x10]

  - id: equals-values
    title: equals looks at every value
    topic: equals
    share: 1.5
    source: Section 1.1
    check: unequal-values
    sizes: [2x2, 3x2, 2x3, 3x3]
    draw: {count: 2, most_cells: 16}
    hint: One differing press makes two boards unequal, and comparing them changes neither.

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
    hint: Boards that differ in width or in height are never equal.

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
    hint: The argument may be an object of any type.

  - id: to-string-cells
    title: toString shows every cell, in order
    topic: to-string
    share: 1
    source: Section 1.1
    check: shows-cells
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3]
    draw: {count: 2, most_cells: 24}
    hint: toString returns every cell, row by row from the top left.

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

  - id: to-string-unfinished
    title: toString returns on an unfinished board
    topic: to-string
    share: 0.5
    source: Section 1.1
    check: shows-unfinished
    sizes: [2x2, 3x2]
    hint: Show an unspecified cell in any way you like, but return, and leave the board as it was.
