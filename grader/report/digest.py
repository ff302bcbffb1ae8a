"""digest.html: what the class misunderstood, on one page for the instructor that names nobody.

The template is given only counts, marks and mistakes, and never a team, so that it has no name to show.
"""

import statistics

from grader.report import overview
from grader.report.mistakes import mistakes_of
from grader.report.pages import render
from grader.report.standing import Standing

DIGEST = "digest.html"
_MOST_IN_FULL = 12


def digest_page(standing: Standing) -> str:
    with_a_record = [marked for marked in standing.teams if marked.record]
    graded = [marked for marked in with_a_record if marked.graded_whole]
    common = overview.commonest_mistakes([mistakes_of(marked) for marked in graded])
    wrong = [each for each in common if each.mistake.is_in_what_was_written]
    not_written = [each for each in common if not each.mistake.is_in_what_was_written]
    marks = overview.released_marks(standing.teams)
    assignment = standing.assignment
    who = "team" if assignment.team_size > 1 else "student"
    median = mean = None
    if marks:
        median = statistics.median(marks)
        mean = statistics.mean(marks)
    return render(
        DIGEST,
        course=assignment.course,
        title=assignment.title,
        full_marks=assignment.full_marks,
        who=who,
        graded=len(graded),
        not_graded=len(standing.teams) - len(graded),
        commonest=wrong[:_MOST_IN_FULL],
        rarer=wrong[_MOST_IN_FULL:],
        not_written=not_written,
        released=len(marks),
        not_released=len(standing.teams) - len(marks),
        median=median,
        mean=mean,
        spread=overview.spread(standing.teams, assignment),
    )
