"""Work on which a card could easily say something false."""

import pytest
from card_claims import false_claims
from helpers import WORDS, marked, part_one, small_boards

from grader.report.plain_words import in_plain_words
from grader.report.story import story_of
from grader.report.terminal import Writer, as_text


def told(files):
    team = marked(files, small_boards())
    assert false_claims(team) == []
    return " ".join(as_text(Writer(WORDS).story(story_of(team))).split())


def in_solution(find, put=""):
    return dict(file="Solution.java", find=find, put=put)


def in_the_program(find, put=""):
    return dict(file="LightsOut.java", find=find, put=put)


def test_a_method_that_fails_on_full_boards_is_not_called_right_on_them():
    said = told(
        part_one(
            "java", in_solution("width != that.width || height != that.height || filled != that.filled", "!isReady()")
        )
    )
    assert "equals" in said and "right on every full board" not in said and "on unfinished boards" not in said


def test_what_a_stand_in_printed_is_not_called_the_teams_output():
    no_brackets = [in_solution('"["', '""'), in_solution('"]"', '""'), in_solution('",\\n["', '"\\n"')]
    no_progress = in_the_program(
        'System.out.println("Solution found in " + (System.currentTimeMillis() - start) + " ms");'
    )
    team = marked(part_one("java", *no_brackets, no_progress, in_the_program('"****"', '"*****"')), small_boards())
    outputs = [example for card in story_of(team).cards for example in card.examples if example.output]
    assert outputs
    for example in outputs:
        is_ours = "found in" in example.output or "[[" in example.output
        assert not is_ours or example.output_label.id == "output-with-stand-ins"


def test_the_last_line_is_asked_for_the_size_of_the_run_that_is_shown():
    team = marked(part_one("java", in_the_program('" + width + "x" + height + "', "some size")), small_boards())
    asked = [case.outcome for case in team.cases if "no-last-line" in [message.id for message in case.outcome.says]]
    assert asked and false_claims(team) == []
    for outcome in asked:
        assert f"In a board of {outcome.says[0].values['size']}" in outcome.expected_output


def test_a_method_does_not_begin_where_it_throws():
    said = told(
        part_one("java", in_the_program("return solutions;", "return solutions.get(-1) == null ? null : solutions;"))
    )
    assert "solve throws an exception" in said and "where solve begins" not in said


def test_a_missing_brace_does_not_make_an_unwritten_method_throw():
    unwritten = dict(
        file="Solution.java", method="toString", put='throw new UnsupportedOperationException("not written yet");'
    )
    said = told(part_one("java", unwritten, in_solution("        return true;\n    }\n", "        return true;\n")))
    assert "toString is not written yet" in said and "toString throws" not in said


def test_work_in_the_top_folder_is_said_to_be_there():
    said = told({name.removeprefix("01/"): text for name, text in part_one("java").items()})
    assert "graded from the top folder" in said and "./" not in said


@pytest.mark.quick
def test_a_cast_to_an_array_is_not_called_a_cast_to_a_class():
    assert (
        in_plain_words("ClassCastException: class Solution cannot be cast to class [[Z (Solution is in a module)") == []
    )
    [advice] = in_plain_words("ClassCastException: class java.lang.String cannot be cast to class Solution (...)")
    assert advice.values["wanted"] == "Solution"
