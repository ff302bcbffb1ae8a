"""Says whose fault a failed script is, from the team's answers to all the scripts of its part."""

from grader.judge.answers import Answer
from grader.judge.check import Context, blocked, not_charged
from grader.judge.checks.script import answers_in
from grader.judge.observe import not_written
from grader.judge.script_causes import causes_of
from grader.judge.script_outcome import outcome_of, shortest
from grader.judge.subject import Subject
from grader.message import say
from grader.model.assignment import EITHER
from grader.model.record import Outcome
from grader.model.rubric import Case

_SHARE_THAT_CLEARS = 1 / 3


class ScriptTracer:
    def __init__(self, contexts: list[Context], subject: Subject) -> None:
        """`contexts` has one for each case that is a script."""
        self._subject = subject
        self._trials = {context.case.id: answers_in(context) for context in contexts}
        answers = [answer for trials in self._trials.values() for trial in trials for answer in trial]
        self._causes = causes_of(answers, subject)
        self._cases = [context.case for context in contexts]
        self._pay_in = self._where_each_method_pays()

    def _wrong_in(self, case: Case) -> list[Answer]:
        return [answer for trial in self._trials[case.id] for answer in trial if not answer.is_right]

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
        return {method: own.get(method, first[method]) for method in first}

    def _name_of(self, method: str) -> str:
        """The cause to charge. It is the method alone if any of its failures leaves no doubt."""
        doubts = [cause.or_else for cause in self._causes.values() if cause.method == method]
        if not all(doubts):
            return method
        return EITHER.join([method, *sorted(frozenset.union(*doubts))])

    def trace(self, case: Case) -> Outcome:
        wrong = self._wrong_in(case)
        paid_here = [answer for answer in wrong if case.id in self._pay_in[self._causes[answer].method]]
        if paid_here:
            return self._charged(min(paid_here, key=lambda answer: self._causes[answer].method != case.about))
        trials = self._trials[case.id]
        judged = [trial for trial in trials if _shows_the_method_right(trial, case)]
        causes = list(dict.fromkeys(self._name_of(self._causes[answer].method) for answer in wrong))
        if self._is_shown_right_often(case.topic):
            return not_charged(say("fails-through", methods=causes), right_on=[(len(judged),)])
        outcome = blocked(*causes)
        outcome.suspects = [case.about or case.id]
        if judged or any(answer.is_right and answer.method == case.about for trial in trials for answer in trial):
            outcome.right_on = [(len(judged),)]
        return outcome

    def _is_shown_right_often(self, topic: str) -> bool:
        """Then the topic's method does not depend on the faulty one, even if some of its trials do."""
        shown_right = 0
        every_trial = 0
        for case in self._cases:
            if case.topic == topic:
                trials = self._trials[case.id]
                shown_right += len([trial for trial in trials if _shows_the_method_right(trial, case)])
                every_trial += len(trials)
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
    if any(not answer.is_right and not answer.step.looks_after for answer in trial):
        return False
    seen = [answer for answer in trial if answer.method == case.about or answer.step.looks_after]
    checked = [answer for answer in seen if answer.step.expects_something]
    return not checked or any(answer.is_right for answer in checked)
