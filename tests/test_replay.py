"""A card shows what the team's own code did on the failing call."""

import json
import re

import pytest
from helpers import ASSIGNMENT, grader, marked, part_one, record_of, small_boards, texts, visible, visit, write
from plain import EXAMPLES, PlainExercise

from grader.judge import runner
from grader.judge.replay import MOST_STEPS
from grader.report.story import story_of
from grader.report.tables import submission_json
from grader.report.team_page import team_page
from grader.report.terminal import Writer, as_text
from grader.words.wording import wording

SCORES = PlainExercise(EXAMPLES / "score-list")
WORDS = PlainExercise(EXAMPLES / "word-games")
READY_TOO_SOON = {
    "java": dict(file="Solution.java", method="isReady", put="int left = width * height - filled;\nreturn left <= 1;"),
    "python": dict(
        file="solution.py",
        method="isReady",
        put="        left = self.width * self.height - self.filled\n        return left <= 1",
    ),
}
# Forty lines, with each kind of statement that Java is strict about. It takes one cell too few for a full board.
LONG_IS_READY = """\
        int left;
        final int cells = width * height;
        if (cells < 0) {
            left = 0;
            left += 1;
            left += 2;
            left += 3;
            left += 4;
            left += 5;
            return left > 0;
        } else if (cells == 0) return true;
        else left = cells;
        outer:
        for (int row = 0, seen = 0; row < height; row++)
            for (boolean cell : pressed[row]) {
                if (seen++ >= filled) break outer;
                left--;
            }
        switch (left) {
            case -1:
                int unused = 3;
                break;
            default:
                unused = 4;
        }
        try {
            Runnable nothing = () -> { int inner = cells; };
            nothing.run();
        } catch (RuntimeException error) {
            throw error;
        } finally {
            left += 0;
        }
        do left += 0; while (left < -9);
        while (left > cells);
        synchronized (this) {
            this.filled += 0;
        }
        return left <= 1;"""


def card_of(files, cause):
    [card] = [card for card in story_of(marked(files, small_boards())).cards if card.finding.cause == cause]
    return card


@pytest.mark.parametrize("language", ["java", "python"])
def test_the_steps_have_their_values_and_the_answer_has_its_line(language):
    replay = card_of(part_one(language, READY_TOO_SOON[language]), "isReady").replay
    first, last = replay.last_steps
    width, height, filled = map(int, re.findall(r"(?:width|height|filled) = (\d+)", first.values))
    assert last.values == f"left = {width * height - filled}" == "left = 1"
    assert replay.answered_at == last.place and last.source.startswith("return left <= 1")
    assert replay.fields_before == replay.fields_after and f"filled = {filled}" in replay.fields_after


@pytest.mark.parametrize(
    ("language", "helper_above", "body"),
    [
        (
            "java",
            (
                "    public boolean isReady()",
                "    private int left() {\n        return width * height - filled;\n    }\n",
            ),
            "int most = 1;\nfor (int i = 0; i < 2; i++)\nmost = 1;\nreturn left() <= most;",
        ),
        (
            "python",
            ("    def isReady(", "    def left(self):\n        return self.width * self.height - self.filled\n"),
            "        most = 1\n        for _ in range(2):\n            most = 1\n        return self.left() <= most",
        ),
    ],
)
def test_the_json_gives_the_lines_that_ran_in_the_order_first_reached(language, helper_above, body):
    file = READY_TOO_SOON[language]["file"]
    method, helper = helper_above
    files = part_one(
        language, dict(file=file, method="isReady", put=body), dict(file=file, find=method, put=helper + method)
    )
    findings = json.loads(submission_json(marked(files, small_boards()), None))["findings"]
    [finding] = [each for each in findings if each["method"] == "isReady"]
    first = finding["line"]
    assert finding["ran"] == [first + 1, first + 2, first + 3, first + 4, first - helper.count("\n") + 1]


def test_a_replay_changes_no_mark_and_right_work_has_none(monkeypatch):
    files = part_one("java", READY_TOO_SOON["java"])
    with_replays = record_of(files)
    assert not any(outcome.replay for outcome in record_of(part_one("java")).outcomes.values())
    monkeypatch.setattr(runner, "add_replays", lambda failures, work: None)
    assert record_of(files).charges == with_replays.charges


@pytest.mark.parametrize(
    ("exercise", "swap", "stuck"),
    [
        (SCORES, ("total += scores[i];", "total += scores[i--];"), r"total \+= scores\[i--\];.*i = 0"),
        (WORDS, ("left.remove(best)\n        chosen.append(best)", "pass"), r"for word in left: +left = \["),
    ],
)
def test_an_endless_loop_is_stopped_and_shown_going_round(tmp_path, exercise, swap, stuck):
    said = exercise.check(tmp_path, exercise.changed(swap)).stdout
    assert f"After {MOST_STEPS:,} steps" in said and re.search(stuck, said), said


def test_a_method_that_spoils_its_object_shows_the_fields_before_and_after(tmp_path):
    said = SCORES.check(tmp_path, SCORES.changed(("        count--;\n", ""))).stdout
    assert re.search(r"Fields, before and after: scores = \[.*\], count = 1", said), said
    said = SCORES.check(tmp_path, SCORES.changed(("count--;", "count -= 2;"))).stdout
    assert re.search(r"Fields before: .*count = 1\n +Fields at the end: .*count = -1", said), said


def test_a_second_check_shows_the_same_steps(tmp_path):
    write(tmp_path, part_one("python", READY_TOO_SOON["python"]))
    first, second = (grader("check", tmp_path).stdout for _ in range(2))
    assert "left = 1" in first and first == second


def test_showing_a_value_runs_none_of_the_teams_code_and_keeps_text_as_text(tmp_path):
    nosy = "class Box:\n    def __repr__(self):\n        while True: pass\n\n\ndef is_palindrome"
    bug = ("return letters ==", "box, tag = Box(), '<b>\\x1b[2J'\n    return box and tag and letters !=")
    files = WORDS.changed(("def is_palindrome", nosy), bug)
    said = WORDS.check(tmp_path / "work", files, "--html", tmp_path / "report.html").stdout
    assert "box = Box, tag = '<b>" in said and "\x1b" not in said
    assert "tag = &#39;&lt;b&gt;" in (tmp_path / "report.html").read_text()


def test_a_long_method_is_marked_dimmed_and_folded_on_a_phone(tmp_path, browser):
    team = marked(part_one("java", dict(file="Solution.java", method="isReady", put=LONG_IS_READY)), small_boards())
    page = team_page(team, "en")
    assert "<script" not in page
    visit(browser, write(tmp_path, {"report.html": page}) / "report.html", width=320)
    ran, not_run = (" ".join(texts(browser, f"#isReady .listing .{kind}")) for kind in ("ran", "not-run"))
    assert "left--;" in ran and "unused = 4;" in ran and "this.filled += 0;" in ran
    assert "throw error;" in not_run and "left = 0;" in not_run
    assert "left += 3;" not in texts(browser, "#isReady .listing")[0]
    assert "return left <= 1;" in texts(browser, "#isReady .listing mark")[0]
    assert "for (int row" in ran
    assert texts(browser, "#isReady .steps li")[-1].endswith("left = 1")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 320

    in_french = visible(team_page(team, "fr"))
    assert re.search(r"Les 10 dernières des \d+ étapes", in_french) and "La réponse vient d’ici." in in_french


def test_a_terminal_names_the_lines_of_a_long_method_that_did_not_run_and_cuts_no_sentence():
    many_steps = "\n".join(["left += 0"] * 20)
    body = f"left = self.width * self.height - self.filled\nif left < 0:\n    left = 0\n    left += 0\n{many_steps}"
    edit = dict(file="solution.py", method="isReady", put=f"{body}\nreturn left <= 1")
    card = card_of(part_one("python", edit), "isReady")
    writer = Writer(wording(ASSIGNMENT), width=60)
    whole = writer.card_within(card, 99)
    first = card.place.line + 3
    assert f"calls below: {first}-{first + 1} " in " ".join(as_text(whole).split())
    for room in range(3, len(whole)):
        *kept, _notice = writer.card_within(card, room)
        assert not whole[len(kept)].goes_on_from_above
