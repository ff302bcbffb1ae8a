"""What a probe says about one step."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

_FROM_PROBE = ("ok", "threw", "absent", "broken", "exit", "memory", "flood", "budget")
_PROBE_SURVIVES = ("ok", "threw", "absent", "broken", "budget")


class Frame(NamedTuple):
    file: str
    line: int
    function: str


class Reply(NamedTuple):
    status: str
    """One of the probe's own words above; a limit that the meter saw broken; or `died`."""
    value: Any = None
    printed: str = ""
    error: str = ""
    frames: str = ""
    """The student's part of the stack, innermost first, as `file:line:method` words."""
    error_types: str = ""
    """The exception's class, and each that it extends."""

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    @property
    def fatal(self) -> bool:
        """The probe must be started again after this."""
        return self.status not in _PROBE_SURVIVES

    @property
    def ran_away(self) -> bool:
        """It had to be stopped, or it brought the probe down."""
        return self.fatal or self.status == "budget"

    @property
    def broke_a_limit(self) -> bool:
        """It passed a limit on time, memory or output. Another try would cost as much again."""
        return self.status in ("timeout", "slow", "asleep", "memory", "flood")

    @property
    def answer(self) -> Any:
        """The value, where true or false is asked for. Python's None serves as false, as it does in an `if`."""
        if self.value == "None":
            return False
        return self.value

    @property
    def fields(self) -> dict[str, str]:
        """The value of a `fields` or a `statics` step, by name."""
        if not isinstance(self.value, list):
            return {}
        fields = {}
        for entry in self.value:
            name, _, value = str(entry).partition("=")
            fields[name] = value
        return fields

    @property
    def stack(self) -> list[Frame]:
        """Innermost first."""
        stack = []
        for word in self.frames.split():
            file, _, rest = word.partition(":")
            line, _, rest = rest.partition(":")
            function = rest.partition(":")[0]
            if line.isdecimal():
                stack.append(Frame(file, int(line), function))
        return stack


DIED = Reply("died")
_SHORT = 500


def parse_reply(line: bytes) -> Reply:
    """Most lines are short, and the same for every team, so the short ones are cached."""
    if len(line) < _SHORT:
        return _parse_short(line)
    return _parse(line)


def _parse(line: bytes) -> Reply:
    """Student code shares the probe's process, so a line that makes no sense counts as its death."""
    try:
        reply = Reply(*json.loads(line.decode(errors="replace")))
    except (ValueError, TypeError, RecursionError):
        return DIED
    well_formed = all(isinstance(text, str) for text in reply[2:])
    if not well_formed or reply.status not in _FROM_PROBE:
        return DIED
    if reply.printed:
        return reply._replace(printed=reply.printed.replace("\r\n", "\n"))
    return reply


_parse_short = lru_cache(maxsize=8192)(_parse)
