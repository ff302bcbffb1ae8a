"""Holds each sentence of a team's cards against its outcomes and its source. The catalogue's test and the laws use it.

Each card is really written out, as a page and for a terminal, and every message that is put into words is noted. A
message must have a check in claims/, or be listed in claims/no_claim.py, so a new sentence fails until it has either.
Importing the modules of claims/ fills in CHECKS.
"""

import traceback

from claims import of_boards, of_calls, of_errors, of_the_card, of_the_figures, of_the_search, of_the_source  # noqa: F401
from claims.no_claim import CLAIM_NOTHING
from claims.sentence import CHECKS, Sentence

from grader.message import Message, say
from grader.report import listings, replays
from grader.report.card_costs import change
from grader.report.cards import CardKind
from grader.report.pages import render
from grader.report.story import story_of
from grader.report.terminal import Writer
from grader.words.wording import Wording, wording

_ROOM_IN_A_TERMINAL = 30


class _NotingWording(Wording):
    """Keeps each message that it is given."""

    def __init__(self, assignment):
        super().__init__(assignment, "en")
        self.messages = []

    def of(self, message):
        self.messages.append(message)
        return super().of(message)


def false_claims(marked):
    """One line for each sentence that the evidence does not bear out."""
    cards = story_of(marked).cards
    claims = []
    if [card.kind for card in cards] != sorted(card.kind for card in cards):
        claims.append("the cards are out of order")
    for card in cards:
        claims += false_claims_on(card, marked)
    return claims


def false_claims_on(card, marked):
    claims = list(_misquoted_lines(card, marked))
    if card.kind == CardKind.BUG and card.finding.cause in marked.record.unwritten:
        claims.append("it is not written, and is called wrong")
    for sentence in sentences_on(card, marked):
        for reason in _why_it_is_false(sentence):
            claims.append(f'{sentence.id}, "{wording(marked.assignment).of(sentence.message)}": {reason}')
    return [f"{card.finding.cause}: {claim}" for claim in claims]


def _why_it_is_false(sentence):
    if sentence.id not in CHECKS and sentence.id not in CLAIM_NOTHING:
        yield "it has no check"
    for check in CHECKS.get(sentence.id, []):
        try:
            check(sentence)
        # The last four mean that what the sentence speaks of, such as a line or a board, is not there at all.
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            line = traceback.extract_tb(error.__traceback__)[-1].line
            yield f"{check.__name__} fails at `{line}`"


def sentences_on(card, marked):
    """A message is taken to be about the card's first example, unless it stands in another or beside a line."""
    first = card.examples[0]
    sentences = []
    for note in [*card.notes, *card.code.slips]:
        for message in _with_those_inside(note.message):
            sentences.append(Sentence(message, marked, card, first, note.place))
    for example in card.examples:
        words = _NotingWording(marked.assignment)
        list(Writer(words).example(example))
        labels = [say(grid.label) for grid in example.marked.outcome.grids]  # a terminal draws no large board
        sentences += [Sentence(message, marked, card, example) for message in [*words.messages, *labels]]
    known = [sentence.message for sentence in sentences]
    for message in _everything_written(card, marked):
        if message not in known:
            known.append(message)
            sentences.append(Sentence(message, marked, card, first))
    return sentences


def _with_those_inside(message):
    return [message, *(value for value in message.values.values() if isinstance(value, Message))]


def _everything_written(card, marked):
    words = _NotingWording(marked.assignment)

    def t(message, /, **values):
        return words.of(say(message, **values) if isinstance(message, str) else message)

    helpers = {"t": t, "change": change, "listings": listings, "replays": replays}
    render("card.html", card=card, assignment=marked.assignment, file_numbers={}, **helpers)
    words.of(card.label)
    list(Writer(words).card(card))
    Writer(words).card_within(card, _ROOM_IN_A_TERMINAL)
    return words.messages


def _misquoted_lines(card, marked):
    files = marked.team.counted.submission.source
    quoted = []
    for excerpt in card.code.excerpts:
        quoted += [(excerpt.file, number, line) for number, line in enumerate(excerpt.lines, excerpt.start)]
    for mended in card.code.mended_lines:
        quoted += [(place.file, place.line, mended.typed) for place in mended.places]
    for file, number, line in quoted:
        lines = dict(enumerate(files.get(file, "").split("\n"), 1))
        if line.strip() not in lines.get(number, ""):
            yield f"line {number} of {file} is not as it is shown"
