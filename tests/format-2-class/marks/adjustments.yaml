# Your rulings. `grader review` writes them here, and you may too: `grader grade --out` this folder applies them.
# Each has a `team` (a name on the class page, a member's number, a list, or all) or one `student`, a `reason`,
# which a team sees, and one of:
#   mark:                the whole mark; with case: or topic:, that one's mark
#   forgive: true        with case:, topic: or finding:, returns all that it lost
#   add_marks:           or deduct_marks: or deduct_percent:
#   excused: true        for a student: leave the mark blank
#   due:                 an extension, such as 2019-02-27 23:30
#   students:            everyone whom it belongs to, such as [300000001, 300000002]
#   attempt:             which upload counts, by the name of its folder
#   confirm: true        release a mark that is held as incomplete
#   ignore: true         leave it out, such as a duplicate
#   comment:             a remark, which needs no reason
format: 1
adjustments:
  # The head TA's own line.
  - {team: copy, ignore: true, reason: A duplicate.}
  - {team: work, students: [300000108], reason: It came by e-mail.}
  - {team: a2_300000103_300000104, deduct_percent: 10, work: "266c022e", reason: Declared help.}
  - {team: 300000103, comment: Public field, file: 01/solution.py, line: 9}
  - {comment: Public field, cost: 1}
  - {team: a2_300000101_300000102, comment: Neat work.}
  - {student: 300000102, deduct_marks: 2, reason: Missed the interview.}
  - {student: 300000106, excused: true, reason: Medical note.}
  - {team: a2_300000107_300000107, due: 2019-02-27, reason: An extension.}
  - {team: a2_300000109_300000109, attempt: "9-900 - Ida Twice - Feb 19, 2019 900 AM", reason: The second was a mistake.}
  - {team: a2_300000105_300000105, add_marks: 1, reason: A fair complaint.}
  - {team: all, checked: grade-item}
  - {team: [a2_300000103_300000104, work], case: copy-appendix-a, forgive: true, reason: The handout was unclear.}
