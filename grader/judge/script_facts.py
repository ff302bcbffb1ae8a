"""What a team's answers to the scripts show, and which of its methods call which. Nothing here chooses a cause.

Take the trial `s = new Stack()`, `s.push(1)`, `s.size() -> 1`. The answer of `size` is given in a *state*, which is the
first two calls. Its *builders* are the methods in those calls: the constructor and `push`.
"""

from collections.abc import Iterable
from typing import NamedTuple

from grader.judge.answers import Answer, changes_nothing, right_among, wrong_among
from grader.judge.subject import Subject
from grader.languages.outline import Outline
from grader.model.calls import Clear, MethodCall
from grader.model.values import Value

State = tuple[str, ...]


class Cause(NamedTuple):
    """The method that a wrong answer is put down to."""

    method: str
    or_else: frozenset[str] = frozenset()
    """Other methods that the calls do not rule out."""


class _Question(NamedTuple):
    """A call and its right result, whatever the state."""

    request: str
    expect: Value | None
    throws: str | None


def _question_of(answer: Answer) -> _Question:
    return _Question(answer.step.call.request, answer.step.expect, answer.step.throws)


def state_of(answer: Answer) -> State:
    return tuple(step.call.request for step in answer.history)


def states_of(answers: list[Answer]) -> set[State]:
    return set(map(state_of, answers))


def grouped_by_method(answers: Iterable[Answer]) -> dict[str, list[Answer]]:
    """The methods come in the order of their first answers."""
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        groups.setdefault(answer.method, []).append(answer)
    return groups


def methods_of(answers: list[Answer]) -> set[str]:
    return set(grouped_by_method(answers))


def is_after_a_clear(answer: Answer) -> bool:
    """Had the script emptied a collection that the object took or gave?"""
    return any(isinstance(step.call, Clear) for step in answer.history)


def is_after_a_change(answer: Answer) -> bool:
    """Is the object no longer as its constructor left it?"""
    for step in answer.history:
        if isinstance(step.call, MethodCall) and not step.throws:
            return True
    return False


def could_not_be_called(answer: Answer) -> bool:
    """Did the call meet a method that is missing, or that does not compile?"""
    return answer.reply.status in ("absent", "broken")


class Facts:
    """One team's answers to all the scripts of a part. Methods go by their keys."""

    def __init__(self, answers: list[Answer], subject: Subject) -> None:
        self.subject = subject
        self.assignment = subject.assignment
        self.unwritten = subject.built.survey.unwritten
        self.wrong = wrong_among(answers)
        # A step that expects nothing, and does not fail, says nothing about its method, so it is left out.
        self.answers: list[Answer] = []
        for answer in answers:
            if answer.step.expects_something or not answer.is_right:
                self.answers.append(answer)
        self._answers_of = grouped_by_method(self.answers)
        self._outline = Outline(subject.built.survey, subject.language)
        self._calls: dict[str, set[str]] = {}
        self._constructors = {key for key, member in self.assignment.members.items() if member.is_constructor}

    # What the source shows.

    def called_by(self, method: str) -> set[str]:
        """The methods that this one calls, directly or through others."""
        if method not in self._calls:
            found: set[str] = set()
            waiting = [method]
            while waiting:
                for called in self._outline.declared_methods_called_by(waiting.pop()) - found:
                    found.add(called)
                    waiting.append(called)
            self._calls[method] = found
        return self._calls[method]

    def relies_on(self, caller: str, called: str) -> bool:
        """Does the first call the second? Of two that call each other, neither counts as relying on the other."""
        if called not in self.called_by(caller):
            return False
        return caller not in self.called_by(called)

    def _fields_used_by(self, method: str) -> set[str]:
        fields = set()
        for each in {method, *self.called_by(method)}:
            fields |= self._outline.names_of_fields_used_by(each)
        return fields

    def without_plain_constructors(self, methods: set[str]) -> set[str]:
        """Every object begins with a constructor, so it is no clue that one ran. A copy constructor is a clue."""
        kept = set()
        for method in methods:
            member = self.assignment.members[method]
            if member.is_copy_constructor or not member.is_constructor:
                kept.add(method)
        return kept

    # What came before an answer.

    def builders(self, answer: Answer) -> list[str]:
        """The methods that made the state, in order."""
        builders = []
        for step in answer.history:
            if step.call.method in self.assignment.members:  # a step such as `x = [1, 2]` calls none of them
                builders.append(step.call.method)
        return builders

    def methods_run_before(self, answer: Answer) -> set[str]:
        """Its builders, and all that they call."""
        methods = set(self.builders(answer))
        for builder in set(methods):
            methods |= self.called_by(builder)
        return methods

    def builders_with_parents(self, answer: Answer) -> set[str]:
        """Its builders, and the constructors that their constructors run, such as that of a base class."""
        builders = set(self.builders(answer))
        for builder in builders & self._constructors:
            builders |= self.called_by(builder) & self._constructors
        return builders

    def changes_before(self, answer: Answer) -> set[str]:
        """The methods that changed anything earlier in its trial, on whichever object, and all that they call."""
        methods = set()
        for step in answer.steps[:-1]:
            if step.call.method in self.assignment.members and not changes_nothing(step.call, self.assignment):
                methods |= {step.call.method, *self.called_by(step.call.method)}
        return methods

    def built_with(self, builder: str, answers: list[Answer]) -> list[Answer]:
        """Those of the answers whose state this builder helped to make."""
        return [answer for answer in answers if builder in self.builders_with_parents(answer)]

    def is_seldom_called(self, builder: str) -> bool:
        """Does it come before fewer than half of the answers? One that is commoner precedes a wrong one by chance."""
        return len(self.built_with(builder, self.answers)) < len(self.answers) / 2

    # How a method did.

    def answers_of(self, method: str) -> list[Answer]:
        return self._answers_of.get(method, [])

    def wrong_answers_of(self, method: str) -> list[Answer]:
        return wrong_among(self.answers_of(method))

    def share_wrong(self, method: str) -> float:
        return len(self.wrong_answers_of(method)) / len(self.answers_of(method))

    def always_throws(self, method: str) -> bool:
        return all(answer.reply.status == "threw" for answer in self.answers_of(method))

    def is_wrong_only_after_a_clear(self, method: str) -> bool:
        return all(map(is_after_a_clear, self.wrong_answers_of(method)))

    def _answers_about(self, method: str) -> list[Answer]:
        """Its own answers, and those of the steps that are there to see what it did."""
        return [answer for answer in self.answers if method in (answer.method, answer.step.looks_after)]

    def passes_its_own_trials(self, method: str) -> bool:
        return not wrong_among(self._answers_about(method))

    def is_never_shown_right(self, method: str) -> bool:
        """It has trials of its own, but they never got as far as an answer, or never came out right."""
        if method not in self.assignment.topics.values():
            return False
        return not right_among(self._answers_about(method))

    def never_has_its_effect(self, builder: str) -> bool:
        """Is each method that it should affect, as setPrice should getPrice, wrong just after it?

        That getName is right after setPrice shows nothing, since it would be right without the call.
        """
        just_after = []
        for answer in self.answers:
            if answer.history and answer.history[-1].call.method == builder:
                just_after.append(answer)
        affected = self._methods_affected(just_after)
        if not affected:
            return False
        return affected <= methods_of(wrong_among(just_after))

    def _methods_affected(self, just_after: list[Answer]) -> set[str]:
        """Those whose right answer is seen to depend on the last call that built the state."""
        expected = {}
        for answer in self.answers:
            expected[state_of(answer), answer.step.call.request] = answer.step.expect
        affected = set()
        for answer in just_after:
            before = (state_of(answer)[:-1], answer.step.call.request)
            # If it was not asked before that call, the answer after a call with other arguments serves as well.
            if expected.setdefault(before, answer.step.expect) != answer.step.expect:
                affected.add(answer.method)
        return affected

    # How the other answers compare with some wrong ones.

    def is_right_in_the_state_of(self, method: str, wrong: Answer) -> bool:
        """Is `method` known to work in the state where this answer of another method went wrong?

        One answer can show that only for a method that takes nothing and changes nothing, such as `size()`.
        """
        member = self.assignment.members[method]
        if member.parameters or not member.changes_nothing:
            return False
        if not wrong.history:  # there is no state to compare
            return False
        wrong_member = self.assignment.members[wrong.method]
        if not wrong_member.changes_nothing:  # it may have called `method` halfway through a change
            return False
        if wrong_member.owner != member.owner:  # it called `method` on some other object
            return False
        there = [answer for answer in self.answers_of(method) if state_of(answer) == state_of(wrong)]
        if not there:
            return False
        return not wrong_among(there)

    def is_right_elsewhere(self, wrong: list[Answer]) -> bool:
        """Was one of these very answers given rightly, by an object that was built in another way?"""
        questions = set(map(_question_of, wrong))
        for method in methods_of(wrong):
            answered_rightly = map(_question_of, right_among(self.answers_of(method)))
            if questions.intersection(answered_rightly):
                return True
        return False

    def do_others_see_a_sound_object(self, method: str, wrong: list[Answer]) -> bool:
        """Are other methods right in states where this one goes wrong, and do they use all the fields that it uses?

        A right getBalance says nothing about the history that only the iterator reads.
        """
        states = states_of(wrong)
        right_there = []
        for answer in right_among(self.answers):
            if answer.method != method and state_of(answer) in states:
                right_there.append(answer)
        if not right_there:
            return False
        unseen = self._fields_used_by(method)
        not_refused = [answer for answer in right_there if not answer.step.throws]  # a refusal may read no field
        for other in methods_of(not_refused):
            unseen -= self._fields_used_by(other)
        return not unseen
