# Part 2 is marked for what it adds: stillPossible, and a search that uses it.
format: 1
part: 2
cases:
  - id: compile-2
    title: Part 2 compiles
    topic: compile
    share: 0
    source: Rules and regulation
    check: compiles

  - id: still-possible-sound
    title: stillPossible never rejects a move that leads to a solution
    topic: still-possible
    share: 4
    source: Section 2
    check: never-prunes-a-solution
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3, 3x4, 4x4]
    hint: A light is settled only once its own cell and all of its neighbours are specified. nextValue counts as specified.

  - id: still-possible-large
    title: stillPossible is sound on larger boards
    topic: still-possible
    share: 2
    source: Section 2
    check: never-prunes-a-solution
    sizes: [5x4, 5x5]
    draw: {count: 2, most_cells: 42}

  - id: still-possible-prunes
    title: stillPossible rejects hopeless moves
    topic: still-possible
    share: 3
    source: Section 2
    check: prunes-something
    sizes: [2x2, 3x2, 2x3, 3x3, 3x4]
    hint: Which light can no later move switch? If it would be off, there is no hope.

  - id: still-possible-thin
    title: stillPossible is sound on one row or one column
    topic: still-possible
    share: 1
    source: Sections 2 and 3
    check: never-prunes-a-solution
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]
    hint: On such a board, a cell can be on two opposite edges at once.

  - id: purity-state
    title: stillPossible leaves the object as it was
    topic: purity
    share: 3
    source: Section 2
    check: asking-changes-nothing
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: stillPossible only asks "what if". However it returns, it must leave the board as it was.

  - id: purity-answers
    title: stillPossible gives the same answers when asked again
    topic: purity
    share: 2
    source: Section 2
    check: answers-stay-the-same
    sizes: [2x2, 3x2, 2x3, 3x3]
    hint: Asking about one value must not affect the next answer.

  - id: solve-2-square
    title: solve finds every solution of square boards
    topic: solve
    share: 2.5
    source: Section 2
    check: solves
    sizes: [2x2, 3x3, 4x4]

  - id: solve-2-rectangle
    title: solve finds every solution of oblong boards
    topic: solve
    share: 2
    source: Section 2
    check: solves
    sizes: [3x2, 2x3, 3x4, 5x3]
    draw: {count: 2, most_cells: 14}

  - id: solve-2-thin
    title: solve works on one row or one column
    topic: solve
    share: 1
    source: Section 3
    check: solves
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]

  - id: solve-2-twice
    title: solve can be called again, and still prints a line as each solution is found
    topic: solve
    share: 0.5
    source: Section 2
    check: solves-twice
    sizes: [2x2, 3x2]

  - id: algorithm-2-queue
    title: solve still searches breadth first, through your queue
    topic: algorithm
    share: 2
    source: Section 2
    check: searches-through-the-queue
    sizes: [3x2, 3x3, 4x4]
    hint: A breadth-first search takes a board from the front of the queue, and puts its extensions at the back.

  - id: algorithm-2-prunes
    title: solve queues only what stillPossible allows
    topic: algorithm
    share: 3
    source: Section 2
    check: search-prunes
    sizes: [3x4, 3x3]
    hint: A move that stillPossible refuses need not go into the queue.

  - id: scale-2-5x5
    title: 5x5 is solved within 50,000 enqueues
    topic: scale
    share: 1
    source: Appendix C
    check: within-budget
    sizes: [5x5]
    enqueues: 50000
    limit: large
    needs: [solve-2-square]
    hint: >-
      A light is settled once the last cell that switches it is specified. The sooner you prune, the
      less you queue.
    solutions:
      - "##... ##.## ..### .###. .##.#"
      - "#.##. .###. ###.. ##.## ...##"
      - ".##.# .###. ..### ##.## ##..."
      - "...## ##.## ###.. .###. #.##."

  - id: scale-2-5x4
    title: 5x4 is solved within 50,000 enqueues
    topic: scale
    share: 0.5
    source: Appendix C
    check: within-budget
    sizes: [5x4]
    enqueues: 50000
    limit: large
    needs: [scale-2-5x5]
    hint: >-
      A light is settled once the last cell that switches it is specified. The sooner you prune, the
      less you queue.
    solutions:
      - ".###. .#.#. .#.#. .###."

  - id: scale-2-7x7
    title: 7x7 is solved within 40,000 enqueues
    topic: scale
    share: 1
    source: Section 2
    check: within-budget
    sizes: [7x7]
    enqueues: 40000
    limit: large
    needs: [scale-2-5x5]
    hint: >-
      A light is settled once the last cell that switches it is specified. The sooner you prune, the
      less you queue.

  - id: scale-2-10x10
    title: 10x10 is solved within 300,000 enqueues
    topic: scale
    share: 1.5
    source: Appendix C
    check: within-budget
    sizes: [10x10]
    enqueues: 300000
    limit: large
    needs: [scale-2-7x7]
    hint: >-
      A light is settled once the last cell that switches it is specified. The sooner you prune, the
      less you queue.
    solutions:
      - |
        #.#....#.#
        .#..##..#.
        #.#.##.#.#
        ...#..#...
        .##.##.##.
        .##.##.##.
        ...#..#...
        #.#.##.#.#
        .#..##..#.
        #.#....#.#

  - id: run-c-5x4
    title: Part 2's program runs
    topic: main
    share: 0
    source: Appendix C
    check: prints-boards
    runs: ["5 4"]
    sizes: [5x4]
    real_process: true
    needs: [scale-2-5x4]
