"""Builds submissions from the reference, and runs the real command on them."""

import html
import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import psutil
from selenium import webdriver
from selenium.webdriver.common.by import By

from grader.batch.workers import choose_sandbox
from grader.commands.exercises import load_exercise, load_game
from grader.intake.upload import Upload
from grader.judge.runner import Job, grade
from grader.lightsout.size import Size
from grader.mark.catalogue import as_submission, read_catalogue, read_files
from grader.mark.catalogue_edits import Edit, edited
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases, mark_team
from grader.sandbox.sandbox import Sandbox
from grader.teams.team import Team
from grader.words.wording import wording

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "reference"
GRADER = [sys.executable, "-m", "grader"]
GAME = load_game()
ASSIGNMENT = GAME.assignment
WORDS = wording(ASSIGNMENT)
CHROME_FLAGS = """--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --disable-dev-shm-usage"""


def load_rubric(folder=None, *, slow=False):
    return load_exercise(folder, slow=slow).rubric


def game_with(rubric):
    return GAME.with_rubric(rubric)


def reference(base, *edits):
    files = read_files(REFERENCE / base, ASSIGNMENT)
    for edit in edits:
        files = edited(files, Edit(**edit), ASSIGNMENT)
    return files


def part_one(base, *edits):
    """Part 1 alone, which is quicker to grade. It is worth 70."""
    return reference(base, dict(file="0[23]/*", remove=True), *edits)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zip_of(files, top=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{top}/{name}" if top else name, content)
    return data.getvalue()


def tar_of(files, link=None):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text.encode())
            tar.addfile(info, io.BytesIO(text.encode()))
        if link:
            info = tarfile.TarInfo("01/Solution.java")
            info.type, info.linkname = link, "elsewhere"
            tar.addfile(info)
    return data.getvalue()


def grader(*arguments, **options):
    return subprocess.run([*GRADER, *map(str, arguments)], capture_output=True, text=True, **options)


def command_line(process):
    """Empty once the process has ended."""
    try:
        return " ".join(process.cmdline()) if process.is_running() else ""
    except psutil.Error:
        return ""


def results(out):
    return {each["id"]: each for each in json.loads((out / "results.json").read_text())["submissions"]}


def assert_one_line_error(run, *words):
    assert run.returncode == 2, run.stdout + run.stderr
    assert run.stderr.count("\n") == 1 and "Traceback" not in run.stderr
    assert all(word in run.stderr for word in words), run.stderr


@cache
def default_sandbox():
    return Sandbox(choose_sandbox([], None))


@cache
def small_boards():
    """The built-in cases without the large searches, which take most of the time. Tests use these unless they say."""
    rubric = load_rubric()
    small = {id: case for id, case in rubric.cases.items() if case.limit == "small" and not case.real_process}
    return replace(rubric, cases=small)


@cache
def with_cheaper_boards():
    """The same cases and weights, with the three dearest searches on smaller boards. Most faults cost the same."""
    cheaper = {
        "run-b-4x4": {"runs": ["4 2"], "sizes": [Size(4, 2)], "solutions": []},
        "scale-2-10x10": {"sizes": [Size(7, 7)], "enqueues": 40_000, "solutions": []},
        "scale-3-15x15": {"sizes": [Size(10, 10)], "python_sizes": [], "enqueues": 40_000, "solutions": []},
    }
    rubric = load_rubric()
    return replace(rubric, cases={id: case.model_copy(update=cheaper.get(id)) for id, case in rubric.cases.items()})


def record_of(files, *, rubric=None, seed=0, sandbox=None):
    return grade(
        Job(as_submission(files, ASSIGNMENT), game_with(rubric or small_boards()), seed, sandbox or default_sandbox())
    )


def outcomes(files, **options):
    return record_of(files, **options).outcomes


def findings(files, *, rubric=None):
    """By cause, leaving out the parts that were not attempted."""
    rubric = rubric or small_boards()
    record = record_of(files, rubric=rubric)
    found = findings_in(mark_cases(record, None, rubric), record.places, ASSIGNMENT)
    return {each.cause: each for each in found if not re.fullmatch(r"part-\d", each.cause)}


def marked_work(submission, record, rubric, rulings=()):
    upload = Upload(ASSIGNMENT, "team", "team", None, (), submission, None)
    return mark_team(Team("team", [upload], upload, rulings=list(rulings)), record, None, rubric)


def marked(files, rubric=None):
    """The whole of a team's result, with its flags."""
    rubric = rubric or with_cheaper_boards()
    return marked_work(as_submission(files, ASSIGNMENT), record_of(files, rubric=rubric), rubric)


def visible(page):
    """The text of a report, or of a piece of one, in the language that it opens in."""
    shown = re.sub(r'(?s)<span lang="\w+" hidden>.*?</span>|<style>.*?</style>|<[^>]*>', "", page)
    return " ".join(html.unescape(shown).split())


def chrome():
    driver = shutil.which("chromedriver")
    assert driver, "The tests need Chromium and its driver: sudo apt install chromium chromium-driver"
    options = webdriver.ChromeOptions()
    if chromium := shutil.which("chromium"):
        options.binary_location = chromium
    for flag in CHROME_FLAGS.split():
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def visit(browser, path, width=1200, scheme="light"):
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.execute_cdp_cmd(
        "Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
    )
    browser.get(path if isinstance(path, str) else path.as_uri())


def texts(browser, selector):
    return [element.text for element in browser.find_elements(By.CSS_SELECTOR, selector) if element.is_displayed()]


def catalogue_entry(name):
    entry = _catalogue()[name]
    return reference(entry.base, *(edit.model_dump() for edit in entry.edits))


def catalogue_edits(name):
    return _catalogue()[name].edits


@cache
def _catalogue():
    return {entry.name: entry for entry, _ in read_catalogue(REFERENCE, ASSIGNMENT)}


def lost(graded):
    """The cases that did not pass, leaving out the parts that were not attempted."""
    return {id: o.verdict for id, o in graded.items() if not o.passed and "not attempted" not in WORDS.what_was_seen(o)}


def reworded_grader(folder):
    """A later release that differs in a sentence, a hint and a page. `python -m grader` runs it from this folder."""
    for name in ("grader", "cases", "report_templates"):
        shutil.copytree(ROOT / name, folder / name)
    for name, old, new in (
        ("grader/lightsout/words.py", "It passes once", "It does pass once"),
        ("cases/1b-solution.yaml", "is not the same as", "differs from"),
        ("report_templates/class_attention.html", "Needs attention", "Wants a look"),
    ):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))
    return folder


def quick_cases(folder):
    """The cases of part 1 that need no search, for tests that are about something else. They are worth 45."""
    rubric = (ROOT / "cases/rubric.yaml").read_text()
    start, end = rubric.index("      queue: 5"), rubric.index("# A case that fails")
    files = {name: (ROOT / "cases" / name).read_text() for name in ("1a-hand-in.yaml", "1b-solution.yaml")}
    return write(folder, files | {"rubric.yaml": rubric[:start].replace("total: 70", "total: 45") + rubric[end:]})
