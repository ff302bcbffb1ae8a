"""Runs scripts in one submission's probe, and starts it again whenever student code brings it down."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pexpect
from pexpect.fdpexpect import fdspawn

from grader.errors import NoMark
from grader.model.rubric import Limit
from grader.sandbox.channel import Channel
from grader.sandbox.child import TICK
from grader.sandbox.hangs import ON_TERMINAL, Hangs
from grader.sandbox.reply import DIED, Reply, parse_reply
from grader.sandbox.sandbox import Runtime, Sandbox
from grader.sandbox.terminal import Transcript, raw_terminal

Script = Sequence[str]
Item = TypeVar("Item")
_START_SECONDS = 20.0
_SMALL_SEARCH_SECONDS = 0.2
_MB_PER_BRIEF_SECOND = 4


class OutOfTime(Exception):
    """The submission has used up its total budget."""


def _by_script(scripts: Sequence[Script], items: list[Item]) -> list[list[Item]]:
    """Cuts a list with one item per step into one list per script, as far as it goes."""
    groups, start = [], 0
    for script in scripts:
        if start < len(items):
            groups.append(items[start : start + len(script)])
            start += len(script)
    return groups


class Probe:
    def __init__(
        self, sandbox: Sandbox, runtime: Callable[[int], Runtime], folder: Path, memory_mb: int, budget: float
    ) -> None:
        self.budget = budget
        self.strain = 0.0
        self._sandbox, self._runtime, self._folder, self._memory_mb = sandbox, runtime, folder, memory_mb
        self._channel: Channel | None = None
        self._loaded = ""
        self._spent = 0.0
        self._hangs = Hangs()

    def run(
        self, part: str, scripts: Sequence[Script], limit: Limit, brief: float = _SMALL_SEARCH_SECONDS
    ) -> list[list[Reply]]:
        """A reply for each step. The list ends early, at the step that brought the probe down.

        Once anything has hung, a search gets only `brief` seconds.
        """
        results: list[list[Reply]] = []
        retried = -1
        while True:
            rest = scripts[len(results) :]
            steps = [step for script in rest for step in script]
            replies = self._exchange(part, rest, limit, brief, patience=2 if retried == len(results) else 1)
            last, ran = replies[-1], steps[: len(replies)]
            results += _by_script(rest, replies)
            # Load, or something that an earlier script left behind, can look like either of these.
            doubtful = last.status == "died" or (last.status == "asleep" and not self._hangs.suspects(ran[-1]))
            if not doubtful or retried == len(results) - 1:
                self._hangs.note(part, ran, last)
                return results
            results.pop()
            retried = len(results)

    def run_on_terminal(self, part: str, step: str, limit: Limit, brief: float) -> Reply:
        """Runs `main` as a user would: in a process of its own, printing to a terminal."""
        if self._hangs.foregone(part, step) and (known := self._hangs.foregone(part, ON_TERMINAL)):
            return known
        seconds = min(self._hangs.allowance(step, brief + 0.3), limit.seconds)
        limit = self._with_output_cut(limit, brief)
        reply = self._on_terminal(part, step, limit, seconds, patience=1)
        if reply.status == "asleep" and not self._hangs:
            reply = self._on_terminal(part, step, limit, seconds, patience=2)
        self._hangs.note(part, [ON_TERMINAL if self._hangs.suspects(step) else step], reply)
        return reply

    def stop(self) -> None:
        if self._channel:
            self._retire(self._channel)
            self._channel, self._loaded = None, ""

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
        runtime = self._runtime(memory_mb)
        runtime.command.extend([mode, str(self._folder)])
        return Channel(self._sandbox, runtime, self._folder, 2 * self.budget + _START_SECONDS, stdout)

    def _check_budget(self, *more: Channel) -> None:
        running = [channel for channel in (self._channel, *more) if channel]
        if self._spent + sum(channel.child.spent for channel in running) > self.budget:
            self.stop()
            raise OutOfTime

    def _load(self, part: str) -> Channel:
        """No student code runs in loading, so a probe that cannot load is our fault."""
        for patience in (1, 10):
            self._channel = self._channel or self._start("quiet", self._memory_mb, subprocess.DEVNULL)
            if self._loaded == part:
                return self._channel
            self._channel.send([f"0;load {part}"])
            if self._replies(self._channel, [_START_SECONDS], patience)[0].ok:
                self._loaded = part
                return self._channel
            self.stop()
        raise NoMark("grader-error", "The probe would not start. Run `grader doctor`.")

    def _exchange(
        self, part: str, scripts: Sequence[Script], limit: Limit, brief: float, patience: float
    ) -> list[Reply]:
        seconds = [limit.seconds] * sum(map(len, scripts))
        foregone: list[Reply] = []
        if self._hangs:
            steps = [step for script in scripts for step in script]
            for index, step in enumerate(steps):
                if known := self._hangs.foregone(part, step):
                    scripts, seconds, foregone = _by_script(scripts, steps[:index]), seconds[:index], [known]
                    break
                seconds[index] = min(self._hangs.allowance(step, brief), limit.seconds)
        if not scripts:
            return foregone
        channel = self._load(part)
        most_bytes = int(self._with_output_cut(limit, brief).output_mb * 1e6)
        channel.send(f"{most_bytes};{';'.join(script)}" for script in scripts)
        replies = self._replies(channel, seconds, patience)
        if replies[-1].fatal:
            self.stop()
            return replies
        return replies + foregone

    def _replies(self, channel: Channel, seconds: list[float], patience: float) -> list[Reply]:
        replies: list[Reply] = []
        channel.child.resume()
        while True:
            lines = channel.receive()
            if lines is None:
                return [*replies, DIED]
            for line in lines:
                replies.append(reply := parse_reply(line))
                if len(replies) == len(seconds) or (reply.status != "ok" and reply.fatal):
                    return replies
            if lines:
                channel.child.begin_call()
                if len(seconds) - len(replies) > 50:
                    time.sleep(0.001)  # waking for every line would cost more than the calls do
            if breach := channel.child.breach(seconds[len(replies)], patience):
                return [*replies, Reply(breach)]
            self._check_budget()

    @contextmanager
    def _terminal(self, limit: Limit) -> Iterator[tuple[Channel, "fdspawn[Any]"]]:
        ours, theirs = raw_terminal()
        # pexpect.spawn would reap the child itself, and takes 100 ms to close.
        with closing(fdspawn(ours, use_poll=True)) as terminal:
            try:
                channel = self._start("terminal", limit.memory_mb, theirs)
            finally:
                os.close(theirs)
            try:
                yield channel, terminal
            finally:
                self._retire(channel)

    def _on_terminal(self, part: str, step: str, limit: Limit, seconds: float, patience: float) -> Reply:
        transcript = Transcript()
        with self._terminal(limit) as (channel, terminal):
            channel.send([f"0;load {part};{step};quit"])
            lines: list[bytes] = []
            while True:
                try:
                    transcript.add(terminal.read_nonblocking(1 << 16, TICK))
                except pexpect.TIMEOUT:
                    pass
                except pexpect.EOF:
                    break
                lines = [*lines, *(channel.receive(0) or [])][:2]
                if transcript.size > limit.output_mb * 1e6:
                    return Reply("flood", printed=transcript.text())
                if breach := channel.child.breach(seconds if lines else _START_SECONDS, patience):
                    return Reply(breach, printed=transcript.text())
                self._check_budget(channel)
            # A program may close its terminal and carry on.
            while len(lines) < 2 and (more := channel.receive()) is not None:
                lines += more
                if breach := channel.child.breach(seconds, patience):
                    return Reply(breach, printed=transcript.text())
        if not lines:
            raise NoMark("grader-error", f"The program could not be started: {transcript.text()[:200]}")
        return (parse_reply(lines[1]) if len(lines) > 1 else DIED)._replace(printed=transcript.text())
