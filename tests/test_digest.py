"""digest.html says what the class got wrong, in sentences that are true of all whom they count, and names nobody."""

import re

import pytest
from helpers import ASSIGNMENT, GAME, part_one, visible, write
from plain import EXAMPLES
from small_class import CY, FIRST, NAMES, SECOND, SmallClass

from grader.lightsout.mistakes import MISTAKES
from grader.model.symptom import Symptom
from grader.report import mistakes as sentences
from grader.words.wording import ENGLISH

SECRET = "Zed Madeup"


def is_successful(unfinished, full="None"):
    """Puts an answer for unfinished boards, and perhaps one for full boards, before the method's own."""
    start = "    def isSuccessful(self) -> bool:\n"
    body = f"        if not self.isReady():\n            {unfinished}\n"
    if full != "None":
        body += f"        if {full}:\n            return True\n"
    return dict(file="solution.py", find=start, put=start + body)


WORKS = {
    "accepts": [is_successful("return True")],
    "accepts-and-more": [is_successful("return True", full="'rue' not in str(self)")],
    "throws": [is_successful(f"raise ValueError('{SECRET}')")],
    "answers-a-name": [is_successful(f"print('{SECRET}'); return '{SECRET}'")],
    "misspells": [is_successful("return True"), dict(file="*.py", find="isSuccessful", put="isSuccessfulZd")],
    "signs-its-boards": [
        dict(file="solution.py", find="list(row) for", put="row for"),
        dict(file="solution.py", find='return "[[" +', put=f'return "{SECRET} [[" +'),
    ],
    "right": [],
}


def mistakes_in(graded):
    """The text under each sentence, by the sentence."""
    page = (graded.out / "digest.html").read_text()
    cards = re.findall(r"(?s)<h3>(.*?)</h3>(.*?)</section>", page)
    return {visible(sentence): visible(rest.replace("<d", " <d")) for sentence, rest in cards}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory, cases):
    made = SmallClass(tmp_path_factory.mktemp("faulty"))
    for name, edits in WORKS.items():
        write(made.folder / "class" / f"zd-{name}", part_one("python", *edits))
    made.grade(paths=["class"], cases=str(cases))
    return made


def test_one_method_wrong_in_different_ways_is_different_mistakes(faulty):
    mistakes = mistakes_in(faulty)
    assert next(iter(mistakes)) == "3 of 7 teams accept an unfinished board"
    assert "print(a.isSuccessful()) Expected False Cost 2 marks each, 6 in all" in next(iter(mistakes.values()))
    assert "1 of 7 teams accepts a full board that does not work" in mistakes
    assert "1 of 7 teams throws an exception in isSuccessful on an unfinished board" in mistakes


def test_the_costs_add_up_to_what_the_class_lost(faulty):
    costs = [float(re.search(r"([\d.]+) (?:in all|marks?)$", text)[1]) for text in mistakes_in(faulty).values()]
    lost = sum(finding["marks"] for team in faulty.teams().values() for finding in team["findings"])
    assert sum(costs) == pytest.approx(lost, abs=0.05)


def test_nothing_that_a_team_wrote_or_is_called_reaches_the_digest(faulty):
    assert SECRET in faulty.report("zd-throws") and SECRET in faulty.report("zd-signs-its-boards")
    page = (faulty.out / "digest.html").read_text()
    assert "shares its data with the original" in page
    assert not re.search(r"(?i)madeup|zd[-(]|3000000|solution\.py|href=|src=", page)


def test_a_call_in_a_teams_own_spelling_is_not_shown(faulty, tmp_path, cases):
    alone = faulty.copy(tmp_path / "alone")
    alone.grade(paths=["class/zd-misspells"], cases=str(cases))
    assert "isSuccessfulZd(" in alone.report("zd-misspells")
    assert "Failing call" not in mistakes_in(alone)["1 of 1 team accepts an unfinished board"]


def test_the_class_page_says_the_mistakes_and_what_is_forgiven_leaves_both_pages(small):
    mistake = "akes a copy that shares its data with the original"
    small.grade()
    page = (small.out / "index.html").read_text()
    rows = {re.search(r"a2_\w+", row)[0]: row for row in re.findall(r"(?s)<tr data-is.*?</tr>", page) if "a2_" in row}
    assert mistake in rows[SECOND] and mistake not in rows[FIRST]
    assert mistake in page.partition('id="findings"')[2] and 'href="digest.html"' in page
    digest = small.page("digest.html")
    assert f"1 of 3 teams m{mistake}" in digest and "The median is 43.5" in digest
    assert not any(name.split()[1] in digest for name in NAMES.values())
    small.rule(f"{{team: {CY}, finding: copy, forgive: true, reason: r}}")
    assert mistake not in small.page() + small.page("digest.html")


def test_a_plain_exercise_tells_mistakes_apart_by_their_calls(tmp_path):
    right = (EXAMPLES / "word-games/reference/word_games.py").read_text()
    minds_capitals = right.replace("word.lower()", "word")
    works = [minds_capitals, minds_capitals, right.replace("letters == letters[::-1]", f"'{SECRET}'")]
    made = SmallClass(write(tmp_path, {f"class/s{index}/word_games.py": work for index, work in enumerate(works)}))
    made.grade(paths=["class"], cases=str(EXAMPLES / "word-games/cases"))
    assert list(mistakes_in(made)) == [
        '2 of 3 students give a wrong answer in is_palindrome("Bb")',
        '1 of 3 students gives a wrong answer in is_palindrome("")',
    ]
    assert not re.search(r"(?i)madeup|\b(team|board|part)", made.page("digest.html"))


@pytest.mark.quick
def test_every_sentence_of_the_game_is_for_a_failure_that_can_happen():
    checks = {case.check for case in GAME.rubric.cases.values()}
    ways = {*ENGLISH, *ASSIGNMENT.sentences, *Symptom, "says-true", "says-false"}
    for (cause, check, way), sentence in MISTAKES.items():
        assert cause in {"*", *ASSIGNMENT.members} and check in {"*", *checks} and way in ways
        assert sentence.format_map(ASSIGNMENT.names)


@pytest.mark.quick
def test_every_sentence_is_still_english_when_one_team_makes_the_mistake():
    verbs = """accepts calls changes crashes does fills gives goes hands has leaves lets makes needs overloads prints
        puts queues rejects reports returns rules runs saves shows solves stops swaps throws uses writes""".split()
    of_the_engine = [*sentences._IN_THE_FILES.values(), *sentences._IN_A_METHOD.values()]
    of_the_engine += sentences._IN_A_CALL.values()
    for plural in [*of_the_engine, *MISTAKES.values()]:
        assert sentences.Mistake(plural).singular.split()[0] in verbs
    for plural in of_the_engine:
        for word in re.findall(r", (?:and|or) (\w+)", plural):
            assert sentences.Mistake(word).singular.strip() not in verbs, f"the second verb stays plural: {plural}"


def test_a_topic_that_a_person_marks_has_no_pass_rate(small):
    small.with_topics_by_hand().grade()
    page = (small.out / "index.html").read_text()
    rates = {id: visible(row) for id, row in re.findall(r'<tr data-case="([\w-]+)">(.*)</tr>', page)}
    assert rates["style"].endswith("–") and rates["readme"].endswith("100% 3 of 3")
