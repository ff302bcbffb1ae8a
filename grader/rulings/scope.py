"""Works out what a ruling was made on, and whether that has changed since."""

from grader.rulings.known import Known, Scope
from grader.rulings.ruling import Ruling

# These are in doubt once other work counts. An `attempt` or a `due` is not, since it is meant to change what counts.
_ABOUT_THE_WORK = ("mark", "forgive", "confirm", "excused", "checked", "add_marks", "deduct_marks", "deduct_percent")


def scope_of(ruling: Ruling, now: Scope, known: Known) -> Scope:
    """The students and the work that the ruling was made on.

    A ruling that no run has met was made on what the last class page showed, so not on an upload that came since.
    """
    if ruling.kept == now.fingerprint:
        return now
    if ruling.key in known.scopes:
        return known.scopes[ruling.key]
    uploads = now.uploads
    work = now.work
    shown = [key for key in now.uploads if key in known.shown]
    if shown != now.uploads and ruling.plain_name in known.work_of:
        uploads = shown
        work = known.work_of[ruling.plain_name]
    if ruling.work:
        work = ruling.work
    elif known.work_of.get(ruling.key):
        # The first release to have a memory kept only the work of each ruling, which the upgrade puts under its key.
        work = known.work_of[ruling.key]
    return now.model_copy(update={"uploads": uploads, "work": work})


def what_changed(ruling: Ruling, then: Scope, now: Scope) -> str:
    """Why the ruling may no longer be meant. Empty if nothing has changed."""
    if not set(now.uploads).issubset(then.uploads):
        return "New work has come in"
    is_about_the_work = ruling.action in _ABOUT_THE_WORK or ruling.file or ruling.cost
    if is_about_the_work and then.work != now.work:
        return "The work that counts has changed"
    has_a_newcomer = then.students and not set(now.students).issubset(then.students)
    if has_a_newcomer and ruling.is_shown_to_the_team and ruling.action != "students":
        return "The team has a new member, who would read it,"
    return ""
