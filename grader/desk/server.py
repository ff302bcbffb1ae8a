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


def create_app(desk: Desk, token: str) -> Flask:
    """The token is the first part of every path, so that the pages' own relative links carry it."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=4 << 20, MAX_FORM_MEMORY_SIZE=4 << 20)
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

    def previewed(edit: RulingsEdit) -> AnyResponse | str:
        preview, view = desk.preview(edit), View(desk, root, _way_back())
        only_remarks = not edit.remove and all({"comment", "note", "checked"} & entry.keys() for entry in edit.add)
        if only_remarks and not preview.changes and not preview.new_doubts:
            return saved(edit)
        return with_the_bar(render("desk_preview.html", desk=view, edit=edit, preview=preview), view)

    def saved(edit: RulingsEdit) -> AnyResponse:
        desk.save(edit)
        desk.notices.append("Saved. The files to upload are up to date.")
        return redirect(root + quote(_way_back(), safe="/#"), 303)

    def publication_previewed() -> str:
        view, changes = View(desk, root, _way_back()), news_in(desk.publication(), desk.classroom.memory)
        return with_the_bar(render("desk_publication.html", desk=view, changes=changes), view)

    def back_to_upload(act: Callable[[], None]) -> AnyResponse:
        act()
        return redirect(f"{root}index.html#upload", 303)

    actions: dict[str, Callable[[], AnyResponse | str]] = {
        "preview": lambda: previewed(forms.from_an_offer(request.form)),
        "preview-any": lambda: previewed(forms.from_the_general_form(request.form)),
        "comment": lambda: previewed(forms.from_a_comment(request.form, desk)),
        "save": lambda: saved(forms.from_an_offer(request.form)),
        "preview-published": publication_previewed,
        "published": lambda: back_to_upload(desk.record_publication),
        "undo-published": lambda: back_to_upload(desk.undo_publication),
    }

    @app.post(f"{root}<action>")
    def act(action: str) -> AnyResponse | str:
        if action not in actions:
            abort(404)
        if desk.problem:
            raise UserError("Nothing can be saved until that is mended.")
        if request.form.get("version") != desk.version:
            raise UserError("The rulings have changed since that page was shown, so nothing was saved. Try again.")
        return actions[action]()

    return app


def _refuse_strangers(token: str) -> None:
    """Another site can make a browser send a request here, but not with our Host, our Origin and the token."""
    hosts = [f"{name}:{request.environ['SERVER_PORT']}" for name in ("127.0.0.1", "localhost")]
    host = request.headers.get("Host")
    if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        abort(403, "The desk answers only its own pages, on this machine.")
    if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
        abort(403, "Open the whole link that `grader review` printed.")


def _way_back() -> str:
    back = request.form.get("back", "")
    return back if re.fullmatch(r"(?:reports/|source/)?[^/\\]+\.html(?:#[\w-]*)?", back) else "index.html"


def _page(view: View) -> AnyResponse | str:
    desk, name = view.desk, view.here
    if name == "index.html":
        return with_the_bar(desk.classroom.publisher.class_page(desk.standing, view), view)
    out = desk.classroom.out
    data = out.read(name) if out.owns(name) else None
    if data is None and name.startswith(("reports/", "source/")):  # a ruling has just left this team out
        return redirect(f"{view.root}index.html", 303)
    if data is None:
        abort(404)
    if not name.endswith(".html") or name.startswith("to-send/"):
        return Response(data, mimetype=_DOWNLOADS.get(name[name.rindex(".") :], "text/html"))
    for marked in desk.standing.teams:
        submission = marked.team.counted.submission
        if name == source_name(marked.team.id) and submission:
            data = source_page(marked.team.id, submission, marked.rulings).encode()
        elif name != tables.report_name(marked.team):
            continue
        desk.note_as_read(marked)
        return with_the_bar(data.decode(), view, marked)
    return with_the_bar(data.decode(), view)
