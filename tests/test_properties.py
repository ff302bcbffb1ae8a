"""Seeded property tests of the parsers. FUZZ_EXAMPLES=50000 turns them into a fuzzing run."""

import os
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

import pytest
from helpers import ASSIGNMENT, ROOT, load_rubric, part_one, zip_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.errors import UserError
from grader.intake import discover
from grader.intake.archive import Member
from grader.intake.upload import read_upload
from grader.languages import LANGUAGES
from grader.languages.outline import Outline
from grader.lightsout import oracle
from grader.lightsout.observe import parse_output, parse_to_string
from grader.lightsout.rule import ORIGINAL
from grader.lightsout.size import Size
from grader.sandbox.reply import parse_reply
from grader.teams.credit import credit
from grader.teams.form_teams import form_teams

pytestmark = pytest.mark.usefixtures("same_draws")
FUZZING = int(os.environ.get("FUZZ_EXAMPLES", 0))
seeded = settings(
    max_examples=FUZZING or 150,
    derandomize=not FUZZING,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
sizes = st.sampled_from([Size(3, 2), Size(2, 3), Size(4, 4), Size(5, 3), Size(3, 3)])
symbols = st.sampled_from(
    [
        ("true", "false"),
        ("True", "False"),
        ("1", "0"),
        ("X", "O"),
        ("#", "."),
        ("vrai", "faux"),
        ("■", "□"),
        ("ON", "OFF"),
    ]
)
brackets = st.sampled_from([("[", ",", "]"), ("{ ", " ", " }"), ("|", "|", "|"), ("", " ", ""), ("(", ", ", "),")])
PROGRESS = ["Solution found in {} ms", "Trouvée en {}milisecondes", "found after {}.5 s", "time: {}"]
COUNTS = ["In a board of {size}: {n} solutions.", "Le nombre de solutions dans un tableau de {size} : {n}", "{n} ways"]


def drawn(size, board, symbol, bracket):
    return "\n".join(
        bracket[0] + bracket[1].join(symbol[cell == "F"] for cell in row) + bracket[2]
        for row in oracle.rows(size, board)
    )


@seeded
@given(
    sizes,
    symbols,
    brackets,
    st.sampled_from(PROGRESS),
    st.sampled_from(COUNTS),
    st.sampled_from(["****", "Board {}:", "---", ""]),
    st.data(),
)
def test_output_is_read_for_its_meaning(size, symbol, bracket, progress, count, label, data):
    solutions = list(oracle.solutions(size, ORIGINAL))
    printed = data.draw(st.permutations(solutions))[data.draw(st.integers(0, 1)) :]
    n = len(solutions)
    banner = "*" * 60 + f"\n* Team {n}, [[true,true]] in 5 ms *\n" + "*" * 60
    lines = [banner, *(progress.format(data.draw(st.integers(0, 20))) for _ in solutions)]
    lines += [f"{label.format(i)}\n{drawn(size, board, symbol, bracket)}" for i, board in enumerate(printed, 1)]
    text = parse_output.without_banner("\n".join([*lines, count.format(size=size, n=n)]), "")
    shown = parse_output.boards_shown(text, size, solutions)
    # With a board missing, nothing says which of two strange symbols means true.
    assert shown == set(printed) or (len(shown) == len(printed) < n and symbol[0] in ("■", "ON"))
    assert parse_output.count_line(text, n) and not parse_output.count_line(text, n + 1)
    assert parse_output.progress_lines(text, n, "") and not parse_output.progress_lines(text, n + 1, "")


@seeded
@given(sizes, symbols, brackets, st.data())
def test_a_to_string_is_learnt_from_two_examples(size, symbol, bracket, data):
    board = data.draw(st.text("TF", min_size=size.cells, max_size=size.cells))
    texts = [
        f"Board {size}\n{drawn(size, each, symbol, bracket)}" for each in ("T" * size.cells, "F" * size.cells, board)
    ]
    assert parse_to_string.learn(texts[0], texts[1], size.cells).read(texts[2]) == board


noise = st.lists(
    st.sampled_from(["true", "false", "****", "3x2", "4", " ms", "\n", "[", "*" * 40, "²", "٣", "1e9", " "])
    | st.text(max_size=4)
).map("".join)


@seeded
@given(noise, noise, sizes)
def test_noise_earns_nothing_that_it_does_not_hold(text, other, size):
    text = parse_output.without_banner(text, other)
    solutions = list(oracle.solutions(size, ORIGINAL))
    assert parse_output.boards_shown(text, size, solutions) <= set(solutions)
    assert parse_output.count_line(text, 4) in (None, *text.split("\n"))
    assert not parse_output.progress_lines(text, len(text) + 1, other)
    assert not parse_output.separated(text, size, text.count("****") + 1)
    assert not parse_output.ends_with_summary(text, size, 987_654, solutions)
    assert parse_reply(f'["ok",{text}]'.encode()).status in ("ok", "died")


@seeded
@given(noise, sizes)
def test_noise_above_a_right_run_takes_nothing_away(text, size):
    solutions = list(oracle.solutions(size, ORIGINAL))
    printed = oracle.sample_run(size, ORIGINAL)
    text = f"{text}\n{printed}"
    assert parse_output.progress_lines(text, len(solutions), printed)
    assert parse_output.separated(text, size, len(solutions))
    assert parse_output.ends_with_summary(text, size, len(solutions), solutions)


def teams_in(data):
    members = [Member((), len(data), lambda: BytesIO(data))]
    uploads = [read_upload(entry) for entry in discover.UploadFinder(ASSIGNMENT).split("in.zip", "in.zip", members)]
    assert all(upload.submission or upload.problem.kind != "grader-error" for upload in uploads), uploads
    teams = form_teams({upload: credit(upload, None) for upload in uploads}).teams
    assert len({team.id.lower() for team in teams}) == len(teams) and not any("/" in team.id for team in teams)
    return teams


PIECES = """01|Q2|part 3|src|..|.||__MACOSX|a2_300000001_300000002|a2_300000003_300000004|x.zip|Solution.java
lights_out.py|README.txt|1-2 - Jo - May 1, 2025 926 PM|3-4 - a - b - c.java|C:""".replace("\n", "|").split("|")
paths = st.lists(
    st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8"), max_size=3), min_size=1, max_size=5
).map("/".join)


@seeded
@given(st.dictionaries(paths.filter(lambda path: path.partition("\0")[0]), st.binary(max_size=8), max_size=8))
def test_any_layout_gives_work_or_a_cause(files):
    assert teams_in(zip_of(files))


def damaged(data, original):
    pieces = st.binary(max_size=4) | st.sampled_from(
        [b": ", b"\n", b"- ", b"[", b"{", b"&a ", b"*a", b"0", b"'", b"\t", b"? ", b"}"]
    )
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(original)))
        original = original[:at] + data.draw(pieces) + original[at + data.draw(st.integers(0, 6)) :]
    return original


WORK = {language: part_one(language) for language in LANGUAGES}


@seeded
@given(st.data())
def test_a_damaged_zip_gives_work_or_a_cause(data):
    assert teams_in(
        damaged(data, zip_of({"01/Solution.java": "class Solution { }", "in.zip": zip_of({"README.txt": "x"})}))
    )


@seeded
@given(st.sampled_from(sorted(LANGUAGES)), st.data())
def test_damaged_source_is_still_surveyed_and_shown(language, data):
    files = {name[3:]: text for name, text in WORK[language].items() if name.startswith("01/")}
    name = data.draw(st.sampled_from(sorted(files)))
    files[name] = damaged(data, files[name].encode()).decode(errors="replace")
    assert {"Solution", "LightsOut"} <= LANGUAGES[language].survey(files, ASSIGNMENT).homes.keys()
    outline = Outline(LANGUAGES[language].survey(files, ASSIGNMENT), LANGUAGES[language])
    lines = outline.lines_to_show(["copy", "solve", "main", "equals", "ArrayListSolutionQueue"], [])
    assert all(map(outline.exists, [*lines, *(slip.line for slip in LANGUAGES[language].slips(files, ASSIGNMENT))]))


@seeded
@given(st.sampled_from(["rubric.yaml", "all.yaml"]), st.data())
def test_damaged_cases_load_or_name_a_file_and_a_line(name, data):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(ROOT / "tests/format-1/cases", Path(scratch, "cases"))
        (folder / name).write_bytes(damaged(data, (folder / name).read_bytes()))
        try:
            assert load_rubric(folder).worth
        except UserError as error:
            assert str(error).split(":")[1].isdecimal() and "\n" not in str(error)
