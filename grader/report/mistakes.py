"""Says what a team did wrong, in words that every team with the same mistake shares.

A finding names a faulty method. A *mistake* is one way in which it is wrong, so a finding may have several: one
method may accept an unfinished board, and also reject a working one. Each mistake is a sentence that follows
"7 of 12 teams". It is made only from our own words, the assignment's names and the cases, so it names nobody.
"""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from grader.mark.findings import Finding, MarkedCase
from grader.mark.marks import MarkedTeam
from grader.model.assignment import EITHER
from grader.model.record import Record
from grader.model.rubric import BY_HAND, Case
from grader.model.symptom import Symptom
from grader.report.failing_call import FailingCall, failing_call
from grader.report.headlines import unattempted_part
from grader.words.wording import wording

# For what is wrong whatever the call. The key is the id of the outcome's first message, or else its symptom.
_IN_THE_FILES = {
    "no-top-folder": "hand in an archive with no top folder",
    "name-has-placeholder": "leave the placeholder numbers in the name of the top folder",
    "name-wrong": "give the top folder the wrong name",
    "part-in-top-folder": "put a part in the top folder, and not in its own",
    "part-elsewhere": "put a part in the wrong folder",
    "files-missing": "leave out a file that is required",
    "no-readme": "hand in no README.txt",
    "readme-misplaced": "put the README in the wrong place, or under the wrong name",
    "readme-no-number": "give no student number in README.txt",
    "readme-no-names": "leave the placeholder for names in README.txt",
    "class-in-package": "put a class in a package",
    "uses-libraries": "use a library class where none is allowed",
    Symptom.DOES_NOT_COMPILE: "hand in code that does not compile or load",
}
_IN_A_METHOD = {
    Symptom.DOES_NOT_COMPILE: "have code in {method} that does not compile",
    Symptom.WRONG_DECLARATION: "do not declare {method} as asked",
    Symptom.USES_A_BANNED_NAME: "use a banned name in {method}",
    Symptom.MISSING: "do not have {method}, or not with the parameters that are asked for",
}
# For what one call showed. {where} is that call, or else the method and the case.
_IN_A_CALL = {
    Symptom.THROWS: "throw an exception in {where}",
    Symptom.STOPS_THE_PROGRAM: "stop the whole program in {where}",
    Symptom.DOES_NOT_END: "go past the limits on time or output in {where}",
    Symptom.OUT_OF_MEMORY: "run out of memory in {where}",
    Symptom.WRONG_ANSWER: "give a wrong answer in {where}",
    Symptom.WRONG_THE_SECOND_TIME: "give a wrong answer the second time, in {where}",
    Symptom.WRONG_OUTPUT: "do not print what is asked in {where}",
    Symptom.WRONG_EXCEPTION: "throw no exception where one is due, in {where}",
    Symptom.WRONG_CONTENTS: "leave the wrong values in an argument, in {where}",
    Symptom.CHANGES_ITS_ARGUMENT: "change an argument that should be left alone, in {where}",
}
_IRREGULAR_VERBS = {"have": "has", "do": "does", "go": "goes", "crash": "crashes"}


@dataclass(frozen=True)
class Mistake:
    """Two teams have the same mistake if these are equal."""

    plural: str
    """Such as "accept an unfinished board". Its first word is its verb, and `singular` changes no other."""
    is_in_what_was_written: bool = True
    """False if the mistake is only that something was not attempted."""
    only_in: FailingCall | None = None
    """The call that tells it from other mistakes, where the sentence does not."""

    @property
    def singular(self) -> str:
        verb, _, rest = self.plural.partition(" ")
        return f"{_IRREGULAR_VERBS.get(verb, verb + 's')} {rest}"

    @property
    def on_its_own(self) -> str:
        """Such as "Accepts an unfinished board"."""
        return self.singular[0].upper() + self.singular[1:]

    @property
    def id(self) -> str:
        return "mistake-" + hashlib.sha256(ascii(self).encode()).hexdigest()[:8]


@dataclass
class MadeMistake:
    """One team's mistake."""

    mistake: Mistake
    cause: str
    case: Case
    """The first that showed it."""
    call: FailingCall
    marks: float = 0


@lru_cache(maxsize=1024)  # after each ruling the desk asks again, and few teams have changed
def mistakes_of(marked: MarkedTeam) -> list[MadeMistake]:
    """Costliest first. What a ruling has forgiven is left out, and so is what a person marks."""
    made = []
    for finding in marked.open_findings:
        assert marked.record  # there are no findings without one
        if finding.marks_after_rulings > 0 and not _is_for_a_person(finding):
            made += _mistakes_in(finding, marked.record)
    return sorted(made, key=lambda each: -round(each.marks, 6))


def _is_for_a_person(finding: Finding) -> bool:
    first = finding.first
    return first.case.check == BY_HAND or first.outcome.verdict == "review" or first.outcome.is_faked


def _mistakes_in(finding: Finding, record: Record) -> list[MadeMistake]:
    """Their marks add up to the finding's."""
    charged = [marked_case for marked_case in finding.cases if finding.share_of(marked_case) > 0]
    if unwritten := _unwritten(finding, record):
        return [MadeMistake(unwritten, finding.cause, charged[0].case, FailingCall(), finding.marks_after_rulings)]

    mistake_in = _mistakes_by_case(finding)
    if not mistake_in:
        mistake_in = {charged[0].case.id: _vaguest_mistake(finding, charged[0])}
    made: dict[Mistake, MadeMistake] = {}
    marks_left = 0.0
    for marked_case in charged:
        mistake = mistake_in.get(marked_case.case.id)
        if mistake is None:
            marks_left += finding.share_of(marked_case)
            continue
        if mistake not in made:
            call = failing_call(marked_case.outcome, finding.assignment)
            made[mistake] = MadeMistake(mistake, finding.cause, marked_case.case, call)
        made[mistake].marks += finding.share_of(marked_case)
    # Nothing shows which of a method's mistakes its knock-on is due to, so they share it.
    for each in made.values():
        each.marks += marks_left / len(made)
    return list(made.values())


def _unwritten(finding: Finding, record: Record) -> Mistake | None:
    """How an empty method fails says nothing of what the team understood."""
    if part := unattempted_part(finding):
        what = f"part {part}" if finding.assignment.has_parts else "the exercise"
        return Mistake(f"have not attempted {what}", is_in_what_was_written=False)
    if finding.cause in record.unwritten:
        return Mistake(f"have not written {_name_of(finding)}", is_in_what_was_written=False)
    return None


def _mistakes_by_case(finding: Finding) -> dict[str, Mistake]:
    """The mistake that each of the finding's own cases shows, by the case's id. Some cases show none for certain."""
    telling = [marked_case for marked_case in finding.own if _shows_its_own_fault(marked_case, finding)]
    mistake_in = {}
    symptoms_named = set()
    for marked_case in telling:
        if sentence := _known_sentence(marked_case, finding):
            names = finding.assignment.names | {"method": _name_of(finding)}
            mistake_in[marked_case.case.id] = Mistake(sentence.format_map(names))
            symptoms_named.add(marked_case.outcome.symptom)

    # One bug fails many calls, so of the other cases, the first with each symptom speaks for the rest.
    by_symptom: dict[Symptom | None, Mistake] = {}
    for marked_case in telling:
        symptom = marked_case.outcome.symptom
        if symptom in symptoms_named or symptom not in _IN_A_CALL or not marked_case.outcome.code:
            continue
        if symptom not in by_symptom:
            by_symptom[symptom] = _seen_in_a_call(marked_case, finding)
        mistake_in[marked_case.case.id] = by_symptom[symptom]
    return mistake_in


def _shows_its_own_fault(marked_case: MarkedCase, finding: Finding) -> bool:
    """Where only an experiment found the cause, what was seen may be another method's doing."""
    outcome = marked_case.outcome
    if not outcome.says or outcome.verdict in ("skipped", "review") or finding.share_of(marked_case) == 0:
        return False
    if outcome.symptom == Symptom.TOO_MUCH_WORK:  # that is true of the work, whichever method is to blame
        return True
    return not outcome.mended_by and not outcome.blocked_by


def _known_sentence(marked_case: MarkedCase, finding: Finding) -> str | None:
    """The assignment's own sentence for this failure, or else one that does not depend on the call."""
    if finding.shown_by(marked_case) != finding.cause:
        return None
    cause = finding.cause
    check = marked_case.case.check
    for way in _ways_of_failing(marked_case):
        for key in ((cause, check, way), (cause, "*", way), ("*", "*", way)):
            if key in finding.assignment.mistakes:
                return finding.assignment.mistakes[key]
        if finding.method and way in _IN_A_METHOD:
            return _IN_A_METHOD[Symptom(way)]
        if way in _IN_THE_FILES:
            return _IN_THE_FILES[way]
    return None


def _ways_of_failing(marked_case: MarkedCase) -> list[str]:
    """Names for how the case failed, the most exact first."""
    outcome = marked_case.outcome
    message = outcome.says[0]
    ways = [message.id]
    if message.id == "wrong-result":
        ways.insert(0, f"says-{message.values['got']}".lower())
    if outcome.symptom:
        ways.append(outcome.symptom)
    return ways


def _seen_in_a_call(marked_case: MarkedCase, finding: Finding) -> Mistake:
    outcome = marked_case.outcome
    assert outcome.symptom
    method = _name_of(finding)
    shown_by = finding.shown_by(marked_case)
    if shown_by != finding.cause:
        if not finding.method or shown_by not in finding.assignment.members:
            return _vaguest_mistake(finding, marked_case)
        other = wording(finding.assignment).format_field(shown_by, "name")
        return Mistake(f"have a fault in {method} that shows in {other}", only_in=_telling_call(marked_case, finding))
    sentence = _IN_A_CALL[outcome.symptom]
    if outcome.only_when:
        return Mistake(sentence.format(where=f"{method} {wording(finding.assignment).of(outcome.only_when)}"))
    call = failing_call(outcome, finding.assignment)
    if call.in_one_line and marked_case.case.check == "script":
        return Mistake(sentence.format(where=call.in_one_line))
    where = f"{method} (case “{marked_case.case.title}”)"
    if _title_names_the_method(marked_case, finding):
        where = f"the case “{marked_case.case.title}”"
    return Mistake(sentence.format(where=where), only_in=_telling_call(marked_case, finding))


def _vaguest_mistake(finding: Finding, marked_case: MarkedCase) -> Mistake:
    """The last resort: a sentence that names only the method and the case, and so is true of any finding."""
    title = marked_case.case.title
    sentence = f"lose marks in the case “{title}”"
    is_in_the_code = finding.method or EITHER in finding.cause
    if is_in_the_code and not _title_names_the_method(marked_case, finding):
        sentence = f"have a fault in {_name_of(finding)} (case “{title}”)"
    return Mistake(sentence, only_in=_telling_call(marked_case, finding))


def _title_names_the_method(marked_case: MarkedCase, finding: Finding) -> bool:
    return marked_case.case.title.lower().startswith(_name_of(finding).lower())


def _telling_call(marked_case: MarkedCase, finding: Finding) -> FailingCall | None:
    """A script holds many calls, and teams that fail different ones are wrong in different ways."""
    if marked_case.case.check != "script":
        return None
    return failing_call(marked_case.outcome, finding.assignment)


def _name_of(finding: Finding) -> str:
    return wording(finding.assignment).format_field(finding.cause, "name")
