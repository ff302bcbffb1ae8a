# The long runs of appendix B. They carry no marks, and run only with --slow.
format: 1
part: 1
cases:
  - id: slow-b-5x4
    title: The sample run on 5x4
    topic: scale
    share: 0
    source: Appendix B
    check: prints-boards
    runs: ["5 4"]
    sizes: [5x4]
    limit: slow
    real_process: true
    needs: [run-b-4x4]
    solutions:
      - ".###. .#.#. .#.#. .###."
