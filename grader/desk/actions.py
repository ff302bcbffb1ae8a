"""What the desk does with each form.

Most forms make an edit of the rulings, and are sent twice. The first time, the answer is a preview. The second time,
the form also carries that preview's digest, and is saved.
"""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from flask import redirect
from werkzeug.wrappers import Response

from grader.classroom.publications import news_in
from grader.desk import by_hand, forms, line_forms
from grader.desk.desk import Desk
from grader.desk.edits import Refusal, RulingsEdit, short_hash
from grader.desk.forms import Form, required, typed
from grader.desk.markers import Shares, as_known
from grader.desk.pages import View, with_the_bar
from grader.report.pages import render

Action = Callable[[Form, View], Response | str]


def _edit_the_rulings(edit_in: Callable[[Form, Desk], RulingsEdit], form: Form, view: View) -> Response | str:
    """Previews or saves the edit that `edit_in` finds in the form."""
    desk = view.desk
    desk.grade_for(desk.entries.still_to_do(edit_in(form, desk)))
    # Other markers were let in while any mended work was graded, and may have saved something. So read the form again.
    edit = desk.entries.still_to_do(edit_in(form, desk))
    if not edit.add and not edit.remove:
        return _back_to_the_page(view)
    preview = desk.preview(edit)
    was_shown = form.get("shown") == preview.digest
    if view.marker and (was_shown or preview.is_only_words):
        desk.save(preview)
        return _back_to_the_page(view)
    has_changed = "shown" in form and not was_shown
    page = render("desk_preview.html", desk=view, sent=form, preview=preview, has_changed=has_changed)
    return with_the_bar(page, view, is_a_preview=True)


def _back_to_the_page(view: View) -> Response:
    return redirect(view.root + quote(view.here, safe="/#"), 303)


def _sign_in(form: Form, view: View) -> Response:
    """The server remembers the name in `by` from any form, so there is nothing more to do."""
    required(form, "by", "Type your name.")
    return _back_to_the_page(view)


def _share_evenly(form: Form, view: View) -> Response:
    """A team that is done stays with its marker, and the rest are dealt out again."""
    desk = view.desk
    names: list[str] = []
    for name in typed(form, "markers").replace(";", ",").split(","):
        name = as_known(name.strip(), names + view.marker_names)
        if name and name not in names:
            names.append(name)
    shares = Shares(markers=names)
    for marked in desk.standing.teams:
        if desk.is_done(marked) and view.marker_of(marked) in names:
            shares.of_team[marked.team.id] = view.marker_of(marked)
    desk.share_out(shares)
    return _back_to_the_page(view)


def _share_by_section(form: Form, view: View) -> Response:
    shares = Shares()
    for section in view.sections:
        name = required(form, f"section {section}", "Say who marks this section.")
        name = as_known(name, shares.markers + view.marker_names)
        shares.of_section[section] = name
        if name not in shares.markers:
            shares.markers.append(name)
    view.desk.share_out(shares)
    return _back_to_the_page(view)


def _record_publication(form: Form, view: View) -> Response | str:
    desk = view.desk
    if _is_already_done(form, desk):
        return _back_to_the_page(view)
    changes = news_in(desk.publication(), desk.classroom.memory)
    digest = short_hash([(change.student, change.after) for change in changes])
    if form.get("shown") != digest:
        page = render("desk_publication.html", desk=view, sent=form, changes=changes, digest=digest)
        return with_the_bar(page, view, is_a_preview=True)
    desk.record_publication()
    return _back_to_the_page(view)


def _undo_publication(form: Form, view: View) -> Response:
    if not _is_already_done(form, view.desk):
        view.desk.undo_publication()
    return _back_to_the_page(view)


def _is_already_done(form: Form, desk: Desk) -> bool:
    """Whether this form to record or undo a publication was sent before. A colleague's change is refused.

    The form says how many publications its page showed, and how many there will be once it is saved.
    """
    count = str(len(desk.classroom.memory.publications))
    if count == form.get("publications"):
        return False
    if count == form.get("publications_after"):
        return True
    raise Refusal("Somebody has just changed the record of what was published. Load the page again to see it.")


# By the address that the form is posted to.
ACTIONS: dict[str, Action] = {
    "offer": partial(_edit_the_rulings, forms.from_an_offer),
    "any-ruling": partial(_edit_the_rulings, forms.from_the_general_form),
    "by-hand": partial(_edit_the_rulings, by_hand.from_marks_by_hand),
    "comment": partial(_edit_the_rulings, line_forms.from_a_comment),
    "price": partial(_edit_the_rulings, line_forms.from_a_price),
    "mend": partial(_edit_the_rulings, line_forms.from_a_mend),
    "sign-in": _sign_in,
    "share-evenly": _share_evenly,
    "share-by-section": _share_by_section,
    "published": _record_publication,
    "undo-published": _undo_publication,
}
