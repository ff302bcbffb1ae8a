# Your rulings. Run the same command again to apply them: nothing is regraded. Teams see the reasons.
# Each has a team (its name on the class page, or a student number), a reason, and one of:
#   case: and mark:      one case's mark, which also settles a review
#   mark:                the whole mark
#   deduct_percent:      or deduct_marks:
#   due:                 an extension, such as 2019-02-27 23:30
#   students:            who it belongs to, such as [300000001, 300000002]
#   attempt:             which upload counts, by the name of its folder
#   confirm: true        release a mark that is held as incomplete
#   ignore: true         leave it out, such as a duplicate
#   comment:             a remark, which needs no reason
format: 1
adjustments:
