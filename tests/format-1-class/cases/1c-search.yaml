# Part 1: the queue and the search. Boards stay at 12 cells or fewer, since the search is exhaustive.
format: 1
part: 1
cases:
  - id: queue-order
    title: The queue is first in, first out
    topic: queue
    share: 2
    source: Section 1.2
    check: first-in-first-out
    hint: dequeue removes and returns the element that has waited longest.

  - id: queue-empty
    title: isEmpty follows what is in the queue
    topic: queue
    share: 1.5
    source: Section 1.2
    check: knows-when-empty
    hint: dequeue must remove the element, not only look at it.

  - id: queue-mixed
    title: The order holds when enqueues and dequeues are mixed
    topic: queue
    share: 1
    source: Section 1.2
    check: keeps-order-when-mixed
    hint: A queue has no fixed size, and may hold the same board twice.

  - id: queue-separate
    title: Two queues do not share their elements
    topic: queue
    share: 0.5
    source: Section 1.2
    check: queues-are-separate
    hint: The list is an instance variable. A static one is shared by every queue.

  - id: solve-1-square
    title: solve finds every solution of square boards
    topic: solve
    share: 2.5
    source: Section 1.3
    check: solves
    sizes: [2x2, 3x3]
    hint: Trace 2x2 by hand. Each extension needs its own copy of the board.

  - id: solve-1-rectangle
    title: solve finds every solution of oblong boards
    topic: solve
    share: 2
    source: Section 1.3
    check: solves
    sizes: [3x2, 2x3]
    hint: If square boards work, a width and a height are swapped somewhere.

  - id: solve-1-unseen
    title: solve works on sizes that the handout never shows
    topic: solve
    share: 2
    source: Section 1.3
    check: solves
    sizes: [4x2]
    draw: {count: 2, most_cells: 12}
    hint: Nothing in the search should depend on a particular size.

  - id: solve-1-thin
    title: solve works on one row or one column
    topic: solve
    share: 1
    source: Section 3
    check: solves
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]
    hint: >-
      On a board one cell wide or high, a cell can be on two opposite edges at once. Test each neighbour on
      its own.

  - id: solve-1-twice
    title: solve can be called more than once
    topic: solve
    share: 0.5
    source: Section 1.3
    check: solves-twice
    sizes: [2x2, 3x2]
    hint: A static field keeps its value from one call to the next.

  - id: algorithm-1
    title: solve searches breadth first, through your queue
    topic: algorithm
    share: 3
    source: Section 1.3
    check: searches-through-the-queue
    sizes: [3x2, 2x2, 3x3]
    hint: Take a board from the front of your queue, and put its extensions at the back.
