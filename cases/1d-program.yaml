# Part 1: the program. In a board, # is true and . is false, and a space separates the rows.
format: 1
part: 1
cases:
  - id: main-arguments
    title: The program solves the size that it is given
    topic: main
    share: 0.75
    source: Section 1.3, main
    check: solves-the-size
    runs: ["3 2", "2 2"]
    sizes: [3x2, 2x2]
    hint: The first argument is the width and the second is the height.

  - id: run-b-2x2
    title: The sample run on 2x2
    topic: main
    share: 0.25
    source: Appendix B
    check: prints-boards
    runs: ["2 2"]
    sizes: [2x2]
    hint: The program prints every board that solve returns, once.
    solutions:
      - "## ##"

  - id: run-b-3x2
    title: The sample run on 3x2
    topic: main
    share: 0.5
    source: Appendix B
    check: prints-boards
    runs: ["3 2"]
    sizes: [3x2]
    hint: The program prints every board that solve returns, once.
    solutions:
      - "##. ##."
      - "#.. ..#"
      - ".## .##"
      - "..# #.."

  - id: run-b-4x4
    title: The sample run on 4x4
    topic: main
    share: 0.5
    source: Appendix B
    check: prints-boards
    runs: ["4 4"]
    sizes: [4x4]
    limit: large
    real_process: true
    hint: The program prints every board that solve returns, once.
    solutions:
      - "#### #..# #### ...."
      - "###. #.#. #.#. ###."
      - "##.# ###. .### #.##"
      - "##.. ##.# ..#. .#.#"
      - "#.## .### ###. ##.#"
      - "#.#. .#.. #.## ..##"
      - "#..# .... .##. .##."
      - "#... ..## ..## #..."
      - ".### .#.# .#.# .###"
      - ".##. .##. .... #..#"
      - ".#.# ..#. ##.# ##.."
      - ".#.. ...# #... ..#."
      - "..## #.## .#.. #.#."
      - "..#. #... ...# .#.."
      - "...# ##.. ##.. ...#"
      - ".... #### #..# ####"

  - id: main-count
    title: The program says how many solutions there are
    topic: main
    share: 1
    source: Section 1.3, main
    check: prints-count
    runs: ["3 2", "2 2"]
    hint: Any wording will do, so long as it gives the number.

  - id: main-progress
    title: A line is printed as each solution is found
    topic: main
    share: 1
    source: Section 1.3, solve
    check: prints-progress
    runs: ["3 2", "2 2"]
    hint: solve prints it, with the milliseconds since the search began.

  - id: run-b-no-arguments
    title: With no arguments, the board is 3x3
    topic: main
    share: 0.5
    source: Appendix B
    check: solves-one-of
    runs: [""]
    sizes: [3x3]
    solutions:
      - "#.# .#. #.#"

  - id: run-b-bad-numbers
    title: With -12 0, the board is 3x3
    topic: main
    share: 0.25
    source: Appendix B
    check: solves-one-of
    runs: ["-12 0", "0 0", "-1 -1"]
    sizes: [3x3]
    hint: Anything that is not a positive whole number should give the default size.
    solutions:
      - "#.# .#. #.#"

  - id: main-not-numbers
    title: With words for sizes, the board is 3x3
    topic: main
    share: 0.5
    source: Section 1.3, main
    check: solves-one-of
    runs: ["a b"]
    sizes: [3x3]
    hint: Anything that is not a positive whole number should give the default size.

  - id: main-one-bad
    title: With one bad size, the default is used
    topic: main
    share: 0.25
    source: Section 1.3, main
    check: solves-one-of
    runs: ["2 0", "0 2"]
    sizes: [3x3, 2x3, 3x2]
    hint: Either size can be bad while the other is good.

  - id: main-one-argument
    title: With one argument, the default is used
    topic: main
    share: 0.25
    source: Section 1.3, main
    check: solves-one-of
    runs: ["2"]
    sizes: [3x3, 2x3]
    hint: One argument is neither none nor two.

  - id: main-thin
    title: The program accepts a width or a height of 1
    topic: main
    share: 0.25
    source: Sections 1.3 and 3
    check: solves-one-of
    runs: ["1 2", "2 1"]
    sizes: [1x2, 2x1]
    hint: The smallest board is 1x1.

  - id: format-board
    title: Boards are written with the handout's brackets
    topic: format
    share: 1
    source: Section 1.1 and appendix B
    check: handout-brackets
    runs: ["3 2"]
    sizes: [2x2, 3x2]
    hint: Brackets go round each row and round the whole board, with commas between. Spacing is free.

  - id: format-stars
    title: Four stars stand above each board
    topic: format
    share: 1
    source: Appendix B
    check: stars-above-boards
    runs: ["3 2", "2 2"]

  - id: format-last-line
    title: The last line gives the size and the count
    topic: format
    share: 1
    source: Appendix B
    check: summary-comes-last
    runs: ["3 2", "2 2"]
    hint: >-
      The handout's runs end with "In a board of WxH: N solutions." The words are free.
