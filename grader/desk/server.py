"""The desk's web server. Only those who hold its link, on this machine, can use it."""

import re
import secrets
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from flask import Flask, Response, abort, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from grader.desk.actions import ACTIONS
from grader.desk.desk import Desk
from grader.desk.edits import Refusal
from grader.desk.forms import typed
from grader.desk.markers import as_known, everyone
from grader.desk.pages import View, source_at_the_desk, with_the_bar
from grader.errors import UserError
from grader.report import tables
from grader.report.code_pages import pair_names, source_name
from grader.report.pages import render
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
_OUR_PAGE = re.compile(r"(?:reports/|source/|similar/)?[^/\\]+\.html(?:#[\w-]*)?")
_LONGEST_NAME = 60
_SECONDS_TO_REMEMBER_A_NAME = 200 * 24 * 60 * 60
# These leave the desk, so they are served as they are on the disk.
_WITHOUT_THE_BAR = ("to-send/", "referred/", "digest.html")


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
        if g.get("author"):
            age = _SECONDS_TO_REMEMBER_A_NAME
            response.set_cookie("marker", quote(g.author), age, path=root, httponly=True, samesite="Lax")
        return response

    @app.errorhandler(UserError)
    def explain(error: UserError) -> tuple[str, int]:
        view = View(desk, root, _way_back(), g.get("author", ""))
        field = error.field if isinstance(error, Refusal) else ""
        return render("desk_refusal.html", desk=view, why=worded(error.message), field=field), 400

    @app.get(root)
    @app.get(f"{root}<path:name>")
    def page(name: str = "index.html") -> AnyResponse | str:
        marker = _as_the_desk_knows_it(unquote(request.cookies.get("marker", "")), desk)
        return _page(View(desk, root, name, marker))

    @app.post(f"{root}<action>")
    def act(action: str) -> AnyResponse | str:
        if action not in ACTIONS:
            abort(404)
        # The author is the name that the form's page showed. Another tab may have changed the cookie since.
        g.author = _as_the_desk_knows_it(typed(request.form, "by"), desk)
        _refuse_if_out_of_date(desk)
        form = request.form.to_dict() | {"by": g.author}
        return ACTIONS[action](form, View(desk, root, _way_back(), g.author))

    return app


def _as_the_desk_knows_it(name: str, desk: Desk) -> str:
    return as_known(name[:_LONGEST_NAME], everyone(desk.shares, desk.standing))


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
        raise Refusal(f"{desk.problem} Nothing can be saved until that is mended.")
    if request.form.get("uploads") != desk.uploads_digest:
        raise Refusal("New work has come in since this page was shown. Load it again: what you typed will be kept.")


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
        if name.startswith(("reports/", "source/", "similar/")):  # a ruling has just left this team out
            return redirect(f"{view.root}index.html", 303)
        abort(404)
    if not name.endswith(".html") or name.startswith(_WITHOUT_THE_BAR):
        return Response(data, mimetype=_DOWNLOADS.get(PurePosixPath(name).suffix, "text/html"))
    for marked in desk.standing.teams:
        if name == source_name(marked.team.id):
            desk.note_as_read(marked)
            return with_the_bar(source_at_the_desk(marked, view), view, marked)
        if name == tables.report_name(marked.team):
            desk.note_as_read(marked)
            return with_the_bar(data.decode(), view, marked)
    pairs = desk.classroom.publisher.pairs
    pair = dict(zip(pair_names(pairs), pairs, strict=True)).get(name)
    return with_the_bar(data.decode(), view, pair=pair)
