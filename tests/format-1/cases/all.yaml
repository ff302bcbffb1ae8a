format: 1
part: 1
cases:
  - {id: example, title: t, topic: copy, share: 1, source: s, hint: h, script: ["a = new Solution(1, 1)", a.isReady() -> false]}
  - {id: copy-deep-copy, title: t, topic: copy, share: 1, source: s, check: copy-ignores-original, sizes: [2x2], draw: {count: 1, most_cells: 9}}
  - {id: rung, title: t, topic: scale, share: 1, source: s, check: within-budget, sizes: [2x2], python_sizes: [1x1], enqueues: 99, limit: large, needs: [example], solutions: ["## ##"]}
  - {id: long, title: t, topic: scale, share: 0, source: s, check: prints-boards, runs: [5 4], sizes: [5x4], limit: slow, real_process: true}
