"""Runs scripts in one submission's probe, and starts it again whenever student code brings it down.

The probe is a small program in the sandbox. It is sent scripts, which are lists of calls to make on the student's
code, and it replies to each call (a step) in turn. It runs in one of three modes:

- "hurried", at first. It may hold replies back and send several together, which is quicker.
- "quiet", once it has been brought down. It sends each reply at once, so we know which step was to blame.
- "terminal", in a process of its own, to run `main` as a user would.
"""

import subprocess
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.errors import NoMark
from grader.model.assignment import MAIN
from grader.model.calls import Call, ProbeCall
from grader.model.rubric import Limit
from grader.sandbox.channel import Channel, make_room
from grader.sandbox.child import Child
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
# A program that printed this much since our last glance at its terminal may be waiting for us to read it.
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


class _Schedule(NamedTuple):
    """What to send to the probe."""

    scripts: Sequence[Script]
    seconds: list[float]
    """The time limit of each step."""
    foregone: Reply | None = None
    """If the scripts were cut short before a call that is known to hang, the reply to assume for that call."""


def _request(most_bytes: int, script: Script) -> str:
    """The line that asks the probe to run a script. `most_bytes` is how much a step may print."""
    return f"{most_bytes};" + ";".join([call.request for call in script])


def _by_script(scripts: Sequence[Script], items: list[PerCall]) -> list[list[PerCall]]:
    """Cuts a list with one item per step into one list per script, as far as it goes."""
    groups = []
    start = 0
    for script in scripts:
        if start < len(items):
            groups.append(items[start : start + len(script)])
            start += len(script)
    return groups


class Probe:
    """`budget` is the seconds that the whole submission may use. Past that, any method may raise OutOfTime."""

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
        self._sandbox = sandbox
        self._runtime = runtime
        self._folder = folder
        self._memory_mb = memory_mb
        self._channel: Channel | None = None
        self._loaded: Setup | None = None
        self._lessons_sent = 0
        self._spent_by_retired = 0.0
        self._hangs = Hangs(long_running)
        self._mode = "hurried"
        self._was_slow_under: set[Limit] = set()

    def run(
        self, setup: Setup, scripts: Sequence[Script], limit: Limit, brief: float = BRIEF_SECONDS
    ) -> list[list[Reply]]:
        """For each script, a reply to each step. The lists end early, at the step that brought the probe down.

        Once anything has hung, a search gets only `brief` seconds.
        """
        results: list[list[Reply]] = []
        retried: int | None = None  # the index of the script that was last given a second try
        while True:
            remaining = scripts[len(results) :]
            was_hurried = self._mode == "hurried"
            patience = 2 if retried == len(results) else 1
            replies = self._exchange(setup, remaining, limit, brief, patience)
            ran = list(chain.from_iterable(remaining))[: len(replies)]
            last = replies[-1]
            if last.status == "timeout" and self._hangs.filled_memory(setup.name, ran[-1]):
                last = Reply("memory")  # it was given too little time to fill it again
            last = self._slow_or_endless(last, limit)
            replies[-1] = last
            results += _by_script(remaining, replies)
            last_script = len(results) - 1
            if retried == last_script or not self._is_doubtful(last, ran[-1], was_hurried):
                self._hangs.note(setup.name, ran, last)
                return results
            results.pop()
            retried = last_script

    def _is_doubtful(self, reply: Reply, step: Call, was_hurried: bool) -> bool:
        """Might this failure not be the step's own fault? If so, its script gets a second try."""
        # A busy machine, or something that an earlier script left behind, can look like either of these.
        if reply.status == "died":
            return True
        if reply.status == "asleep":
            return not self._hangs.suspects(step)
        # These two show at any moment, when the replies to earlier steps may still have been held.
        return was_hurried and reply.status in ("threads", "memory")

    def run_on_terminal(self, setup: Setup, script: Script, limit: Limit, brief: float) -> Reply:
        """Runs `main`, the last step, as a user would: in a process of its own, printing to a terminal."""
        step = script[-1]
        if self._hangs.foregone(setup.name, step):
            known = self._hangs.foregone(setup.name, ON_TERMINAL)
            if known:
                return known
        seconds = min(self._hangs.allowance(step, brief + 0.3), limit.seconds)
        cut = self._with_output_cut(limit, brief)
        reply = self._on_terminal(setup, script, cut, seconds, patience=1)
        if reply.status == "asleep" and not self._hangs:
            reply = self._on_terminal(setup, script, cut, seconds, patience=2)
        reply = self._slow_or_endless(reply, limit)
        noted_as = ON_TERMINAL if self._hangs.suspects(step) else step
        self._hangs.note(setup.name, [noted_as], reply)
        return reply

    @property
    def has_hung(self) -> bool:
        return bool(self._hangs)

    @property
    def spent(self) -> float:
        if self._channel is None:
            return self._spent_by_retired
        return self._spent_by_retired + self._channel.child.spent

    def try_hung_calls_again(self) -> None:
        self._hangs.tries_anyway = True

    def start(self) -> Channel:
        if self._channel is None:
            self._channel = self._start(self._mode, self._memory_mb, subprocess.DEVNULL)
        return self._channel

    def stop(self) -> None:
        if self._channel:
            self._retire(self._channel)
            self._channel = None
            self._loaded = None

    def _slow_or_endless(self, reply: Reply, limit: Limit) -> Reply:
        """Once the work has been seen to come to an end slowly, a time-out no longer shows an endless loop."""
        if reply.status == "timeout" and limit in self._was_slow_under:
            return reply._replace(status="slow")
        return reply

    def _with_output_cut(self, limit: Limit, brief: float) -> Limit:
        """Lowers the limit on output after a flood, so that a second flood ends as soon as a second hang does."""
        if not self._hangs.flooded:
            return limit
        return limit.model_copy(update={"output_mb": min(limit.output_mb, brief * _MB_PER_BRIEF_SECOND)})

    def _retire(self, channel: Channel) -> None:
        self._spent_by_retired += max(channel.child.spent, 0.1)
        self.strain = max(self.strain, channel.child.strain)
        channel.close()

    def _start(self, mode: str, memory_mb: int, stdout: int) -> Channel:
        self._check_budget()
        make_room(self._sandbox, self.stop)
        runtime = self._runtime(memory_mb)
        runtime.command.extend([mode, str(self._folder)])
        return Channel(self._sandbox, runtime, self._folder, 2 * self.budget + _START_SECONDS, stdout)

    def _check_budget(self, on_terminal: Channel | None = None) -> None:
        spent = self.spent
        if on_terminal:
            spent += on_terminal.child.spent
        if spent > self.budget:
            self.stop()
            raise OutOfTime

    def _load(self, setup: Setup) -> Channel:
        """A running probe with this setup loaded. No student code runs in loading, so a failure is our fault."""
        for patience in (1, 10):
            channel = self.start()
            if self._loaded is setup:
                steps = setup.lessons[self._lessons_sent :]
            else:
                steps = setup.calls
            if not steps:
                return channel
            channel.send([_request(0, steps)])
            replies = self._replies(channel, [_START_SECONDS] * len(steps), patience)
            if all(reply.ok for reply in replies):
                self._loaded = setup
                self._lessons_sent = len(setup.lessons)
                return channel
            self.stop()
        raise NoMark("grader-error", "The probe would not start. Run `grader doctor`.")

    def _exchange(
        self, setup: Setup, scripts: Sequence[Script], limit: Limit, brief: float, patience: float
    ) -> list[Reply]:
        """Sends the scripts once, and returns the replies to their steps in one list."""
        schedule = self._schedule(setup, scripts, limit, brief)
        replies = []
        if schedule.scripts:
            channel = self._load(setup)
            most_bytes = int(self._with_output_cut(limit, brief).output_mb * 1e6)
            channel.send(_request(most_bytes, script) for script in schedule.scripts)
            replies = self._replies(channel, schedule.seconds, patience, limit)
            if replies[-1].fatal:
                self._mode = "quiet"  # a hurried probe that dies takes its last few replies with it
                self.stop()
                return replies
        if schedule.foregone:
            replies.append(schedule.foregone)
        return replies

    def _schedule(self, setup: Setup, scripts: Sequence[Script], limit: Limit, brief: float) -> _Schedule:
        """Gives less time to each call that may hang again, and stops before the first that is sure to."""
        if not self._hangs:
            step_count = sum(map(len, scripts))
            return _Schedule(scripts, [limit.seconds] * step_count)
        steps = list(chain.from_iterable(scripts))
        seconds: list[float] = []
        for index, step in enumerate(steps):
            known = self._hangs.foregone(setup.name, step)
            if known:
                return _Schedule(_by_script(scripts, steps[:index]), seconds, known)
            seconds.append(min(self._hangs.allowance(step, brief), limit.seconds))
        return _Schedule(scripts, seconds)

    def _replies(
        self, channel: Channel, seconds: list[float], patience: float, limit: Limit | None = None
    ) -> list[Reply]:
        """Waits for the reply to each step, and watches the limits meanwhile. `seconds` has each step's time limit.

        The first call to pass its limit may run on for a margin. If it ends within that, it is "slow": on a less
        busy machine it might have been in time.
        """
        replies: list[Reply] = []
        is_over_time = False
        channel.child.resume()
        while True:
            lines = channel.receive()
            if lines is None:
                return [*replies, DIED]
            if lines:
                self._note_if_slow(lines[0], channel.child, limit)
                if is_over_time and parse_reply(lines[0]).ok:
                    return [*replies, Reply("slow")]
                is_over_time = False
            for reply in map(parse_reply, lines[: len(seconds) - len(replies)]):
                replies.append(reply)
                if reply.status != "ok" and reply.fatal:  # the first test is only for speed
                    return replies
            if len(replies) == len(seconds):
                return replies
            if lines:
                channel.child.begin_call()
                if len(seconds) - len(replies) > 50:
                    time.sleep(0.001)  # waking for every line would cost more than the calls do
            allowed = seconds[len(replies)]
            breach = channel.child.breach(allowed, patience)
            if breach == "timeout" and self._is_in_the_margin(channel.child, allowed, limit):
                is_over_time = True
            elif breach:
                return [*replies, Reply(breach)]
            self._check_budget()

    def _note_if_slow(self, line: bytes, child: Child, limit: Limit | None) -> None:
        """Remembers if the call that this line replies to came to an end, but used much of its time."""
        if limit is None:
            return
        slow_seconds = max(_SLOW_SECONDS, limit.seconds * _SLOW_SHARE)
        if child.used_by_this_call > slow_seconds and parse_reply(line).ok:
            self._was_slow_under.add(limit)

    def _is_in_the_margin(self, child: Child, allowed: float, limit: Limit | None) -> bool:
        """May a call that has used up its `allowed` seconds run on? Not if the code has hung or been slow before."""
        if self._hangs or limit in self._was_slow_under:
            return False
        return allowed <= _LONGEST_WITH_MARGIN and child.used_by_this_call < allowed * _MARGIN

    @contextmanager
    def _terminal(self, limit: Limit) -> Iterator[tuple[Channel, this_system.Terminal]]:
        with closing(this_system.Terminal()) as terminal:
            channel = self._start("terminal", limit.memory_mb, terminal.theirs)
            try:
                yield channel, terminal
            finally:
                self._retire(channel)

    def _on_terminal(self, setup: Setup, script: Script, limit: Limit, seconds: float, patience: float) -> Reply:
        """One run in a new process. The reply is that to the last step, with all that the terminal showed."""
        transcript = Transcript()
        most_bytes = limit.output_mb * 1e6
        steps = [*setup.calls, *script]
        lines: list[bytes] = []
        with self._terminal(limit) as (channel, terminal):
            channel.send([_request(0, [*steps, ProbeCall("quit")])])
            while True:
                new_lines = channel.receive(0)
                if new_lines is None:
                    break
                lines += new_lines[: len(steps) - len(lines)]
                chunk = terminal.read(_GLANCE_SECONDS)
                transcript.add(chunk)
                if transcript.size > most_bytes:
                    return Reply("flood", printed=transcript.text())
                allowed = seconds if lines else _START_SECONDS
                breach = channel.child.breach(allowed, patience, held_up=len(chunk) > _BACKLOG_BYTES)
                if breach:
                    return Reply(breach, printed=transcript.text())
                self._check_budget(channel)
            channel.child.kill()
            for chunk in terminal.read_the_rest():
                transcript.add(chunk)
                if transcript.size > most_bytes:
                    return Reply("flood", printed=transcript.text())
        if not lines:
            raise NoMark("grader-error", f"The program could not be started: {transcript.text()[:200]}")
        reply = parse_reply(lines[-1]) if len(lines) == len(steps) else DIED
        return reply._replace(printed=transcript.text())
