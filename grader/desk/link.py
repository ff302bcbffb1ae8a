"""Chooses the port and the token of the desk's link.

A folder keeps its link from one start to the next, so that the markers' open pages go on working after a restart.
"""

import secrets
import socket
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from grader.desk.edits import short_hash
from grader.errors import UserError

LOOPBACK = "127.0.0.1"


def listen(folder: Path, port: int) -> tuple[socket.socket, str]:
    """The listening socket, and the token. A `port` of 0 means the last one, or else any that is free."""
    # Not in the folder itself, which may be handed on or be readable by others.
    file = user_cache_path("lightsout-grader", appauthor=False) / "desks" / short_hash(folder.resolve())
    with suppress(OSError, ValueError):  # there was no last link, or another program has its port
        last_port, token = file.read_text().split()
        if port in (0, int(last_port)):
            return socket.create_server((LOOPBACK, int(last_port))), token
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise UserError(f"Cannot listen on port {port}: {error.strerror}. Leave out --port.") from error
    token = secrets.token_urlsafe(24)
    with suppress(OSError):  # then the next start has a new link
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(f"{listener.getsockname()[1]} {token}")
    return listener, token
