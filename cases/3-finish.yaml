# Part 3 is marked for what it adds: finish, and a search that uses it.
format: 1
part: 3
cases:
  - id: compile-3
    title: Part 3 compiles
    topic: compile
    share: 0
    source: Rules and regulation
    check: compiles

  - id: finish-works
    title: finish is true when the forced moves lead to a solution
    topic: finish
    share: 1
    source: Section 3
    check: finish-finds-solutions
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3, 3x4, 4x4, 5x5]
    hint: finish keeps making the one possible move until the board is full.

  - id: finish-fails
    title: finish is false when the forced moves lead to no solution
    topic: finish
    share: 1
    source: Section 3
    check: finish-rejects-dead-ends
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3, 3x4, 4x4, 5x5]
    hint: A board can be filled to the end with some lights still dark.

  - id: finish-completes
    title: After finish, this very object is the solution
    topic: finish
    share: 1.5
    source: Section 3
    check: finish-completes-the-object
    sizes: [2x2, 3x2, 2x3, 3x3, 4x3, 3x4, 4x4, 5x5]
    hint: finish changes the object that it is called on, not a copy of it.

  - id: finish-thin
    title: finish works on one row or one column
    topic: finish
    share: 0.5
    source: Section 3
    check: finish-answers
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]
    hint: On such a board, a cell can be on two opposite edges at once.

  - id: solve-3-square
    title: solve finds every solution of square boards
    topic: solve
    share: 0.75
    source: Section 3
    check: solves
    sizes: [2x2, 3x3, 4x4]

  - id: solve-3-rectangle
    title: solve finds every solution of oblong boards
    topic: solve
    share: 0.5
    source: Section 3
    check: solves
    sizes: [3x2, 2x3, 3x4, 5x3]
    draw: {count: 2, most_cells: 14}

  - id: solve-3-thin
    title: solve works on one row or one column
    topic: solve
    share: 0.5
    source: Section 3
    check: solves
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]

  - id: solve-3-twice
    title: solve can be called again, and still prints a line as each solution is found
    topic: solve
    share: 0.25
    source: Section 3
    check: solves-twice
    sizes: [2x2, 3x2]

  - id: algorithm-3
    title: solve uses finish to save queue operations
    topic: algorithm
    share: 2
    source: Section 3
    check: search-finishes
    sizes: [3x4, 3x3]
    hint: Once only one value is possible, the rest of that board needs no queue.

  - id: scale-3-5x5
    title: 5x5 is solved within 50,000 enqueues
    topic: scale
    share: 0.5
    source: Section 3
    check: within-budget
    sizes: [5x5]
    enqueues: 50000
    limit: large
    needs: [solve-3-square]
    hint: Once only one value is possible, the rest of that board needs no queue.

  - id: scale-3-10x10
    title: 10x10 is solved within 40,000 enqueues
    topic: scale
    share: 0.5
    source: Section 3
    check: within-budget
    sizes: [10x10]
    enqueues: 40000
    limit: large
    needs: [scale-3-5x5]
    hint: Once only one value is possible, the rest of that board needs no queue.

  - id: scale-3-15x15
    title: 15x15 (12x12 in Python) is solved within 300,000 enqueues
    topic: scale
    share: 1
    source: Appendix D
    check: within-budget
    sizes: [15x15]
    enqueues: 300000
    limit: large
    needs: [scale-3-10x10]
    python_sizes: [12x12]
    hint: Once only one value is possible, the rest of that board needs no queue.
    solutions:
      - |
        #.##..#.#..##.#
        .###...#...###.
        ###..##.##..###
        ##.#.##.##.#.##
        ....#..#..#....
        ..##.##.##.##..
        #.##.##.##.##.#
        .#..#..#..#..#.
        #.##.##.##.##.#
        ..##.##.##.##..
        ....#..#..#....
        ##.#.##.##.#.##
        ###..##.##..###
        .###...#...###.
        #.##..#.#..##.#

  - id: run-d-5x4
    title: Part 3's program runs
    topic: main
    share: 0
    source: Section 3
    check: prints-boards
    runs: ["5 4"]
    sizes: [5x4]
    real_process: true
    needs: [scale-3-5x5]
