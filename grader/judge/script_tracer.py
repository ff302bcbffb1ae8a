"""Says whose fault a failed script is, from the team's answers to all the scripts of its part."""

from grader.judge.answers import Answer, right_among, wrong_among
from grader.judge.check import Context, blocked, not_charged
from grader.judge.checks.script import answers_in
from grader.judge.observe import not_written
from grader.judge.script_causes import causes_of
from grader.judge.script_facts import methods_of
from grader.judge.script_outcome import outcome_of, shortest
from grader.judge.subject import Subject
from grader.message import say
from grader.model.assignment import EITHER
from grader.model.record import Outcome
from grader.model.rubric import Case

# A method keeps its marks if this share of its trials show it right, and the rest fail through another's bug.
_SHARE_THAT_CLEARS = 1 / 3


class ScriptTracer:
    def __init__(self, contexts: list[Context], subject: Subject) -> None:
        """`contexts` has one for each case that is a script."""
        self._subject = subject
        self._cases: list[Case] = []
        self._trials: dict[str, list[list[Answer]]] = {}
        answers = []
        for context in contexts:
            self._cases.append(context.case)
            self._trials[context.case.id] = answers_in(context)
            answers += self._answers_in(context.case)
        self._causes = causes_of(answers, subject)
        self._pay_in = self._where_each_method_pays()

    def _answers_in(self, case: Case) -> list[Answer]:
        answers = []
        for trial in self._trials[case.id]:
            answers += trial
        return answers

    def _wrong_in(self, case: Case) -> list[Answer]:
        return wrong_among(self._answers_in(case))

    def _where_each_method_pays(self) -> dict[str, list[str]]:
        """In its own cases. If its fault shows in none of those, in the first case that does show it."""
        own: dict[str, list[str]] = {}
        first: dict[str, list[str]] = {}
        for case in self._cases:
            for answer in self._wrong_in(case):
                method = self._causes[answer].method
                first.setdefault(method, [case.id])
                if method == case.about:
                    own.setdefault(method, []).append(case.id)
        return first | own

    def _name_of(self, method: str) -> str:
        """The cause to charge. It is the method alone if any of its failures leaves no doubt."""
        doubts: set[str] = set()
        for cause in self._causes.values():
            if cause.method != method:
                continue
            if not cause.or_else:
                return method
            doubts |= cause.or_else
        return EITHER.join([method, *sorted(doubts)])

    def trace(self, case: Case) -> Outcome:
        """The outcome of a case that has a wrong answer."""
        to_charge = self._answer_to_charge(case)
        if to_charge:
            return self._charged(to_charge)
        return self._failed_through_others(case)

    def _answer_to_charge(self, case: Case) -> Answer | None:
        """A wrong answer whose cause pays in this case. One that is the fault of the case's own method comes first."""
        first = None
        for answer in self._wrong_in(case):
            method = self._causes[answer].method
            if case.id not in self._pay_in[method]:
                continue
            if method == case.about:
                return answer
            if first is None:
                first = answer
        return first

    def _failed_through_others(self, case: Case) -> Outcome:
        """For a case whose wrong answers are all paid for in other cases."""
        causes = []
        for answer in self._wrong_in(case):
            cause = self._name_of(self._causes[answer].method)
            if cause not in causes:
                causes.append(cause)
        shown_right = self._trials_shown_right(case)
        if self._is_shown_right_often(case.topic):
            return not_charged(say("fails-through", methods=causes), right_on=[(shown_right,)])
        outcome = blocked(*causes)
        outcome.suspects = [case.about or case.id]
        ever_right = methods_of(right_among(self._answers_in(case)))
        if shown_right or case.about in ever_right:
            outcome.right_on = [(shown_right,)]
        return outcome

    def _trials_shown_right(self, case: Case) -> int:
        count = 0
        for trial in self._trials[case.id]:
            if _shows_the_method_right(trial, case):
                count += 1
        return count

    def _is_shown_right_often(self, topic: str) -> bool:
        """Then the topic's method does not depend on the faulty one, even if some of its trials do."""
        shown_right = 0
        every_trial = 0
        for case in self._cases:
            if case.topic == topic:
                shown_right += self._trials_shown_right(case)
                every_trial += len(self._trials[case.id])
        return shown_right >= _SHARE_THAT_CLEARS * every_trial

    def _charged(self, wrong: Answer) -> Outcome:
        method = self._causes[wrong].method
        if method in self._subject.built.survey.unwritten:
            return not_written(method)
        outcome = outcome_of(self._subject, shortest(self._subject, wrong))
        cause = self._name_of(method)
        outcome.suspects = [cause]
        if method != wrong.method:  # then the line that threw is not the one to mend
            outcome.place = None
        if cause != method:
            outcome.says.append(say("cannot-tell-which", method=cause))
        return outcome


def _shows_the_method_right(trial: list[Answer], case: Case) -> bool:
    """Was the case's method reached, and right as far as the methods that work can see?"""
    for answer in wrong_among(trial):
        if not answer.step.looks_after:
            return False
    checked = []
    for answer in trial:
        if not answer.step.expects_something:
            continue
        if answer.method == case.about or answer.step.looks_after:
            checked.append(answer)
    if not checked:
        return True
    return bool(right_among(checked))
