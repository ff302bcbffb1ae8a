"""grader review: opens the desk on a folder that has been graded."""

import gc
import logging
import threading
import time
from pathlib import Path

from werkzeug.serving import make_server

from grader.batch.out_folder import locked
from grader.batch.workers import cores
from grader.classroom.inputs import require_a_run_in
from grader.commands.open_class import open_class
from grader.desk.desk import Desk
from grader.desk.link import LOOPBACK, listen
from grader.desk.server import create_app
from grader.text import printable


def run(folder: Path, port: int) -> int:
    require_a_run_in(folder)
    with locked(folder) as out:
        classroom = open_class(out, {}, cores())
        desk = Desk(classroom)
        classroom.prepare_for_any_ruling()
        gc.freeze()  # the class stays in memory, and searching it for garbage would double the time of an action
        logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its lines would show the token
        listener, token = listen(folder, port)
        with listener:
            port = listener.getsockname()[1]
            server = make_server(LOOPBACK, port, create_app(desk, token), threaded=True, fd=listener.fileno())
            print(f"Open http://{LOOPBACK}:{port}/{token}/index.html", flush=True)
            print(
                f"Rulings are saved in {classroom.rulings_paths[0]} as you make them. Ctrl-C stops the desk.",
                flush=True,
            )
            for notice in desk.notices:
                print(printable(notice), flush=True)
            threading.Thread(target=_follow_edits, args=(desk,), daemon=True).start()
            server.serve_forever()
        desk.in_use.acquire()  # lets an action that is under way finish
    return 130


def _follow_edits(desk: Desk) -> None:
    """Keeps the files to upload in step with rulings that are edited by hand, even if no page is loaded."""
    while True:
        time.sleep(0.5)
        with desk.in_use:
            desk.catch_up()
