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
    hint: Boards come out in the order in which they went in, and unchanged.

  - id: queue-empty
    title: isEmpty follows what is in the queue
    topic: queue
    share: 1.5
    source: Section 1.2
    check: knows-when-empty
    hint: A queue is empty exactly when every board that went in has come out.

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
    hint: Each queue has elements of its own.

  - id: solve-1-square
    title: solve finds every solution of square boards
    topic: solve
    share: 2.5
    source: Section 1.3
    check: solves
    sizes: [2x2, 3x3]

  - id: solve-1-rectangle
    title: solve finds every solution of oblong boards
    topic: solve
    share: 2
    source: Section 1.3
    check: solves
    sizes: [3x2, 2x3]

  - id: solve-1-unseen
    title: solve works on sizes that the handout never shows
    topic: solve
    share: 2
    source: Section 1.3
    check: solves
    sizes: [4x2]
    draw: {count: 2, most_cells: 12}

  - id: solve-1-thin
    title: solve works on one row or one column
    topic: solve
    share: 1
    source: Section 3
    check: solves
    sizes: [1x1, 2x1, 1x2, 3x1, 1x3, 5x1, 1x5]

  - id: solve-1-twice
    title: solve can be called more than once
    topic: solve
    share: 0.5
    source: Section 1.3
    check: solves-twice
    sizes: [2x2, 3x2]

  - id: algorithm-1
    title: solve searches breadth first, through your queue
    topic: algorithm
    share: 3
    source: Section 1.3
    check: searches-through-the-queue
    sizes: [3x2, 2x2, 3x3]
    hint: A breadth-first search takes a board from the front of the queue, and puts its extensions at the back.
