"""A card's headline, its places and its steps."""

import re

from claims.sentence import checks, none_passed, plain
from grader.model.record import Place

_VERDICTS = {
    "throws": ["crashed"],
    "stops-the-program": ["crashed"],
    "does-not-end": ["timeout", "output-limit"],
    "runs-out-of-memory": ["memory"],
}
_SHOWN_BY = {
    "throws": "call-threw",
    "stops-the-program": "call-exited call-died",
    "does-not-end": "call-timed-out call-kept-queueing call-kept-printing",
    "runs-out-of-memory": "call-out-of-memory",
    "fails-to-compile": "does-not-compile",
    "answers-wrongly": "wrong-result one-sided text-other-cells text-unreadable solve-wrong solve-no-list",
    "answers-wrongly-later": "solve-right-only-at-first only-after-other-calls",
    "never-varies": "prunes-nothing-or-all finish-constant",
    "works-on-other-input": "wrong-size arguments-ignored solved-nothing",
    "prints-wrongly": "wrong-output",
    "fails-to-throw": "did-not-throw should-throw",
    "leaves-wrong-contents": "wrong-variable",
    "changes-its-argument": "wrong-variable",
    "spoils-an-object": "wrong-object wrong-result",
    "loses-values": "boards-held-alike values-misplaced last-move-not-counted",
    "stores-in-another-order": "fills-by-columns",
    "swaps-its-arguments": "sides-swapped",
    "shares-data": "boards-share-data",
    "copy-not-separate": "copy-shares-data",
    "skips-a-call": "never-called",
    "does-too-much-work": "over-budget",
    "uses-what-is-banned": "uses-a-banned-name",
    "strays-from-handout": (
        "method-misnamed signature-differs equals-overloaded lacks-interface queue-not-on-array-list"
    ),
    "headline-overflow": "overflow-silent overflow-same-text",
    "headline-algorithm": "not-breadth-first queue-plays-no-part no-search queues-too-many saves-little",
    "headline-main": "too-many-boards boards-missing no-count no-progress",
    "headline-format": "other-brackets main-other-brackets no-stars no-last-line",
    "code-does-not-compile": "does-not-compile class-does-not-compile call-broken",
    "code-does-not-load": "call-threw call-exited call-died call-timed-out call-kept-printing call-out-of-memory",
    "folder-misnamed": "no-top-folder name-has-placeholder name-wrong",
    "part-misplaced": "part-in-top-folder part-elsewhere readme-misplaced",
    "files-are-missing": "files-missing",
    "readme-falls-short": "no-readme readme-no-number readme-no-names",
    "class-strays": "class-misnamed class-not-public class-in-package lacks-interface",
    "uses-a-library": "uses-libraries",
}
"""For each headline, the sentences that bear it out. Each of those has a check of its own."""
_BLAME_THE_METHOD_CALLED = [*_VERDICTS, "answers-wrongly", "prints-wrongly", "fails-to-throw"]
_STEPS_IN_A_TERMINAL = 4


@checks(*_SHOWN_BY)
def the_first_example_shows_it(said):
    assert said.also_says(*_SHOWN_BY[said.id].split())
    assert said.outcome.verdict in _VERDICTS.get(said.id, [said.outcome.verdict])
    assert said.message.values.get("method", said.cause) == said.cause


@checks(*_BLAME_THE_METHOD_CALLED)
def it_was_this_method_that_did_so(said):
    assert said.outcome.says[0].values.get("method", said.cause) == said.cause
    assert not said.outcome.mended_by


@checks("has-a-bug", "name-of")
def it_is_charged_and_only_what_is_written_has_a_bug(said):
    assert said["method"] == said.cause
    assert said.cases_charged_to(said.cause)
    assert said.id == "name-of" or said.cause not in said.team.record.unwritten


@checks("headline-where")
def both_halves_are_of_one_failure(said):
    assert said["where"] == said.outcome.only_when


@checks("part-not-attempted", "not-attempted")
def nothing_passes_in_that_part(said):
    of_the_part = [case for case in said.team.cases if case.part == said["part"]]
    assert none_passed(case for case in of_the_part if case.case.runs_code)
    assert said["part"] not in said.team.record.served_by
    assert said.cause == f"part-{said['part']}"


@checks("waits-for-review", "was-reviewed", "by-hand", "backstop", "call-slow", "call-waited", "out-of-time")
def it_is_left_to_a_person(said):
    assert said.outcome.verdict == "review"
    assert (said.id == "was-reviewed") == all(case.ruling for case in said.cases_charged_to(said.cause))


@checks("tested", "also-fails", "also-fails-id", "case-not-met")
def that_case_failed_and_is_charged_here(said):
    cases = [case for case in said.cases_charged_to(said.cause) if case.case.title == said["title"]]
    assert cases
    assert none_passed(cases)
    assert said.message.values.get("case", cases[0].case.id) in [case.case.id for case in cases]


@checks("part-and-source")
def the_case_is_in_that_part(said):
    [case] = [case for case in said.team.cases if case.case.id == said.case.id]
    assert (said["part"], said["source"]) == (case.part, case.case.source)


@checks("as-written")
def it_is_the_title_or_the_hint_of_a_case_that_failed(said):
    """A case's hint is advice on what that case tests."""
    titles = [case.case.title for case in said.cases_charged_to(said.cause)]
    assert said["text"] in [*titles, said.case.hint]
    assert not said.outcome.passed


@checks("lies-elsewhere")
def only_knock_on_is_shown(said):
    assert all(case.charge.kind != "own" for case in said.card.finding.cases)


@checks("figure-after-ruling")
def a_ruling_gives_that_reason(said):
    assert said["reason"] in [ruling.reason for ruling in said.team.rulings]


# Places.


@checks("text")
def it_is_a_file_a_zero_or_the_fields(said):
    replay = said.outcome.replay
    fields = [replay.fields_before, replay.fields_after] if replay else []
    assert said["text"] in ["0", said.team.team.counted.submission.readme_path, *said.files, *fields]


@checks("file-and-line")
def something_is_known_of_that_line(said):
    code = said.team.record.code[said.cause]
    places = [*code.marked, *(case.outcome.place for case in said.cases_charged_to(said.cause))]
    places += [mended.places[0] for mended in code.mended_lines]
    assert Place(file=said["file"], line=said["line"]) in places


@checks("line")
def a_note_is_on_that_line_and_it_is_shown(said):
    [place, *_] = [note.place for note in [*said.card.notes, *said.card.code.slips] if note.place.line == said["line"]]
    assert any(excerpt.holds(place) for excerpt in said.card.code.excerpts)


@checks("begins-at")
def the_method_begins_there(said):
    line = said.line(Place(file=said["file"], line=said["line"]))
    assert said["method"] in (said.cause, said.card.code.name)
    assert re.search(r"\b(?:def|class|public|private|static|boolean|void|if __name__)\b", line)
    assert any(name in plain(line) for name in spellings_of(said["method"], said))


def spellings_of(key, said):
    """What the line that declares this method may call it."""
    pythons_own = {"constructor": "init", "copy": "init", "equals": "eq", "toString": "str"}
    names = [key, said.card.code.name or key, pythons_own.get(key, key)]
    member = said.team.assignment.members.get(key)
    if member and member.is_constructor:
        names.append(member.owner)
    return [plain(name) for name in names]


@checks("the-same-in")
def the_other_folders_have_the_same_lines(said):
    lines = [mended.typed for mended in said.card.code.mended_lines if mended.places[0].line == _line_of(said["where"])]
    if not lines:
        lines = [line for excerpt in said.card.code.excerpts for line in excerpt.lines]
    for folder in said["folders"]:
        theirs = "".join(text for path, text in said.files.items() if path.startswith(f"{folder}/"))
        theirs = "".join(theirs.split())
        assert all("".join(line.split()) in theirs for line in lines)


def _line_of(where):
    return where.values.get("line")


# Steps.


@checks("answered-here")
def that_line_returned_what_was_got(said):
    assert "return" in said.line(said.place)
    assert said.place in said.outcome.replay.ran
    constant = re.search(r"(?i)\breturn (true|false);?$", said.line(said.place).rstrip())
    got = said.outcome.says[0].values.get("got")
    if constant and got and said.outcome.says[0].values["method"] == said.cause:
        assert constant[1] == got


@checks("key-to-the-listing", "sign-of-running")
def the_marked_lines_are_those_that_ran(said):
    replay = said.outcome.replay
    assert replay.ran
    assert set(replay.ran).isdisjoint(replay.not_run)
    assert all(step.place in replay.ran for step in replay.last_steps)


@checks("lines-not-run")
def none_of_those_ran(said):
    ran = [place.line for place in said.outcome.replay.ran if place.file == said.card.place.file]
    for stretch in said["lines"].split(", "):
        ends = [int(number) for number in stretch.split("-")]
        assert not any(ends[0] <= line <= ends[-1] for line in ran)


@checks("steps-all", "steps-last", "steps-in-all-calls", "steps-endless")
def the_steps_are_the_teams_own(said):
    replay = said.outcome.replay
    assert said["method"] in said.cause.split("|")
    assert not said.also_says("seen-with-stand-ins", "judged-alone")
    assert 0 < len(replay.last_steps) <= replay.step_count
    for step in replay.last_steps:
        assert step.source == said.line(step.place).strip()[:200]


@checks("steps-all")
def no_step_is_left_out(said):
    replay = said.outcome.replay
    assert {step.place for step in replay.last_steps} == set(replay.ran)


@checks("steps-last")
def some_steps_are_left_out(said):
    assert said["shown"] < said["count"] == said.outcome.replay.step_count
    assert said["shown"] in (len(said.outcome.replay.last_steps), _STEPS_IN_A_TERMINAL)


@checks("steps-endless")
def it_was_stopped(said):
    assert said.outcome.verdict in ("timeout", "output-limit")
    assert said["count"] == said.outcome.replay.step_count


@checks("in-the-last-call", "in-these-calls")
def those_calls_are_shown(said):
    assert said.outcome.code
    assert said.outcome.replay.is_of_one_call == (said.id == "in-the-last-call")


@checks("fields-unchanged")
def the_fields_are_the_same(said):
    assert said.outcome.replay.fields_before == said.outcome.replay.fields_after


@checks("no-steps-with-stand-ins")
def stand_ins_took_part(said):
    assert said.outcome.replay is None
    assert said.outcome.calls_had_stand_ins
