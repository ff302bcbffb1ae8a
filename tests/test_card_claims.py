"""The checks of what a card says can fail, and no sentence goes without one."""

from dataclasses import replace
from functools import cache

import pytest
from card_claims import false_claims, false_claims_on
from claims import game
from claims.no_claim import CLAIM_NOTHING, NEVER_ON_A_CARD
from claims.sentence import CHECKS
from helpers import WORDS, marked, part_one, small_boards

from grader.lightsout import words
from grader.message import Message, say
from grader.model.record import Note, Place
from grader.model.symptom import Symptom
from grader.report.story import story_of
from grader.report.terminal import Writer, as_text
from grader.words import of_cases, of_causes
from grader.words.wording import ENGLISH

READY_TOO_SOON = dict(file="solution.py", method="isReady", put="return self.filled >= self.width * self.height - 1")
EACH_TWICE = dict(file="lights_out.py", find="return solutions", put="return solutions * 2")
LEAVES_ONE_OUT = dict(file="lights_out.py", find="return solutions", put="return solutions[1:]")
LINE_ONE = Place(file="01/solution.py", line=1)


@cache
def team():
    """It has a wrong isReady, and a wrong solve that is seen with a stand-in for isReady."""
    return marked(part_one("python", READY_TOO_SOON, EACH_TWICE), small_boards())


def card_of(cause):
    [card] = [card for card in story_of(team()).cards if card.finding.cause == cause]
    return card


def also_saying(message, cause):
    card = card_of(cause)
    first = card.examples[0]
    return replace(card, examples=[replace(first, says=[*first.says, message])])


def ids_found_false(card):
    return {claim.split(": ")[1].split(",")[0] for claim in false_claims_on(card, team())}


@pytest.mark.quick
def test_every_sentence_about_a_case_or_a_cause_is_checked_or_claims_nothing():
    """The words of a card's own frame lie among those of the rest of a report, so they are caught only when used."""
    could_be_said = {*of_cases.ENGLISH, *of_causes.ENGLISH, *words.ENGLISH, *Symptom}
    accounted_for = {*CHECKS, *CLAIM_NOTHING, *NEVER_ON_A_CARD}
    assert could_be_said - accounted_for == set()
    assert accounted_for - {*ENGLISH, *words.ENGLISH} == set()
    assert CLAIM_NOTHING.isdisjoint(CHECKS)


@pytest.mark.quick
def test_the_checks_own_rule_gives_the_known_counts():
    assert [len(game.solutions((side, side))) for side in (1, 2, 3, 4, 5)] == [1, 1, 1, 16, 4]
    assert {game.lights((3, 2), board) for board in game.solutions((3, 2))} == {"TTTTTT"}


def test_the_cards_are_true_as_they_stand():
    assert false_claims(team()) == []


@pytest.mark.parametrize(
    ("cause", "lie"),
    [
        ("isReady", say("wrong-result", method="isReady", got="False", expected="True")),
        ("isReady", say("call-timed-out", method="isReady")),
        ("isReady", say("only-full")),
        ("isReady", say("only-wide", right_on=["3x3"])),
        ("isReady", say("helpers-shared", method="equals", helpers=["_isLit"])),
        ("isReady", say("solve-is-right", methods=["isReady"])),
        ("isReady", say("advice-zero")),
        ("isReady", say("class-variables", fields=["_isLit"])),
        ("isReady", say("mending-returns", marks=99.0)),
        ("isReady", say("no-such-folder", folder="01", method="solve")),
        ("isReady", say("no-steps-with-stand-ins")),
        ("solve", say("solve-wrong", size="2x2", expected=2, found=0)),
        ("solve", say("solve-other-boards")),
        ("solve", say("passes-with-stand-ins", methods=["isReady"])),
        ("solve", say("nothing-lost")),  # it has no check
    ],
    ids=lambda value: value.id if isinstance(value, Message) else value,
)
def test_a_false_sentence_is_caught(cause, lie):
    assert ids_found_false(also_saying(lie, cause)) == {lie.id}


def test_a_false_headline_place_figure_or_note_is_caught():
    card = card_of("isReady")
    assert ids_found_false(replace(card, headline=say("throws", method="isReady"))) == {"throws"}
    elsewhere = say("begins-at", file="01/solution.py", method="isReady", line=1)
    assert ids_found_false(replace(card, where=elsewhere)) == {"begins-at"}
    assert "cost" in ids_found_false(replace(card, marks=card.marks + 1))
    assert "answered-here" in ids_found_false(replace(card, notes=[Note(place=LINE_ONE, message=say("answered-here"))]))


def test_a_failure_among_stand_ins_says_why_it_has_no_steps():
    card = card_of("solve")
    said = " ".join(as_text(Writer(WORDS).card(card)).split())
    assert "seen with working code in place of isReady" in said
    assert card.replay is None and "No steps are shown" in said
    assert card_of("isReady").replay and not card_of("isReady").why_no_steps


def test_a_failure_that_is_the_same_without_stand_ins_has_its_steps():
    both = marked(part_one("python", READY_TOO_SOON, LEAVES_ONE_OUT), small_boards())
    [card] = [card for card in story_of(both).cards if card.finding.cause == "solve"]
    assert card.replay and not card.why_no_steps and false_claims(both) == []
