"""Everything that a student reads is there in French."""

import os
import re
import shutil
from string import Formatter

import pytest
from french import ENGINE, GAME, english, french
from helpers import ASSIGNMENT, ROOT, assert_one_line_error, grader, part_one, results, visible, write

from grader.intake.readme import declared_help
from grader.message import say
from grader.report import listings
from grader.words.lang import language_of_the_locale
from grader.words.wording import wording

PROGRESS = dict(file="solution.py", find="self.filled == other.filled and ")


def in_locale(name):
    return {key: value for key, value in os.environ.items() if not key.startswith(("LC_", "LANG"))} | {"LANG": name}


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("po", [ENGINE, GAME], ids=["engine", "game"])
def test_every_text_has_a_translation_with_the_same_values_and_none_is_left_over(po):
    """After a change of wording, run `python tests/french.py`, and fill in the empty entries."""
    entries = {entry.id: entry for entry in french(po) if entry.id}
    assert entries.keys() == english(po).keys()
    for text, entry in entries.items():
        assert entry.string and not entry.fuzzy, text
        if entry.pluralizable:
            assert all(entry.string), text
        else:
            assert fields(entry.string) == fields(text), text


def test_french_has_its_own_numbers_lists_and_plurals():
    assert wording(ASSIGNMENT, "fr").of(say("solve-wrong", size="3x2", expected=2000, found=0)) == (
        "La grille 3x2 a 2\u00a0000 solutions, et solve a retourné 0 grille."
    )
    assert wording(ASSIGNMENT, "fr").of(say("solve-wrong", size="3x2", expected=1, found=2)).endswith("2 grilles.")
    assert wording(ASSIGNMENT, "fr").of(say("cost", marks=1.25)) == "\u22121,25"
    assert (
        wording(ASSIGNMENT, "fr")
        .of(say("blocked", methods=["copy", "isReady"]))
        .endswith("le constructeur de copie et isReady.")
    )
    assert wording(ASSIGNMENT, "fr").of(say("throws", method="constructor")).startswith("Le constructeur lance")


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_CA", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "fr:en"}, "fr"),
    ],
)
def test_the_locale_gives_the_default(monkeypatch, variables, lang):
    monkeypatch.setattr(os, "environ", variables)
    assert language_of_the_locale() == lang


def test_check_follows_the_locale_and_a_custom_case_shows_as_written(tmp_path, cases):
    custom = shutil.copytree(cases, tmp_path / "cases")
    text = (custom / "1b-solution.yaml").read_text()
    write(custom, {"1b-solution.yaml": text.replace("equals looks at how much is filled in", "A title of our own")})
    work = write(tmp_path / "work", part_one("python", PROGRESS))
    shown = " ".join(grader("check", work, "--cases", custom, env=in_locale("fr_CA.UTF-8")).stdout.split())
    for words in ("43,5 / 45", "equals donne une mauvaise réponse", "A title of our own", "Une case non définie"):
        assert words in shown
    assert_one_line_error(grader("check", tmp_path / "absent", "--lang", "fr"), "n’existe pas")
    assert_one_line_error(grader("check", tmp_path / "absent", "--lang", "en", env=in_locale("fr_CA")), "not exist")


def test_the_french_starter_is_known_for_what_it_is(tmp_path):
    assert "Commencez par 01" in grader("starter", tmp_path, "--language", "python", "--lang", "fr").stdout
    assert "Toutes les cases" in (tmp_path / "01/solution.py").read_text()
    assert declared_help((tmp_path / "README.txt").read_text()) == []
    write(tmp_path, {name: text for name, text in part_one("python").items() if "solution" in name or "lights" in name})
    said = grader("pack", "300000001", "--lang", "fr", cwd=tmp_path).stdout
    assert all(f"texte à remplacer dans {name}" in said for name in ("README.txt", "01/student_info.py"))


def test_another_language_reruns_nothing_and_leaves_the_results_as_they_were(tmp_path, cases):
    write(tmp_path / "team", part_one("python", PROGRESS))
    command = "grade", "team", "--out", "out", "--cases", cases
    grader(*command, cwd=tmp_path)
    before = results(tmp_path / "out")
    assert "(0 graded now)" in grader(*command, "--lang", "fr", cwd=tmp_path).stdout
    assert results(tmp_path / "out") == before
    assert "Ce qui a coûté des points" in visible((tmp_path / "out/reports/team.html").read_text())


def test_the_students_page_has_the_same_sections_and_commands_in_french():
    def outline(name):
        page = (ROOT / "docs" / name).read_text()
        return re.findall(r"(?m)^#+ ", page), set(
            re.findall(r"(?<![\w-])--[a-z]+|grader (?:check|pack|solve|starter|doctor)", page)
        )

    assert outline("student.fr.md") == outline("student.md")


def test_a_rendered_report_has_no_english_counts_or_decimal_points(sample_class):
    for path in (sample_class / "reports").iterdir():
        page = re.sub(r"(?s)<pre.*?</pre>|<code>.*?</code>|<samp>.*?</samp>", "", path.read_text())
        in_french = " ".join(re.findall(r'(?s)<span lang="fr"[^>]*>(.*?)</span>', page))
        assert re.search(r"\d+ tests", in_french)
        assert not re.findall(r"\d (?:boards?|cases|files?|steps?|problems?)\b|\u2212\d+\.\d", in_french), path.name
        assert "grille sur les grilles" not in in_french


def test_the_staffs_default_reason_and_a_comments_cost_are_in_french():
    words = wording(ASSIGNMENT, "fr")
    assert words.of(say("figure-after-ruling", reason="Read by the teaching staff")).endswith(
        "Lu par l’équipe enseignante"
    )
    listing = listings.whole_file("A.java", "int x;", "a", comments=(listings.Comment(1, "Name it.", 0.25),))
    assert '<span lang="fr" hidden>0,25</span>' in listing
