"""A plain exercise gets all that the game does: a graded class, honest cards, a wheel, Gradescope and pytest."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from helpers import ROOT, grader, results, visible, write, zip_of
from plain import EXAMPLES, PlainExercise
from small_class import SmallClass
from test_gradescope import autograder

SCORES = PlainExercise(EXAMPLES / "score-list")
WORDS = PlainExercise(EXAMPLES / "word-games")
KEEPS_THE_LAST = ("i < count - 1", "i < count - 2")
MINDS_CAPITALS = ("word.lower()", "word")
OWN_SORTER = "    class Sorter:\n        def sort(self, some):\n            return list(some)\n"
WITH_A_LIST = """
import java.util.*;

public class ScoreList {
    private final List<Integer> all;

    public ScoreList() { all = new LinkedList<>(); }
    public ScoreList(ScoreList source) { all = new LinkedList<>(source.all); }
    public void add(int value) {
        if (value > 100 || value < 0) throw new NumberFormatException();
        all.add(value);
    }
    public int remove(int at) { return all.remove(at); }
    public int size() { return all.size(); }
    public double average() { return all.stream().mapToInt(value -> value).average().orElseThrow(); }
    public int[] toArray() { return all.stream().mapToInt(value -> value).toArray(); }
}
"""


def test_right_work_of_another_design_loses_nothing():
    assert SCORES.costs({"ScoreList.java": WITH_A_LIST}) == {}


@pytest.mark.parametrize(
    ("swap", "cause"),
    [
        (KEEPS_THE_LAST, "remove"),
        (("score > 100", "score >= 100"), "add"),
        (("double total", "int total"), "average"),
        (("other.scores.clone()", "other.scores"), "copy"),
        (("return count;", "return scores.length;"), "size"),
        (("java.util.Arrays.copyOf(scores, count)", "scores"), "toArray"),
        (("        count--;\n", ""), "remove"),
        (("total += scores[i];", "total += scores[i--];"), "average"),
    ],
)
def test_one_methods_bug_is_charged_to_it_alone(swap, cause):
    costs = SCORES.costs(SCORES.changed(swap))
    assert [each.split("|")[0] for each in costs] == [cause]
    assert 0 < sum(costs.values()) <= 17


@pytest.mark.parametrize(
    ("exercise", "swap"), [(SCORES, ("count++;", "count++")), (WORDS, ("for word in words:", "for word in words"))]
)
def test_a_slip_costs_only_the_marks_for_compiling(exercise, swap):
    assert exercise.costs(exercise.changed(swap)) == {"compile": 4}


@pytest.mark.parametrize(
    ("swap", "causes"),
    [
        (('input("Word: ")', 'input("Please type a word, or stop\\n> ")'), []),
        (('input("Word: ")', "input()"), []),
        (('"are palindromes"', '" ARE Palindromes."'), []),
        (('if __name__ == "__main__":\n    main()', "main()"), []),
        (("left", "sorted"), []),
        (('palindromes, "of", words', 'words, "of", palindromes'), ["main"]),
        (("left = list(words)", "left = sorted(words, key=len, reverse=True)"), ["longest"]),
        (("left = list(words)", "left = words[:]\n    left.sort(key=len, reverse=True)"), ["longest"]),
        (("def main():", "def my_own_test():\n    print(sorted([2, 1]))\n\ndef main():"), []),
        (("left = list(words)", "left = words"), ["longest"]),
        (("return chosen", "return eval(f'{sorted(chosen, key=len, reverse=True)}')"), ["longest"]),
        (("def main():", "words = sorted(['b', 'a'])\n\ndef main():"), []),
        (("    left = list(words)", "    def sort(some):\n        return list(some)\n    left = sort(words)"), []),
        (("    left = list(words)", "    sort = lambda some: list(some)\n    left = sort(words)"), []),
        (
            ("    left = list(words)", "    def own(a):\n        return a[:]\n    sort = own\n    left = sort(words)"),
            [],
        ),
        (("    left = list(words)", "    sort = sorted\n    left = sort(words, key=len, reverse=True)"), ["longest"]),
        (("    left = list(words)", f"{OWN_SORTER}    mine = Sorter()\n    left = mine.sort(words)"), []),
        (("    left = list(words)", f"{OWN_SORTER}    left = Sorter().sort(words)\n    left[:].sort()"), ["longest"]),
        (MINDS_CAPITALS, ["is_palindrome"]),
    ],
)
def test_a_program_is_read_leniently_and_a_ban_is_kept(swap, causes):
    assert list(WORDS.costs(WORDS.changed(swap))) == causes


def test_a_banned_class_in_a_field_costs_the_methods_that_use_it(tmp_path):
    files = {f"cases/{path.name}": path.read_text() for path in SCORES.cases.iterdir()}
    files["cases/assignment.yaml"] += "banned: [List, LinkedList]\n"
    banning = PlainExercise(write(tmp_path, files | {"reference/ScoreList.java": SCORES.solution["ScoreList.java"]}))
    assert sum(banning.costs({"ScoreList.java": WITH_A_LIST}).values()) == 94
    assert (
        banning.costs(banning.changed(("private int count;", "private int count;\njava.util.List<Integer> unused;")))
        == {}
    )


def test_a_function_that_the_program_calls_in_an_f_string_pays_once():
    in_text = ("if is_palindrome(word):", 'if f"{is_palindrome(word)}" == "True":')
    assert list(WORDS.costs(WORDS.changed(in_text, MINDS_CAPITALS))) == ["is_palindrome"]


def test_a_function_that_is_not_written_leaves_the_others_their_marks():
    text = WORDS.solution["word_games.py"]
    without = text[: text.index("def count_words")] + text[text.index("def longest") :]
    assert sum(WORDS.costs({"word_games.py": without}).values()) <= 24 + 2


def test_a_cards_calls_can_be_pasted_and_show_the_fault(tmp_path):
    run = SCORES.check(tmp_path, SCORES.changed(KEEPS_THE_LAST))
    assert run.returncode == 1
    lines = re.findall(r"(?m)^ +((?:ScoreList |list1\.|System\.out|int ).*;.*)", run.stdout)
    assert 3 < len(lines) <= 6, run.stdout
    pasted = "import java.util.*; class Try { public static void main(String[] a) {\n" + "\n".join(lines) + "\n} }"
    write(tmp_path, {"Try.java": pasted})
    subprocess.run(["javac", "Try.java", "ScoreList.java"], cwd=tmp_path, check=True)
    printed = subprocess.run(["java", "Try"], cwd=tmp_path, capture_output=True, text=True).stdout
    assert lines[-1].endswith(f"got {printed.strip()}")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    right, wrong = WORDS.solution, WORDS.changed(MINDS_CAPITALS)
    files = {
        "1-1 - Ada Madeup - Jan 5, 2027 900 AM/word_games.py": right["word_games.py"],
        "2-1 - Bo Pretend - Jan 5, 2027 901 AM/lab.zip": zip_of(wrong, top="my lab"),
        "3-1 - Cy Notreal - Jan 5, 2027 902 AM/word_games (1).py": right["word_games.py"],
    }
    roster = "OrgDefinedId,Last Name,First Name,Word Games Points Grade,End-of-Line Indicator\n"
    roster += "#300000001,Madeup,Ada,,#\n#300000002,Pretend,Bo,,#\n#300000003,Notreal,Cy,,#\n"
    write(folder, {"download.zip": zip_of(files), "roster.csv": roster})
    run = grader("grade", "download.zip", "--roster", "roster.csv", "--cases", WORDS.cases, "--out", "out", cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr
    return folder / "out"


def test_a_download_becomes_a_gradebook(graded):
    marks = {each["id"]: each["mark"] for each in json.loads((graded / "results.json").read_text())["students"]}
    assert marks["300000001"] == marks["300000003"] == 100 and 75 <= marks["300000002"] < 100
    assert "#300000001,100," in (graded / "grades.csv").read_text().replace("Madeup,Ada,", "")
    assert "Whose work?" not in (graded / "index.html").read_text()


def test_no_page_speaks_of_the_game_or_of_parts_or_teams(graded):
    pages = list(graded.rglob("*.html"))
    assert len(pages) >= 4
    for page in pages:
        text = visible(re.sub(r"(?s)<script.*?</script>", "", page.read_text()))
        found = re.findall(r"(?i).{0,30}\b(?:boards?|lights?|parts?|teams?|partners?|readme|bonus)\b.{0,30}", text)
        assert not found, page.name


def test_loose_files_are_a_class_and_copied_work_is_found(tmp_path):
    own = "\n".join(
        f"def helper_{n}(a, b):\n    return [a * {n} for _ in b if a > len(b) {'+ 1 ' * n}]" for n in range(9)
    )
    copied = WORDS.solution["word_games.py"] + own
    write(tmp_path / "class", {"ada.py": copied, "bo.py": copied.replace("helper", "aid"), "cy.py": "x = 1\n"})
    assert grader("grade", "class", "--cases", WORDS.cases, "--out", "out", cwd=tmp_path).returncode == 0
    marks = {name: team["mark"] for name, team in results(tmp_path / "out").items()}
    assert marks.keys() == {"ada", "bo", "cy"} and marks["ada"] == marks["bo"] == 100 and marks["cy"] < 10
    [pair] = json.loads((tmp_path / "out/results.json").read_text())["similar"]
    assert {pair["first"], pair["second"]} == {"ada", "bo"}


def test_the_students_wheel_checks_work_and_holds_no_solution(tmp_path):
    assert grader("wheel", "--cases", WORDS.cases, "--out", tmp_path / "dist").returncode == 0
    [wheel] = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if b"letters == letters" in archive.read(name)]
        archive.extractall(tmp_path / "installed")
    write(tmp_path / "work", WORDS.changed(MINDS_CAPITALS))
    run = grader("check", tmp_path / "work", cwd=tmp_path / "installed")
    assert run.returncode == 1 and "is_palindrome" in run.stdout, run.stdout + run.stderr
    assert grader("starter", tmp_path / "fresh", cwd=tmp_path / "installed").returncode == 0
    assert (tmp_path / "fresh/word_games.py").read_text() == (WORDS.folder / "starter/word_games.py").read_text()


def test_the_wheel_holds_nothing_of_a_secret_case_even_in_french(tmp_path):
    cases = shutil.copytree(WORDS.cases, tmp_path / "cases")
    secret = """format: 1
cases:
  - id: hidden
    topic: is-palindrome
    title: A rotavator is a palindrome
    hint: Think of rotavators.
    secret: true
    script: |
      is_palindrome("rotavator") -> True
"""
    french = """# For the case of the rotavator.
msgid "A rotavator is a palindrome"
msgstr "Un rotavator est un palindrome"

msgid "Think of rotavators."
msgstr "Pensez aux rotavators."

msgid "Well named"
msgstr "Bien nommé"
"""
    write(cases, {"hidden.yaml": secret, "fr.po": french})
    run = grader("wheel", "--cases", cases, "--out", tmp_path / "dist")
    assert run.returncode == 0, run.stderr
    [wheel] = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if b"rotavator" in archive.read(name)]
        assert 'msgstr "Bien nommé"' in archive.read("grader/cases/fr.po").decode()


def test_work_is_packed_with_no_readme_or_partner(tmp_path):
    write(tmp_path / "work", WORDS.solution)
    run = grader("pack", "300000001", "--cases", WORDS.cases, cwd=tmp_path / "work")
    assert run.returncode == 0, run.stdout + run.stderr
    [packed] = tmp_path.rglob("*.zip")
    assert [name.rpartition("/")[2] for name in zipfile.ZipFile(packed).namelist()] == ["word_games.py"]


def test_gradescope_gives_the_same_mark(tmp_path):
    wrong = WORDS.changed(MINDS_CAPITALS)
    assert autograder(tmp_path, wrong, "--cases", WORDS.cases)["score"] == 100 - sum(WORDS.costs(wrong).values())


def test_pytest_runs_the_cases(tmp_path):
    write(tmp_path, WORDS.changed(MINDS_CAPITALS))
    command = [sys.executable, "-m", "pytest", "-q", "-rf", WORDS.cases, "--submission", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    failed = re.findall(r"FAILED \S+::(\S+)", run.stdout)
    assert failed and all(name.startswith("is-palindrome") for name in failed), run.stdout
    assert " passed" in run.stdout


def test_what_is_held_and_how_marks_are_charted_follow_an_exercise_that_is_out_of_ten(tmp_path):
    cases = shutil.copytree(SCORES.cases, tmp_path / "cases")
    rubric = (cases / "rubric.yaml").read_text()
    tenths = re.sub(r"(?m)^(total|  [\w-]+): (\d+)$", lambda line: f"{line[1]}: {int(line[2]) / 10}", rubric)
    write(cases, {"rubric.yaml": tenths, "assignment.yaml": (cases / "assignment.yaml").read_text() + "total: 10\n"})
    cannot_be_made = ("public ScoreList() {", "public ScoreList() { scores[-1] = 0;")
    write(tmp_path / "class/right", SCORES.solution)
    write(tmp_path / "class/broken", SCORES.changed(cannot_be_made))
    graded = SmallClass(tmp_path)
    graded.grade(paths=["class"], cases=str(cases))
    assert "Could not be tried" in graded.page() and "Under 5" in graded.page() and "Under 50" not in graded.page()
    bands = re.findall(r"<div>(\d*)<span [^>]*></span><small>(.*?)</small>", (graded.out / "digest.html").read_text())
    assert [band for band in bands if band[0]] == [("1", "10+")]


def test_the_command_that_starter_and_pack_advise_can_be_run_as_it_stands(tmp_path):
    cases = shutil.copytree(WORDS.cases, tmp_path / "lab 3")
    started = grader("starter", tmp_path / "my work", "--cases", cases)
    write(tmp_path / "my work", WORDS.solution)
    packed = grader(
        "pack", "300000001", "--from", tmp_path / "my work", "--out", tmp_path / "to send", "--cases", cases
    )
    for run in (started, packed):
        command = shlex.split(run.stdout.rpartition(": grader ")[2])
        assert grader(*command).returncode == 0, run.stdout
