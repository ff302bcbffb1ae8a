"""Grades jobs in worker processes. A worker that fails, or dies, costs only its own job."""

import gc
import multiprocessing
import os
import signal
import tempfile
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import NoReturn

from grader.errors import NoMark
from grader.intake.layout import Submission
from grader.intake.upload import as_flag
from grader.judge.runner import Job, grade
from grader.languages import LANGUAGES
from grader.model.record import Flag, Record
from grader.sandbox import selftest
from grader.sandbox.sandbox import Runtime, SandboxKind
from grader.system import this_system

RecordOrFlag = Record | Flag
_OWN_SECONDS = 120
_DIED = Flag(kind="grader-error", text="The grader's own process died on it.")


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def runtimes(with_java: bool = True) -> tuple[Runtime, Runtime | None]:
    """Python's runtime, and Java's if it is wanted and installed."""
    try:
        java = LANGUAGES["java"].runtime(64) if with_java else None
    except NoMark:
        java = None
    return LANGUAGES["python"].runtime(64), java


def choose_sandbox(submissions: Sequence[Submission], wanted: SandboxKind | None) -> SandboxKind:
    needs_java = any(submission.language == "java" for submission in submissions)
    python, java = runtimes(needs_java)
    return selftest.choose(python, java, wanted)


def grade_safely(job: Job) -> RecordOrFlag:
    try:
        return grade(job)
    except Exception as error:
        return as_flag(error)


def grade_all(jobs: Sequence[Job], workers: int) -> Generator[tuple[int, RecordOrFlag], None, None]:
    """Each job's index and result, as it finishes."""
    waiting = deque(range(len(jobs)))
    workers = min(workers, this_system.MOST_WORKERS)
    with tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as scratch:
        while waiting:
            suspects: list[int] = []
            yield from _in_one_pool(jobs, waiting, min(workers, len(waiting)), scratch, suspects)
            # A worker that dies takes the whole pool with it. So each job that was running is tried again alone,
            # and only the one that was to blame dies again.
            for suspect in suspects:
                guilty: list[int] = []
                yield from _in_one_pool(jobs, deque([suspect]), 1, scratch, guilty)
                for index in guilty:
                    yield index, _DIED


def _in_one_pool(
    jobs: Sequence[Job], waiting: deque[int], workers: int, scratch: str, lost: list[int]
) -> Iterator[tuple[int, RecordOrFlag]]:
    """Takes jobs from `waiting` until none is left or the pool dies. Adds those that died with it to `lost`."""
    # At the desk, a forked worker could inherit a lock that another request holds, and wait for it for ever.
    can_fork = this_system.IS_LINUX and threading.current_thread() is threading.main_thread()
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(scratch,))
    not_our_workers = set(multiprocessing.active_children())
    running: dict[Future[RecordOrFlag], int] = {}
    try:
        while running or waiting:
            while waiting and len(running) <= workers:
                # The job stays in `waiting` until the pool has taken it, since a dead pool raises here.
                future = pool.submit(_work, jobs[waiting[0]])
                running[future] = waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running[future], future.result()
                del running[future]
    except BrokenProcessPool:
        lost += running.values()
    finally:
        # Their own children die with them. Waiting would make Ctrl-C take a whole submission.
        for worker in set(multiprocessing.active_children()) - not_our_workers:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _start_worker(scratch: str) -> None:
    this_system.die_with_parent()
    gc.freeze()  # or each collection would go through the whole class's work again
    tempfile.tempdir = scratch
    signal.signal(signal.SIGINT, lambda *_: None)


def _out_of_time() -> NoReturn:
    raise NoMark("grader-error", "The grader itself took too long over it.")


def _work(job: Job) -> RecordOrFlag:
    with this_system.own_time_limit(_OWN_SECONDS, _out_of_time):
        return grade_safely(job)
