"""Runs scripts in one submission's probe, and starts it again whenever student code brings it down."""

import subprocess
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TypeVar

from grader.errors import NoMark
from grader.model.assignment import MAIN
from grader.model.calls import Call, ProbeCall
from grader.model.rubric import Limit
from grader.sandbox.channel import Channel, make_room
from grader.sandbox.hangs import ON_TERMINAL, Hangs
from grader.sandbox.reply import DIED, Reply, parse_reply
from grader.sandbox.sandbox import Runtime, Sandbox
from grader.sandbox.transcript import Transcript
from grader.system import this_system

Script = Sequence[Call]
PerCall = TypeVar("PerCall")
_START_SECONDS = 20.0
BRIEF_SECONDS = 0.2
_MB_PER_BRIEF_SECOND = 4
_BACKLOG_BYTES = 1000
_GLANCE_SECONDS = 0.01
# A busy machine can nearly double the CPU time that a call takes.
_MARGIN = 2
# A call that passes a longer limit than this goes to a person anyway.
_LONGEST_WITH_MARGIN = 15
# Searches grow about eightfold from one size that we try to the next.
_SLOW_SHARE = 1 / 8
_SLOW_SECONDS = 0.4


class OutOfTime(Exception):
    """The submission has used up its total budget."""


@dataclass(eq=False)
class Setup:
    """What the probe must load before it can run a script."""

    name: str
    """A build's directory, then any words for the exercise's own part of the probe."""
    lessons: list[Call] = field(default_factory=list)
    """Calls to make once it is loaded. More may be added at any time."""

    @property
    def calls(self) -> list[Call]:
        return [ProbeCall("load", tuple(self.name.split())), *self.lessons]


def _request(most_bytes: int, script: Script) -> str:
    return f"{most_bytes};" + ";".join([call.request for call in script])


def _by_script(scripts: Sequence[Script], items: list[PerCall]) -> list[list[PerCall]]:
    """Cuts a list with one item per step into one list per script, as far as it goes."""
    groups, start = [], 0
    for script in scripts:
        if start < len(items):
            groups.append(items[start : start + len(script)])
            start += len(script)
    return groups


class Probe:
    def __init__(
        self,
        sandbox: Sandbox,
        runtime: Callable[[int], Runtime],
        folder: Path,
        memory_mb: int,
        budget: float,
        long_running: Collection[str] = (MAIN,),
    ) -> None:
        self.budget = budget
        self.strain = 0.0
        self._sandbox, self._runtime, self._folder, self._memory_mb = sandbox, runtime, folder, memory_mb
        self._channel: Channel | None = None
        self._loaded: Setup | None = None
        self._taught = 0
        self._spent = 0.0
        self._hangs = Hangs(long_running)
        self._mode = "hurried"
        self._was_slow_under: set[Limit] = set()

    def run(
        self, setup: Setup, scripts: Sequence[Script], limit: Limit, brief: float = BRIEF_SECONDS
    ) -> list[list[Reply]]:
        """A reply for each step. The list ends early, at the step that brought the probe down.

        Once anything has hung, a search gets only `brief` seconds.
        """
        results: list[list[Reply]] = []
        retried = -1
        while True:
            rest = scripts[len(results) :]
            steps = list(chain.from_iterable(rest))
            was_hurried = self._mode == "hurried"
            replies = self._exchange(setup, rest, limit, brief, patience=2 if retried == len(results) else 1)
            last, ran = replies[-1], steps[: len(replies)]
            if last.status == "timeout" and self._hangs.filled_memory(setup.name, ran[-1]):
                last = replies[-1] = Reply("memory")  # it was given too little time to fill it again
            last = replies[-1] = self._slow_or_endless(last, limit)
            results += _by_script(rest, replies)
            # Load, or something that an earlier script left behind, can look like either of these.
            doubtful = last.status == "died" or (last.status == "asleep" and not self._hangs.suspects(ran[-1]))
            # These two show at any moment, when the replies to earlier steps may still have been held.
            doubtful |= was_hurried and last.status in ("threads", "memory")
            if not doubtful or retried == len(results) - 1:
                self._hangs.note(setup.name, ran, last)
                return results
            results.pop()
            retried = len(results)

    def run_on_terminal(self, setup: Setup, script: Script, limit: Limit, brief: float) -> Reply:
        """Runs `main`, the last step, as a user would: in a process of its own, printing to a terminal."""
        step = script[-1]
        if self._hangs.foregone(setup.name, step) and (known := self._hangs.foregone(setup.name, ON_TERMINAL)):
            return known
        seconds = min(self._hangs.allowance(step, brief + 0.3), limit.seconds)
        cut = self._with_output_cut(limit, brief)
        reply = self._on_terminal(setup, script, cut, seconds, patience=1)
        if reply.status == "asleep" and not self._hangs:
            reply = self._on_terminal(setup, script, cut, seconds, patience=2)
        reply = self._slow_or_endless(reply, limit)
        self._hangs.note(setup.name, [ON_TERMINAL if self._hangs.suspects(step) else step], reply)
        return reply

    @property
    def has_hung(self) -> bool:
        return bool(self._hangs)

    @property
    def spent(self) -> float:
        return self._spent + (self._channel.child.spent if self._channel else 0)

    def try_hung_calls_again(self) -> None:
        self._hangs.tries_anyway = True

    def start(self) -> Channel:
        self._channel = self._channel or self._start(self._mode, self._memory_mb, subprocess.DEVNULL)
        return self._channel

    def stop(self) -> None:
        if self._channel:
            self._retire(self._channel)
            self._channel, self._loaded = None, None

    def _slow_or_endless(self, reply: Reply, limit: Limit) -> Reply:
        """Once the work has been seen to come to an end slowly, a time-out no longer shows an endless loop."""
        is_slow = reply.status == "timeout" and limit in self._was_slow_under
        return reply._replace(status="slow") if is_slow else reply

    def _with_output_cut(self, limit: Limit, brief: float) -> Limit:
        """So that a second flood ends as soon as a second hang does."""
        if not self._hangs.flooded:
            return limit
        return limit.model_copy(update={"output_mb": min(limit.output_mb, brief * _MB_PER_BRIEF_SECOND)})

    def _retire(self, channel: Channel) -> None:
        self._spent += max(channel.child.spent, 0.1)
        self.strain = max(self.strain, channel.child.strain)
        channel.close()

    def _start(self, mode: str, memory_mb: int, stdout: int) -> Channel:
        self._check_budget()
        make_room(self._sandbox, self.stop)
        runtime = self._runtime(memory_mb)
        runtime.command.extend([mode, str(self._folder)])
        return Channel(self._sandbox, runtime, self._folder, 2 * self.budget + _START_SECONDS, stdout)

    def _check_budget(self, *more: Channel) -> None:
        if self.spent + sum(channel.child.spent for channel in more) > self.budget:
            self.stop()
            raise OutOfTime

    def _load(self, setup: Setup) -> Channel:
        """No student code runs in loading, so a probe that cannot load is our fault."""
        for patience in (1, 10):
            channel = self.start()
            steps = setup.lessons[self._taught :] if self._loaded is setup else setup.calls
            if not steps:
                return channel
            channel.send([_request(0, steps)])
            if all(reply.ok for reply in self._replies(channel, [_START_SECONDS] * len(steps), patience)):
                self._loaded, self._taught = setup, len(setup.lessons)
                return channel
            self.stop()
        raise NoMark("grader-error", "The probe would not start. Run `grader doctor`.")

    def _exchange(
        self, setup: Setup, scripts: Sequence[Script], limit: Limit, brief: float, patience: float
    ) -> list[Reply]:
        seconds = [limit.seconds] * sum(map(len, scripts))
        foregone: list[Reply] = []
        if self._hangs:
            steps = [step for script in scripts for step in script]
            for index, step in enumerate(steps):
                if known := self._hangs.foregone(setup.name, step):
                    scripts, seconds, foregone = _by_script(scripts, steps[:index]), seconds[:index], [known]
                    break
                seconds[index] = min(self._hangs.allowance(step, brief), limit.seconds)
        if not scripts:
            return foregone
        channel = self._load(setup)
        most_bytes = int(self._with_output_cut(limit, brief).output_mb * 1e6)
        channel.send(_request(most_bytes, script) for script in scripts)
        replies = self._replies(channel, seconds, patience, limit)
        if replies[-1].fatal:
            self._mode = "quiet"  # a hurried probe that dies takes its last few replies with it
            self.stop()
            return replies
        return replies + foregone

    def _replies(
        self, channel: Channel, seconds: list[float], patience: float, limit: Limit | None = None
    ) -> list[Reply]:
        """The first call to pass its limit gets a margin. If it ends within that, the machine's load might decide."""
        replies: list[Reply] = []
        is_over_time = False
        channel.child.resume()
        while True:
            lines = channel.receive()
            if lines is None:
                return [*replies, DIED]
            if lines and limit and channel.child.used_by_this_call > max(_SLOW_SECONDS, limit.seconds * _SLOW_SHARE):
                if parse_reply(lines[0]).ok:
                    self._was_slow_under.add(limit)
            if lines and is_over_time and parse_reply(lines[0]).ok:
                return [*replies, Reply("slow")]
            for reply in map(parse_reply, lines[: len(seconds) - len(replies)]):
                replies.append(reply)
                if reply.status != "ok" and reply.fatal:
                    return replies
            if len(replies) == len(seconds):
                return replies
            if lines:
                channel.child.begin_call()
                if len(seconds) - len(replies) > 50:
                    time.sleep(0.001)  # waking for every line would cost more than the calls do
            allowed = seconds[len(replies)]
            breach = channel.child.breach(allowed, patience)
            is_over_time = breach == "timeout" or (is_over_time and not lines)
            has_a_margin = not self._hangs and limit not in self._was_slow_under and allowed <= _LONGEST_WITH_MARGIN
            in_the_margin = breach == "timeout" and has_a_margin and channel.child.used_by_this_call < allowed * _MARGIN
            if breach and not in_the_margin:
                return [*replies, Reply(breach)]
            self._check_budget()

    @contextmanager
    def _terminal(self, limit: Limit) -> Iterator[tuple[Channel, this_system.Terminal]]:
        with closing(this_system.Terminal()) as terminal:
            channel = self._start("terminal", limit.memory_mb, terminal.theirs)
            try:
                yield channel, terminal
            finally:
                self._retire(channel)

    def _on_terminal(self, setup: Setup, script: Script, limit: Limit, seconds: float, patience: float) -> Reply:
        transcript, most_bytes = Transcript(), limit.output_mb * 1e6
        with self._terminal(limit) as (channel, terminal):
            steps = [*setup.calls, *script]
            channel.send([_request(0, [*steps, ProbeCall("quit")])])
            lines: list[bytes] = []
            while (more := channel.receive(0)) is not None:
                lines = [*lines, *more][: len(steps)]
                chunk = terminal.read(_GLANCE_SECONDS)
                transcript.add(chunk)
                if transcript.size > most_bytes:
                    return Reply("flood", printed=transcript.text())
                allowed = seconds if lines else _START_SECONDS
                if breach := channel.child.breach(allowed, patience, held_up=len(chunk) > _BACKLOG_BYTES):
                    return Reply(breach, printed=transcript.text())
                self._check_budget(channel)
            channel.child.kill()
            for chunk in terminal.read_the_rest():
                transcript.add(chunk)
                if transcript.size > most_bytes:
                    return Reply("flood", printed=transcript.text())
        if not lines:
            raise NoMark("grader-error", f"The program could not be started: {transcript.text()[:200]}")
        reply = parse_reply(lines[len(steps) - 1]) if len(lines) >= len(steps) else DIED
        return reply._replace(printed=transcript.text())
