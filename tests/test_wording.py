"""Messages are data until they are shown, so nothing but this test joins the two ends."""

import ast
import re
from difflib import get_close_matches
from string import Formatter

import pytest
from helpers import ASSIGNMENT, ROOT, WORDS

from grader.message import say
from grader.words.wording import ENGLISH

pytestmark = pytest.mark.quick

SENTENCES = ENGLISH | ASSIGNMENT.sentences
PATHS = [path for path in (ROOT / "grader").rglob("*.py") if not path.name.startswith(("of_", "words"))]
SOURCES = [ast.parse(path.read_text()) for path in PATHS]
NODES = [node for tree in SOURCES for node in ast.walk(tree)]
TEXTS_IN_CODE = {node.value for node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)}
TEMPLATES = "".join(path.read_text() for path in ROOT.glob("report_templates/*.html"))
IDS_IN_TEMPLATES = set(re.findall(r'\bt\("([\w-]+)"', TEMPLATES))


def ids_in(argument):
    """One id, or both of those in `"this" if ... else "that"`."""
    if isinstance(argument, ast.IfExp):
        return ids_in(argument.body) + ids_in(argument.orelse)
    if isinstance(argument, ast.Constant):
        return [argument.value]
    return []


def values_needed_by(id):
    names = {name for _, name, _, _ in Formatter().parse(SENTENCES[id]) if name}
    return names - {*ASSIGNMENT.names, "main_class"}


def test_every_message_is_given_the_values_that_its_wording_needs():
    calls = [node for node in NODES if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"]
    named = [call for call in calls if ids_in(call.args[0])]
    assert len(named) > 80
    for call in named:
        needed = set()
        for id in ids_in(call.args[0]):
            needed |= values_needed_by(id)
        assert needed == {keyword.arg for keyword in call.keywords}, ast.unparse(call)


def test_no_id_is_misspelt():
    """Many ids wait in a table, or are compared with, and never stand in a call of `say`."""
    assert IDS_IN_TEMPLATES <= SENTENCES.keys()
    kinds_of_flag = {"other-assignment"}
    for text in TEXTS_IN_CODE - SENTENCES.keys() - kinds_of_flag:
        if re.fullmatch(r"[a-z]+(-[a-z]+)+", text):
            assert not get_close_matches(text, SENTENCES, cutoff=0.85), text


def test_no_wording_is_unused():
    headlines = {f"headline-{topic}" for topic in ASSIGNMENT.topics}
    only_in_old_records = {"queue-lacks-interface"}
    assert not SENTENCES.keys() - TEXTS_IN_CODE - IDS_IN_TEMPLATES - headlines - only_in_old_records


def test_values_take_the_form_that_the_sentence_asks_for():
    assert WORDS.of(say("solve-wrong", size="3x2", expected=1, found=2000)).endswith(
        "1 solution, and solve returned 2,000 boards."
    )
    assert WORDS.of(say("call-died", method="copy")).startswith("The copy constructor brought")
    assert WORDS.of(say("wrong-size", size="4x4", wanted=["3x3", "2x3", "3x2"])).endswith("not 3x3, 2x3 or 3x2.")
    assert WORDS.of(say("call-threw", method="equals", error="{0.__class__} \x1b")).endswith("{0.__class__} \ufffd")


def test_no_sentence_spells_out_a_name_that_a_course_can_change():
    names = [name for name in ASSIGNMENT.names if name not in ("equals", "toString", "main")]
    for sentence in SENTENCES.values():
        assert not re.search(rf"\b({'|'.join(names)})\b", re.sub(r"\{.*?\}", "", sentence)), sentence
