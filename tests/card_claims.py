"""Holds what a team's cards say against its outcomes and its source. The catalogue's test and the laws use it."""

import re

from grader.lightsout.size import Size
from grader.report.cards import CardKind
from grader.report.story import story_of
from grader.words.wording import wording

SHAPES = {
    "on-one-row": lambda size, moves: size.height == 1,
    "on-one-column": lambda size, moves: size.width == 1,
    "on-thin": lambda size, moves: min(size) == 1,
    "on-oblong": lambda size, moves: size.width != size.height,
    "on-wide": lambda size, moves: size.width > size.height,
    "on-tall": lambda size, moves: size.width < size.height,
    "on-larger": lambda size, moves: size.cells > 9,
    "on-unfinished": lambda size, moves: moves < size.cells,
    "on-full": lambda size, moves: moves >= size.cells,
}
VERDICTS = {
    "throws": ["crashed"],
    "stops-the-program": ["crashed"],
    "does-not-end": ["timeout", "output-limit"],
    "runs-out-of-memory": ["memory"],
    "answers-wrongly": ["failed"],
    "prints-wrongly": ["failed"],
}


def false_claims(marked):
    """One line for each sentence that the evidence does not bear out."""
    story = story_of(marked)
    claims = []
    if [card.kind for card in story.cards] != sorted(card.kind for card in story.cards):
        claims.append("the cards are out of order")
    for card in story.cards:
        for test in (_headline, _only_on_some_boards, _where, _results, _output, _replay, _unwritten, _knock_on):
            claims += [f"{card.finding.cause}: {claim}" for claim in test(card, marked)]
    return claims


def _line(place, marked):
    return marked.team.counted.submission.source[place.file].split("\n")[place.line - 1]


def _headline(card, marked):
    what = card.headline.values.get("what", card.headline)
    verdict = card.examples[0].marked.outcome.verdict
    if verdict not in VERDICTS.get(what.id, [verdict]):
        yield f"it is headed {what.id}, over a case that {verdict}"


def _boards_in(code):
    """Each board's size, and how many moves the code to paste gives it."""
    boards = []
    for name, width, height in re.findall(r"(\w+) = (?:new )?Solution\((\d+), (\d+)\)", code):
        lines = [line for line in code.split("\n") if re.search(rf"\b{name}\.set_?[Nn]ext\(", line)]
        moves = sum(len("".join(re.findall(r'"([TF]+)"', line)) or "T") for line in lines)
        boards.append((Size(int(width), int(height)), moves))
    sizes = re.findall(r"(?:solve\(|LightsOut |\.py )(\d+),? (\d+)", code)
    return boards + [(Size(int(width), int(height)), 0) for width, height in sizes]


def _only_on_some_boards(card, marked):
    for example in card.examples:
        claim = example.marked.outcome.only_when
        if claim is None or claim.id not in SHAPES:
            continue
        for case in card.finding.own:
            boards = _boards_in(case.outcome.code)
            enough = all if claim.id in ("on-unfinished", "on-full") else any
            if boards and not enough(SHAPES[claim.id](size, moves) for size, moves in boards):
                yield f"it fails only {claim.id}, and yet {case.case.id} fails too"


def _where(card, marked):
    where = card.where and card.where.values.get("where", card.where)
    if where and where.id == "begins-at":
        if not re.search(
            r"\b(?:def|class|public|private|static|boolean|void|if __name__)\b", _line(card.place, marked)
        ):
            yield f"nothing begins at line {card.place.line}"
    for note in card.notes:
        if note.message.id == "answered-here" and "return" not in _line(note.place, marked):
            yield f"no answer comes from line {note.place.line}"
        if note.message.id == "threw-here" and note.place not in [case.outcome.place for case in card.finding.own]:
            yield f"nothing was thrown at line {note.place.line}"


def _results(card, marked):
    for example in card.examples:
        for message in filter(None, [*example.says, example.marked.outcome.remark]):
            if "got" in message.values and message.values["got"] == message.values.get("expected"):
                yield "it got what was expected"
            command = re.search(r"(?:LightsOut|\.py) (\d+) (\d+)$", example.marked.outcome.code)
            if message.id == "no-last-line" and command and message.values["size"] != "x".join(command.groups()):
                yield "the last line is asked to give another size than the command's"


def _output(card, marked):
    for example in card.examples:
        had_stand_ins = any(message.id == "seen-with-stand-ins" for message in example.says)
        if example.output and had_stand_ins and example.output_label.id == "your-output":
            yield "the stand-ins' output is called the team's"


def _replay(card, marked):
    replay = card.replay
    if replay is None:
        return
    if set(replay.ran) & set(replay.not_run):
        yield "a line both ran and did not"
    for step in replay.last_steps:
        if step.place not in replay.ran or step.source != _line(step.place, marked).strip()[:200]:
            yield f"the step at line {step.place.line} is not of that line"
    if len(replay.last_steps) > replay.step_count:
        yield "it shows more steps than it took"


def _unwritten(card, marked):
    is_unwritten = card.finding.cause in marked.record.unwritten
    if is_unwritten and card.kind == CardKind.BUG:
        yield "it is not written, and is called wrong"
    if card.headline.id == "is-not-written" and not is_unwritten:
        yield "it is written"
    if card.kind == CardKind.NOT_WRITTEN and card.finding.method and not card.code.is_missing:
        if any(example.hints for example in card.examples):
            yield "it is not written, and gets a hint"


def _knock_on(card, marked):
    words = wording(marked.assignment)
    for message in card.on_mending:
        if message.id == "knock-on-means" and not card.finding.knock_on:
            yield "there is no knock-on"
        if message.id == "mend-others-too" and not set(message.values["methods"]) <= set(card.finding.other_causes):
            yield f"these are not at fault: {words.of(message)}"
    for message in card.code.good_news:
        searches = [case for case in marked.cases if case.case.topic == "solve" and marked.attempted(case.part)]
        if any(not case.outcome.passed and not case.outcome.mended_by for case in searches):
            yield f"solve is not shown to be right: {words.of(message)}"
