"""The desk's web server. Only the person who holds its link, on this machine, can use it."""

import re
import secrets
from collections.abc import Callable
from urllib.parse import quote

from flask import Flask, Response, abort, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from grader.classroom.publications import news_in
from grader.desk import forms
from grader.desk.desk import Desk, RulingsEdit
from grader.desk.pages import View, with_the_bar
from grader.errors import UserError
from grader.mark.marks import MarkedTeam
from grader.report import tables
from grader.report.code_pages import source_name
from grader.report.pages import render, source_page
from grader.words.wording import worded

_HEADERS = {
    "Content-Security-Policy": "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_DOWNLOADS = {".csv": "text/csv", ".zip": "application/zip", ".json": "application/json"}
_MOST_BYTES_IN_A_FORM = 4 * 1024 * 1024
# Matches "index.html#upload" and "reports/team-7.html", and nothing that leads away from the desk.
_OUR_PAGE = re.compile(r"(?:reports/|source/)?[^/\\]+\.html(?:#[\w-]*)?")
_REMARKS = frozenset({"comment", "note", "checked"})


def create_app(desk: Desk, token: str) -> Flask:
    """The token is the first part of every path, so that the pages' own relative links carry it."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=_MOST_BYTES_IN_A_FORM, MAX_FORM_MEMORY_SIZE=_MOST_BYTES_IN_A_FORM)
    root = f"/{token}/"

    @app.before_request
    def admit() -> None:
        _refuse_strangers(token)
        g.has_the_lock = desk.in_use.acquire()
        desk.catch_up()

    @app.teardown_request
    def release(_: BaseException | None) -> None:
        if g.pop("has_the_lock", False):
            desk.in_use.release()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(UserError)
    def explain(error: UserError) -> tuple[str, int]:
        view = View(desk, root, _way_back())
        return with_the_bar(render("desk_refusal.html", desk=view, why=worded(error.message)), view), 400

    @app.get(root)
    @app.get(f"{root}<path:name>")
    def page(name: str = "index.html") -> AnyResponse | str:
        return _page(View(desk, root, name))

    @app.post(f"{root}<action>")
    def act(action: str) -> AnyResponse | str:
        if action not in _ACTIONS:
            abort(404)
        _refuse_if_out_of_date(desk)
        return _ACTIONS[action](View(desk, root, _way_back()))

    return app


def _refuse_strangers(token: str) -> None:
    """Another site can make a browser send a request here, but not with our Host, our Origin and the token."""
    hosts = [f"{name}:{request.environ['SERVER_PORT']}" for name in ("127.0.0.1", "localhost")]
    host = request.headers.get("Host")
    our_origin = f"http://{host}"
    if host not in hosts or request.headers.get("Origin", our_origin) != our_origin:
        abort(403, "The desk answers only its own pages, on this machine.")
    token_given = request.path.split("/")[1]
    if not secrets.compare_digest(token_given.encode(), token.encode()):
        abort(403, "Open the whole link that `grader review` printed.")


def _refuse_if_out_of_date(desk: Desk) -> None:
    if desk.problem:
        raise UserError("Nothing can be saved until that is mended.")
    if request.form.get("version") != desk.version:
        raise UserError("The rulings have changed since that page was shown, so nothing was saved. Try again.")


def _way_back() -> str:
    """The page that the form was on."""
    back = request.form.get("back", "")
    if _OUR_PAGE.fullmatch(back):
        return back
    return "index.html"


def _page(view: View) -> AnyResponse | str:
    desk = view.desk
    name = view.here
    if name == "index.html":
        return with_the_bar(desk.classroom.publisher.class_page(desk.standing, view), view)
    out = desk.classroom.out
    data = out.read(name) if out.owns(name) else None
    if data is None:
        if name.startswith(("reports/", "source/")):  # a ruling has just left this team out
            return redirect(f"{view.root}index.html", 303)
        abort(404)
    if not name.endswith(".html") or name.startswith("to-send/"):
        suffix = name[name.rindex(".") :]
        return Response(data, mimetype=_DOWNLOADS.get(suffix, "text/html"))
    for marked in desk.standing.teams:
        submission = marked.team.counted.submission
        if name == source_name(marked.team.id) and submission:
            return _team_page(source_page(marked.team.id, submission, marked.rulings).encode(), view, marked)
        if name == tables.report_name(marked.team):
            return _team_page(data, view, marked)
    return with_the_bar(data.decode(), view)


def _team_page(page: bytes, view: View, marked: MarkedTeam) -> str:
    view.desk.note_as_read(marked)
    return with_the_bar(page.decode(), view, marked)


def _preview(edit: RulingsEdit, view: View) -> AnyResponse | str:
    """Shows what the edit would do. A remark that changes no mark and raises no doubt is saved at once."""
    preview = view.desk.preview(edit)
    if _only_adds_remarks(edit) and not preview.changes and not preview.new_doubts:
        return _save(edit, view)
    return with_the_bar(render("desk_preview.html", desk=view, edit=edit, preview=preview), view)


def _only_adds_remarks(edit: RulingsEdit) -> bool:
    if edit.remove:
        return False
    return all(_REMARKS.intersection(entry) for entry in edit.add)


def _save(edit: RulingsEdit, view: View) -> AnyResponse:
    view.desk.save(edit)
    view.desk.notices.append("Saved. The files to upload are up to date.")
    return redirect(view.root + quote(view.here, safe="/#"), 303)


def _preview_publication(view: View) -> str:
    changes = news_in(view.desk.publication(), view.desk.classroom.memory)
    return with_the_bar(render("desk_publication.html", desk=view, changes=changes), view)


def _record_publication(view: View) -> AnyResponse:
    view.desk.record_publication()
    return redirect(f"{view.root}index.html#upload", 303)


def _undo_publication(view: View) -> AnyResponse:
    view.desk.undo_publication()
    return redirect(f"{view.root}index.html#upload", 303)


# What to do with a form, by the address that it is posted to.
_ACTIONS: dict[str, Callable[[View], AnyResponse | str]] = {
    "preview": lambda view: _preview(forms.from_an_offer(request.form), view),
    "preview-any": lambda view: _preview(forms.from_the_general_form(request.form), view),
    "comment": lambda view: _preview(forms.from_a_comment(request.form, view.desk), view),
    "save": lambda view: _save(forms.from_an_offer(request.form), view),
    "preview-published": _preview_publication,
    "published": _record_publication,
    "undo-published": _undo_publication,
}
