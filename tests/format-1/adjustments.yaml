# Everything in this folder is as format 1 saved it. Never edit it: add a folder for the next format.
format: 1
adjustments:
  - {team: a, case: example, mark: 0.5, reason: r}
  - {team: a, mark: 80, reason: r}
  - {team: a, deduct_percent: 10, reason: r}
  - {team: a, deduct_marks: 2, reason: r}
  - {team: a, due: 2019-02-27 23:30, reason: r}
  - {team: a, students: [300000001], reason: r}
  - {team: a, attempt: folder, reason: r}
  - {team: a, ignore: true, reason: r}
  - {team: a, comment: c}
