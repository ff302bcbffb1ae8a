import os
import zipfile

import pexpect
import pytest
from helpers import GRADER, assert_one_line_error, grader, part_one, reference, results, visible, write

PROGRESS = dict(file="Solution.java", find=" || filled != that.filled")
SHALLOW = dict(file="Solution.java", find="other.pressed[row].clone()", put="other.pressed[row]")


def on_terminal(folder, *arguments, columns=100, **variables):
    environment = {name: value for name, value in os.environ.items() if "COLOR" not in name and name != "COLUMNS"}
    child = pexpect.spawn(
        GRADER[0], [*GRADER[1:], "check", *map(str, arguments)], cwd=folder, dimensions=(50, columns),
        env=environment | {"TERM": "xterm"} | variables, encoding="utf-8", timeout=120,
    )  # fmt: skip
    child.expect(pexpect.EOF)
    child.close()
    return child.before.replace("\r", ""), child.exitstatus


def test_check_on_a_terminal_shows_the_checklist_and_then_only_what_is_wrong(tmp_path):
    screen, status = on_terminal(write(tmp_path, part_one("java", PROGRESS)))
    assert status == 1 and "\x1b[1;31m" in screen
    for words in (
        "68.5 / 70",
        "not written yet  stillPossible, finish",
        "equals looks at how much",
        "expected false, got true",
        "Hint: An unspecified",
        "another seed",
    ):
        assert words in screen
    assert "not attempted" not in screen


def test_a_narrow_terminal_without_colour_still_draws_the_boards(tmp_path, cases):
    screen, _ = on_terminal(write(tmp_path, part_one("java", SHALLOW)), "--cases", cases, columns=40, NO_COLOR="1")
    assert "[31m" not in screen and ";31m" not in screen
    assert "Expected    Yours" in screen and "[.]" in screen and "[[true,true]" in screen
    assert max(len(line) for line in screen.split("\n") if "\x1b" not in line and not line.startswith("    ")) <= 40


def test_a_pipe_gets_plain_text_and_student_text_cannot_steer_it(tmp_path, cases):
    bug = dict(file="solution.py", method="__eq__", put="raise ValueError('\\x1b[2J [bold]x[/bold] [true,false]')")
    run = grader("check", write(tmp_path, part_one("python", bug)), "--cases", cases)
    assert "\x1b" not in run.stdout and "[bold]x[/bold] [true,false]" in run.stdout
    assert run.stdout.count("threw") == 1 and "Also fails" not in run.stdout


def test_check_narrows_to_a_part_a_parts_folder_or_a_topic(tmp_path, cases):
    write(tmp_path, reference("java", dict(PROGRESS, file="01/Solution.java")))
    run = grader("check", cwd=tmp_path / "02")
    assert run.returncode == 0 and "30 / 30" in run.stdout and "Part 1" not in run.stdout
    run = grader("check", "--part", 1, "--only", "equals", "--html", "report.html", "--cases", cases, cwd=tmp_path)
    assert run.returncode == 1 and "6.5 / 8" in run.stdout
    assert "43.5 / 100" in visible((tmp_path / "report.html").read_text())
    assert_one_line_error(grader("check", "--only", "equal", cwd=tmp_path), "The topics are")


@pytest.mark.parametrize("language", ["java", "python"])
def test_from_starter_through_check_and_pack_to_grade(tmp_path, language, cases):
    work, numbers = tmp_path / "my work", ["300000001", "300000002"]
    assert grader("starter", work, "--language", language).returncode == 0
    assert_one_line_error(grader("starter", work, "--language", language), "already exists")
    run = grader("check", work, "--all")
    assert run.returncode == 1 and all(f"Part {part} was not attempted" in run.stdout for part in (1, 2, 3))
    assert "stillPossible is declared and not yet written" in " ".join(run.stdout.split())
    assert_one_line_error(grader("pack", *numbers, cwd=work), "nothing to pack")

    done = {name: text for name, text in reference(language).items() if not name.startswith("03/")}
    write(work, {name: text for name, text in done.items() if "student" not in name.lower() and name != "README.txt"})
    write(work, {"01/Test.java": "class Test {", "01/scratch.py": "", "01/Solution.class": "", ".DS_Store": ""})
    run = grader("pack", *numbers, cwd=work)
    assert run.returncode == 1 and "README.txt still has a placeholder" in run.stdout

    write(work, done)
    before = {path: path.read_bytes() for path in work.rglob("*.*") if path.suffix not in ("", ".zip")}
    assert grader("pack", *numbers, cwd=work).returncode == 0
    packed = work / "a2_300000001_300000002.zip"
    assert sorted(zipfile.ZipFile(packed).namelist()) == sorted(f"{packed.stem}/{name}" for name in done)
    assert before == {path: path.read_bytes() for path in work.rglob("*.*") if path.suffix not in ("", ".zip")}

    assert "45 / 45" in grader("check", packed, "--cases", cases).stdout
    grader("grade", packed, "--out", tmp_path / "out", "--cases", cases)
    graded = results(tmp_path / "out")[packed.stem]
    assert (graded["mark"], graded["students"], graded["flags"]) == (45, numbers, [])


def test_pack_says_what_does_not_compile_and_will_not_choose_between_copies(tmp_path):
    write(tmp_path / "new", part_one("java", dict(file="Solution.java", find="filled++;", put="filled++")))
    run = grader("pack", "300000001", "300000002", cwd=tmp_path / "new/01")
    assert run.returncode == 1 and "does not compile" in run.stdout and "README.txt\n" in run.stdout
    write(tmp_path / "old", part_one("java"))
    assert_one_line_error(grader("pack", "300000001", cwd=tmp_path), "several pieces of work (new, old)")


@pytest.mark.parametrize("inside", [".", "01"])
def test_packing_again_takes_the_edits_and_not_the_last_zip(tmp_path, inside):
    here = write(tmp_path, reference("python")) / inside
    packed = here / "a2_300000001_300000002.zip"
    grader("pack", "300000001", "300000002", cwd=here)
    zipfile.ZipFile(packed).extractall(here)
    write(tmp_path, {"01/solution.py": reference("python")["01/solution.py"] + "# edited"})
    assert grader("pack", "300000001", "300000002", cwd=here).returncode == 0
    assert zipfile.ZipFile(packed).read(f"{packed.stem}/01/solution.py").endswith(b"# edited")


def test_unwritten_methods_are_named_and_earn_nothing(tmp_path, cases):
    stub = 'throw new UnsupportedOperationException("not written yet");'
    bodies = {"Solution(Solution": "", "toString": stub, "equals": stub}
    write(tmp_path, part_one("java", *(dict(file="Solution.java", method=m, put=body) for m, body in bodies.items())))
    shown = grader("check", tmp_path, "--cases", cases, "--all").stdout
    assert "28 / 45" in shown  # all of copy, equals and to-string
    assert all(f"Not written yet: {name}." in shown for name in ("the copy constructor", "equals", "toString"))
    assert shown.count("is not written yet") == 3
    assert "Not written yet in 01/: the copy constructor, equals" in grader("pack", "300000001", cwd=tmp_path).stdout


def test_a_static_position_that_is_never_reset_is_named(tmp_path, cases):
    write(tmp_path, part_one("java", dict(file="Solution.java", find="private int filled", put="static int filled")))
    write(tmp_path, {"01/Solution.java": (tmp_path / "01/Solution.java").read_text().replace("filled = 0;", "")})
    assert "shared by every Solution: filled" in " ".join(grader("check", tmp_path, "--cases", cases).stdout.split())


def test_the_java_starter_compiles(tmp_path):
    grader("starter", tmp_path)
    for part in ("01", "02", "03"):
        assert pexpect.run("sh -c 'javac *.java'", cwd=tmp_path / part, withexitstatus=True, timeout=120) == (b"", 0)


@pytest.mark.parametrize("numbers", [["123"], ["3000000"], ["300000001"] * 3])
def test_pack_wants_real_numbers(tmp_path, numbers):
    assert_one_line_error(grader("pack", *numbers, cwd=write(tmp_path, part_one("java"))), "student number")
