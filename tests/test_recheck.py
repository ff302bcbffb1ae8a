"""`check` again: what it reuses, that it is never stale, and --watch."""

import hashlib
import json
import os
import re
import shutil
import signal

import pexpect
from helpers import (
    ASSIGNMENT,
    GRADER,
    catalogue_entry,
    default_sandbox,
    game_with,
    grader,
    part_one,
    reference,
    results,
    small_boards,
    write,
)

from grader.cache import Cache
from grader.judge import runner
from grader.lightsout.game import GameExaminer
from grader.mark.catalogue import as_submission
from grader.mark.catalogue_edits import Edit, edited

IGNORES_FILLED = dict(file="Solution.java", find=" || filled != that.filled")
NEVER_PRUNES = dict(file="02/Solution.java", method="stillPossible", put="return true;")


def judged(files, cache=None):
    record = runner.grade(
        runner.Job(as_submission(files, ASSIGNMENT), game_with(small_boards()), 0, default_sandbox(), cache)
    )
    return record.model_dump(exclude={"strain"})


def test_after_an_edit_to_part_2_the_other_parts_methods_are_not_run_and_all_is_as_if_they_were(tmp_path, monkeypatch):
    files = catalogue_entry("isSuccessful skips the last row")
    cache, run, observe = Cache(tmp_path, ""), [], GameExaminer.observe
    judged(files, cache)
    files = edited(files, Edit(**NEVER_PRUNES), ASSIGNMENT)
    afresh = judged(files)
    monkeypatch.setattr(
        GameExaminer, "observe", lambda self, case, need: run.append(case.id) or observe(self, case, need)
    )
    again = judged(files, cache)
    assert without_times(again) == without_times(afresh)
    assert "still-possible-prunes" in run and not {"equals-progress", "successful-rejects", "finish-works"} & set(run)


def without_times(record):
    return re.sub(r"in \d+ ms", "", json.dumps(record))


def test_a_file_that_a_part_borrows_is_part_of_what_it_depends_on(tmp_path):
    cache = Cache(tmp_path, "")
    files = reference("python", dict(file="03/*", remove=True), dict(file="02/array_list*", remove=True))
    assert judged(files, cache)["outcomes"]["solve-2-square"]["verdict"] == "passed"
    files = edited(files, Edit(file="01/array_list_solution_queue.py", method="isEmpty", put="return True"), ASSIGNMENT)
    assert judged(files, cache)["outcomes"]["solve-2-square"]["verdict"] == "failed"


def test_the_cache_is_outside_the_work_may_be_damaged_and_is_never_read_by_grade(tmp_path, cases):
    work, cache = write(tmp_path / "work", part_one("java", IGNORES_FILLED)), tmp_path / "cache"
    options = dict(env=os.environ | {"XDG_CACHE_HOME": str(cache)})
    before = sorted(work.rglob("*"))
    first = grader("check", work, "--cases", cases, **options)
    assert "43.5 / 45" in first.stdout and sorted(work.rglob("*")) == before

    entries = {path: path.read_bytes()[32:] for path in cache.rglob("*.entry")}
    for path, data in entries.items():  # as a student might
        forged = data.replace(b'"verdict":"failed"', b'"verdict":"passed"')
        path.write_bytes(hashlib.sha256(forged).digest() + forged)
    assert "45 / 45" in grader("check", work, "--cases", cases, **options).stdout
    assert grader("grade", work, "--out", tmp_path / "out", "--cases", cases, **options).returncode == 0
    assert results(tmp_path / "out")["work"]["mark"] == 43.5

    for path in entries:
        path.write_bytes(path.read_bytes()[:-3])
    assert grader("check", work, "--cases", cases, **options).stdout == first.stdout
    shutil.rmtree(cache)
    cache.write_text("a file, so nothing can be kept")
    assert grader("check", work, "--cases", cases, **options).stdout == first.stdout


def test_watch_checks_again_on_each_save_and_says_what_changed(tmp_path, cases):
    write(tmp_path, part_one("java"))
    arguments = [*GRADER[1:], "check", str(tmp_path), "--watch", "--cases", str(cases), "--lang", "en"]
    heeds_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with pexpect.spawn(GRADER[0], arguments, encoding="utf-8", timeout=120, preexec_fn=heeds_ctrl_c) as terminal:
        terminal.expect("Save a file to check again")
        write(tmp_path, part_one("java", IGNORES_FILLED))
        terminal.expect_exact("New: equals gives a wrong answer (\u22121.5)\r\nThe mark went from 45 to 43.5.")
        shutil.rmtree(tmp_path / "01")
        terminal.expect("no Java or Python source")
        write(tmp_path, part_one("java"))
        terminal.expect_exact(
            "Now passes: equals\r\nNo longer found: equals gives a wrong answer\r\nThe mark went from 43.5 to 45."
        )
        terminal.sendintr()
        assert "Traceback" not in terminal.read()
    assert terminal.exitstatus == 130
