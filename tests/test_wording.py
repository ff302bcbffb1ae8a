"""Messages are data until they are shown, so nothing but this test joins the two ends."""

import ast
import re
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


def test_every_message_is_given_the_values_that_its_wording_needs():
    calls = [node for node in NODES if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"]
    named = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert len(named) > 80
    for call in named:
        needed = {name for _, name, _, _ in Formatter().parse(SENTENCES[call.args[0].value]) if name}
        needed -= {*ASSIGNMENT.names, "main_class"}
        assert needed == {keyword.arg for keyword in call.keywords}, call.args[0].value


def test_no_wording_is_unused():
    in_templates = re.findall(r'\bt\("([\w-]+)"', "".join(p.read_text() for p in ROOT.glob("report_templates/*.html")))
    in_code = {node.value for node in NODES if isinstance(node, ast.Constant)}
    in_code |= {f"headline-{topic}" for topic in ASSIGNMENT.topics}
    only_in_old_records = {"queue-lacks-interface"}
    assert SENTENCES.keys() - in_code - only_in_old_records == set(in_templates) - in_code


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
