# What the handout asks for. The weights and limits are in rubric.yaml. See docs/next-term.md.
format: 1
course: ITI 1121
title: Lights Out
# The top folder is named <prefix>_<number>_<number>.
prefix: a2

# The cells that a press switches (plus, king, hex, or a list of [right, down] offsets), and whether the edges wrap.
# The expected boards and the reference depend on this, so change it with `grader variant`.
rule: {neighbours: plus, wrap: false}

# A later part counts as attempted once the method that it adds has a body.
parts:
  1: {title: The search, folder: "01", total: 70}
  2: {title: stillPossible, folder: "02", total: 30, adds: stillPossible}
  3: {title: finish, folder: "03", total: 10, adds: finish, bonus: true}

# Each key is the word that the grader's code uses. `name` is what students must call it.
classes:
  Solution:
    name: Solution
    python_file: solution.py
    methods:
      setNext: {name: setNext, takes: [boolean], returns: void}
      isReady: {name: isReady, returns: boolean}
      isSuccessful: {name: isSuccessful, returns: boolean}
      equals: {name: equals, takes: [Object], returns: boolean}
      toString: {name: toString, returns: String}
      stillPossible: {name: stillPossible, takes: [boolean], returns: boolean}
      finish: {name: finish, returns: boolean}
  ArrayListSolutionQueue:
    name: ArrayListSolutionQueue
    python_file: array_list_solution_queue.py
    methods:
      isEmpty: {name: isEmpty, returns: boolean}
      enqueue: {name: enqueue, takes: [Solution], returns: void}
      dequeue: {name: dequeue, returns: Solution}
  LightsOut:
    name: LightsOut
    python_file: lights_out.py
    methods:
      solve: {name: solve, takes: [int, int], returns: ArrayList, static: true}
      main: {name: main, takes: ["String[]"], returns: void, static: true}

# The queue's interface, and the class that says whose work it is. The starter supplies them.
given: [SolutionQueue, StudentInfo]

# `about` is the method that a failure is charged to, unless the check or an experiment finds another.
# `copy` is the copy constructor, and a class's name is its constructor.
topics:
  submission: {}
  compile: {}
  signature: {}
  built-ins: {}
  set-next: {about: setNext}
  overflow: {about: setNext}
  is-successful: {about: isSuccessful}
  copy: {about: copy}
  equals: {about: equals}
  to-string: {about: toString}
  queue: {about: ArrayListSolutionQueue}
  solve: {about: solve}
  main: {about: main}
  format: {about: main}
  still-possible: {about: stillPossible}
  purity: {about: stillPossible}
  finish: {about: finish}
  algorithm: {about: solve}
  scale: {about: solve}
