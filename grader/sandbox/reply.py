"""What a probe says about one step."""

import json
from typing import Any, NamedTuple

_FROM_PROBE = ("ok", "threw", "absent", "exit", "memory", "flood", "budget")
_PROBE_SURVIVES = ("ok", "threw", "absent", "budget")


class Reply(NamedTuple):
    status: str
    """One of the probe's own words above; a limit that the meter saw broken; or `died`."""
    value: Any = None
    printed: str = ""
    error: str = ""
    frames: str = ""
    """The student's part of the stack, innermost first, as `file:line:method` words."""

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    @property
    def fatal(self) -> bool:
        return self.status not in _PROBE_SURVIVES


DIED = Reply("died")
_COMMON = {b'["ok",true]': Reply("ok", True), b'["ok",false]': Reply("ok", False), b'["ok",null]': Reply("ok")}


def parse_reply(line: bytes) -> Reply:
    """Student code shares the probe's process, so a line that makes no sense counts as its death."""
    if common := _COMMON.get(line):
        return common
    try:
        reply = Reply(*json.loads(line.decode(errors="replace")))
    except (ValueError, TypeError, RecursionError):
        return DIED
    well_formed = all(isinstance(text, str) for text in reply[2:])
    return reply if well_formed and reply.status in _FROM_PROBE else DIED
