"""Works out, from all of a team's answers to the scripts, which method each wrong answer should be put down to.

A wrong `size()` may be the fault of `size`, or of the `remove` that came before it. A *state* is the calls that made an
object what it is. Since the scripts ask many things in many states, the pattern of wrong answers mostly tells:

- If only one method is wrong, while the others see the right object, the fault is that method's.
- If it is wrong only once a certain method has been called, or several go wrong together, the fault is in what built
  the state.
- If it calls another method that is wrong, that one comes first.

Where the pattern leaves a doubt, the likeliest method pays, and the others are named with it.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from grader.judge import explain
from grader.judge.answers import Answer, answers_to, changes_nothing, last_method_with
from grader.judge.script_outcome import shortest
from grader.judge.subject import Subject
from grader.languages.outline import Outline
from grader.model.calls import Clear, Look, MethodCall, New
from grader.model.script import Step, Trial

State = tuple[str, ...]
# So many states must agree before a pattern is taken for more than chance.
_ENOUGH_STATES = 3
_MOST_RERUNS = 3


class Cause(NamedTuple):
    method: str
    or_else: frozenset[str] = frozenset()
    """Other methods that the calls do not rule out."""


def causes_of(answers: list[Answer], subject: Subject) -> dict[Answer, Cause]:
    """A cause for each wrong answer."""
    return _Search(answers, subject).causes()


def _state(answer: Answer) -> State:
    return tuple(step.call.request for step in answer.history)


class _Suspicion(NamedTuple):
    answer: Answer
    method: str
    without_the_change: Trial


def _suspicions_of_sharing(answer: Answer) -> list[_Suspicion]:
    """After `b = a.copy()` and `a.remove(0)`, a wrong `b.size()` may be the fault of copy.

    Where nothing joins the two objects, a static field may, and then the constructor has not made a fresh start.
    """
    if not answer.history:
        return []
    suspicions = []
    earlier = list(answer.history)
    changes = []
    while not earlier[-1].call.makes and not earlier[-1].call.uses & answer.step.call.uses and len(earlier) > 1:
        changes.append(earlier.pop())
    if changes and (joiner := _method_that_joined(changes[-1], answer.step, earlier)):
        suspicions.append(_Suspicion(answer, joiner, (*earlier, answer.step)))
    made = [step for step in answer.steps if isinstance(step.call, New)]
    its_own = [step for step in made if step in answer.history]
    if its_own and len(its_own) < len(made):
        suspicions.append(_Suspicion(answer, its_own[0].call.method, (*answer.history, answer.step)))
    return [each for each in suspicions if each.method in answer.assignment.members]


def _method_that_joined(change: Step, look: Step, earlier: list[Step]) -> str | None:
    """The method that brought together the object that is changed and the one that is looked at."""
    joiner = None
    for step in earlier:
        variables = {step.call.makes, *step.call.uses} - {None}
        if len(variables) > 1 and variables & change.call.uses:
            joiner = step.call.method
            if variables & look.call.uses:  # it joined these very two, and not one of them to a third
                break
    return joiner


def _question(answer: Answer) -> object:
    """The call and its right result, whatever the state."""
    return answer.step.call.request, answer.step.expect, answer.step.throws


class _Search:
    def __init__(self, answers: list[Answer], subject: Subject) -> None:
        self._subject = subject
        self._assignment = subject.assignment
        self._found: dict[Answer, Cause] = {}
        self._answers_of: dict[str, list[Answer]] = defaultdict(list)
        for answer in answers:
            if answer.step.expects_something or not answer.is_right:
                self._answers_of[answer.method].append(answer)
        self._wrong = [answer for answer in answers if not answer.is_right]
        self._outline = Outline(subject.built.survey, subject.language)
        self._calls: dict[str, set[str]] = {}

    def causes(self) -> dict[Answer, Cause]:
        for answer in self._wrong:
            if cause := self._plain_to_see(answer):
                self._found[answer] = cause
        self._find_calls_that_should_change_nothing()
        self._find_changes_that_reach_another_object()
        follows = self._answers_that_follow_a_called_method()
        waiting = [answer for answer in self._wrong if answer not in self._found and answer not in follows]
        waiting = self._settle_one_builder_behind_several_methods(waiting)
        waiting = self._settle_methods_that_are_wrong_alone(waiting)
        waiting = self._settle_methods_that_are_wrong_alone(waiting)  # with those gone, others may now be alone
        self._settle_spoilt_states(waiting)
        for answer, called in follows.items():
            self._found[answer] = self._cause_behind(answer, called, follows)
        self._prefer_the_methods_that_others_call()
        self._prefer_one_bug_to_two()
        self._doubt_the_methods_that_are_called()
        return self._found

    def _calls_on(self, caller: str, called: str) -> bool:
        """By the source. Of two that call each other, neither comes first."""
        return called in self._called_by(caller) and caller not in self._called_by(called)

    def _called_by(self, method: str) -> set[str]:
        """Directly, or through others."""
        if method not in self._calls:
            self._calls[method] = self._outline.declared_methods_called_by(method)
            for called in list(self._calls[method]):
                self._calls[method] |= self._called_by(called)
        return self._calls[method]

    def _prefer_the_methods_that_others_call(self) -> None:
        """Such as a removeItem that spoils a list only because it calls the remove that does."""
        counts = Counter(cause.method for cause in self._found.values())
        for caller in counts:
            for called in counts:
                if self._calls_on(caller, called) and counts[called] >= counts[caller] / 4:
                    self._move(caller, called)

    def _move(self, old: str, new: str) -> None:
        causes = [cause for cause in self._found.values() if cause.method == new]
        for answer, cause in self._found.items():
            is_unwritten = old in self._subject.built.survey.unwritten or answer.reply.status in ("absent", "broken")
            if cause.method == old and causes and not is_unwritten:
                self._found[answer] = causes[0]

    def _prefer_one_bug_to_two(self) -> None:
        """A method that goes wrong only after another faulty one has run is taken to be right."""
        for method in sorted({cause.method for cause in self._found.values()}):
            its_answers = [answer for answer, cause in self._found.items() if cause.method == method]
            others = {cause.method: cause for cause in self._found.values() if cause.method != method}
            before_them_all = set(others).intersection(*map(self._methods_run_before, its_answers))
            culprits = [each for each in sorted(before_them_all) if self._is_seldom_called(each)]
            is_ever_wrong_itself = any(answer.reply.status in ("absent", "broken") for answer in its_answers)
            if culprits and not is_ever_wrong_itself and method not in self._subject.built.survey.unwritten:
                self._found |= dict.fromkeys(its_answers, others[culprits[0]])

    def _doubt_the_methods_that_are_called(self) -> None:
        """If a constructor calls a faulty setter, no object is sound enough for the setter to be judged alone."""
        causes = {cause.method for cause in self._found.values()}
        unproven: dict[str, set[str]] = {}
        for method in causes - self._subject.built.survey.unwritten:
            unproven[method] = {called for called in self._called_by(method) - causes if self._is_unproven(called)}
        for answer, cause in self._found.items():
            self._found[answer] = Cause(cause.method, cause.or_else | unproven.get(cause.method, set()))

    def _is_unproven(self, method: str) -> bool:
        """Its trials never got as far as an answer, or never came out right."""
        answers = []
        for its_answers in self._answers_of.values():
            answers += [answer for answer in its_answers if method in (answer.method, answer.step.looks_after)]
        return method in self._assignment.topics.values() and not any(answer.is_right for answer in answers)

    def _methods_run_before(self, answer: Answer) -> set[str]:
        methods = set(self._builders(answer))
        for builder in self._builders(answer):
            methods |= self._called_by(builder)
        return methods

    def _is_seldom_called(self, builder: str) -> bool:
        """One that builds most states comes before a wrong answer by chance."""
        answers = [answer for its_answers in self._answers_of.values() for answer in its_answers]
        return 2 * len([answer for answer in answers if builder in self._builders(answer)]) < len(answers)

    def _builders(self, answer: Answer) -> list[str]:
        """The methods that made the state, in order."""
        return [step.call.method for step in answer.history if step.call.method in self._assignment.members]

    def _plain_to_see(self, answer: Answer) -> Cause | None:
        survey = self._subject.built.survey
        for frame in answer.reply.stack[:1]:
            method = explain.method_at(self._subject, frame)
            if method and (method in survey.unwritten or answer.reply.status in ("absent", "broken")):
                return Cause(method)
        if answer.reply.status in ("absent", "broken") or answer.method in survey.unwritten:
            return Cause(answer.method)
        unwritten = [method for method in self._builders(answer) if method in survey.unwritten]
        if unwritten:
            return Cause(unwritten[0])
        if isinstance(answer.step.call, Look) and not self._is_after_a_clear(answer):
            return Cause(answer.method)
        return None

    def _is_after_a_clear(self, answer: Answer) -> bool:
        return any(isinstance(step.call, Clear) for step in answer.history)

    def _find_calls_that_should_change_nothing(self) -> None:
        """An answer may be wrong only because an earlier call, such as a `contains`, spoilt the object."""
        with_an_earlier_call: dict[tuple[str, ...], list[Answer]] = defaultdict(list)
        for answer in self._wrong:
            looks = [step.call.method for step in answer.steps[:-1] if changes_nothing(step.call, self._assignment)]
            if looks and answer.history and answer not in self._found:
                with_an_earlier_call[answer.method, *sorted(set(looks))].append(answer)
        for alike in with_an_earlier_call.values():
            spoilers = [self._spoiler_of(answer) for answer in alike[:_MOST_RERUNS]]
            if any(spoilers):  # then it is worth the time to try them all
                spoilers += [self._spoiler_of(answer) for answer in alike[_MOST_RERUNS:]]
            for answer, spoiler in zip(alike, spoilers, strict=False):
                if spoiler:
                    self._found[answer] = Cause(spoiler)

    def _spoiler_of(self, answer: Answer) -> str | None:
        steps = shortest(self._subject, answer).steps[:-1]
        looks = [step.call.method for step in steps if changes_nothing(step.call, self._assignment)]
        if len(looks) == 1 and looks[0] in self._assignment.members and not answer.reply.fatal:
            return looks[0]
        return None

    def _find_changes_that_reach_another_object(self) -> None:
        """Runs a wrong answer again without the change that was made to another object, to see if it is then right."""
        suspicions = []
        for answer in self._wrong:
            if answer not in self._found and not answer.reply.fatal:
                suspicions += _suspicions_of_sharing(answer)
        reruns = answers_to(self._subject, [suspicion.without_the_change for suspicion in suspicions])
        for suspicion, again in zip(suspicions, reruns, strict=False):
            if all(answer.is_right for answer in again):
                self._found.setdefault(suspicion.answer, Cause(suspicion.method))

    def _answers_that_follow_a_called_method(self) -> dict[Answer, str]:
        """The wrong answers of methods that call another faulty method, each with that one."""
        faulty = list(dict.fromkeys(answer.method for answer in self._wrong))
        follows: dict[Answer, str] = {}
        for method in faulty:
            for called in faulty:
                if not self._calls_on(method, called):
                    continue
                if self._share_wrong(called) < self._share_wrong(method) / 4:
                    continue  # a method that is seldom wrong does not explain one that is mostly wrong
                for answer in self._answers_of[method]:
                    if not answer.is_right and answer not in self._found and not self._was_right_there(called, answer):
                        follows.setdefault(answer, called)
        return follows

    def _was_right_there(self, method: str, answer: Answer) -> bool:
        """Only a method that takes nothing and changes nothing is known by one answer in a state."""
        declared = self._assignment.members[method]
        if declared.parameters or not declared.changes_nothing or not answer.history:
            return False
        caller = self._assignment.members[answer.method]
        if not caller.changes_nothing or caller.owner != declared.owner:
            return False
        there = [other for other in self._answers_of[method] if _state(other) == _state(answer)]
        return bool(there) and all(other.is_right for other in there)

    def _cause_behind(self, answer: Answer, called: str, follows: dict[Answer, str]) -> Cause:
        for _ in self._assignment.members:  # it may follow a third method, and so on
            its_causes = [cause for other, cause in self._found.items() if other.method == called]
            if its_causes:
                return Counter(its_causes).most_common(1)[0][0]
            called = next(further for other, further in follows.items() if other.method == called)
        return Cause(answer.method)

    def _share_wrong(self, method: str) -> float:
        answers = self._answers_of[method]
        return len([answer for answer in answers if not answer.is_right]) / len(answers)

    def _settle_one_builder_behind_several_methods(self, waiting: list[Answer]) -> list[Answer]:
        """Such as an insert that forgets a link, which some other methods follow. Returns the answers that are left."""
        methods = {answer.method for answer in waiting}
        builders = self._builders_needed_for(waiting)
        if len(methods) < 2 or not builders:
            return waiting
        self._found |= dict.fromkeys(waiting, Cause(builders[0], frozenset(builders[1:])))
        return []

    def _builders_needed_for(self, wrong: list[Answer]) -> list[str]:
        """Those that come before all of these answers, though objects are built without them too. Rarest first."""
        if len({_state(answer) for answer in wrong}) <= _ENOUGH_STATES:
            return []
        common = set.intersection(*({answer.method, *self._builders(answer)} for answer in wrong))
        common = {builder for builder in common if not self._is_a_plain_constructor(builder)}
        states_without: dict[str, set[State]] = {builder: set() for builder in sorted(common)}
        for method in {answer.method for answer in wrong}:
            for answer in self._answers_of[method]:
                if self._has_been_changed(answer):
                    for builder in common.difference([answer.method, *self._builders(answer)]):
                        states_without[builder].add(_state(answer))
        needed = [builder for builder, states in states_without.items() if len(states) >= _ENOUGH_STATES]
        return sorted(needed, key=lambda builder: -len(states_without[builder]))

    def _has_been_changed(self, answer: Answer) -> bool:
        """Is the object no longer as its constructor left it?"""
        return any(isinstance(step.call, MethodCall) and not step.throws for step in answer.history)

    def _is_a_plain_constructor(self, method: str) -> bool:
        member = self._assignment.members[method]
        return member.is_constructor and not member.is_copy_constructor

    def _settle_methods_that_are_wrong_alone(self, waiting: list[Answer]) -> list[Answer]:
        """Returns the answers that are left."""
        wrong_in: dict[State, set[str]] = defaultdict(set)
        by_method: dict[str, list[Answer]] = defaultdict(list)
        for answer in waiting:
            by_method[answer.method].append(answer)
            if self._builders(answer):
                wrong_in[_state(answer)].add(answer.method)
        for method, wrong in by_method.items():
            alone = [answer for answer in wrong if _wrong_up_to(_state(answer), wrong_in) <= {method}]
            if 2 * len(alone) > len(wrong):
                self._found |= dict.fromkeys(wrong, self._cause_of_one_wrong_method(method, wrong))
            for answer in wrong:
                if not self._builders(answer):
                    self._found[answer] = Cause(method)
        for answer in waiting:
            if self._is_after_a_clear(answer) and not self._is_wrong_without_a_clear(answer.method):
                self._found[answer] = self._sharer(answer)
        return [answer for answer in waiting if answer not in self._found]

    def _is_wrong_without_a_clear(self, method: str) -> bool:
        return any(not answer.is_right and not self._is_after_a_clear(answer) for answer in self._answers_of[method])

    def _sharer(self, answer: Answer) -> Cause:
        """The method that took or gave what the script then cleared."""
        index = max(index for index, step in enumerate(answer.steps) if isinstance(step.call, Clear))
        return Cause(last_method_with(answer.steps[index].call.uses, answer.steps[:index], self._assignment))

    def _cause_of_one_wrong_method(self, method: str, wrong: list[Answer]) -> Cause:
        if not all(map(self._builders, wrong)):
            return Cause(method)
        if builder := self._builder_that_is_always_there(method, wrong):
            if self._is_proved(builder):
                return Cause(method, frozenset([builder]))
            doubts = self._always_called_after(builder, wrong)
            if len(set(map(_state, wrong))) <= _ENOUGH_STATES or not self._is_right_elsewhere(wrong):
                doubts.add(method)
            return Cause(builder, frozenset(doubts))
        last_builders = Counter(
            self._builders(answer)[-1] for answer in sorted(wrong, key=lambda a: len(a.history))[:3]
        )
        only_shows_a_field = method in self._subject.built.survey.getters
        always_throws = all(answer.reply.status == "threw" for answer in self._answers_of[method])
        if only_shows_a_field or always_throws or not self._is_any_other_right_there(method, wrong):
            doubts = {builder for builder in last_builders if builder != method and not self._is_proved(builder)}
            return Cause(method, frozenset(doubts))
        doubts = {builder for builder in self._builders_needed_for(wrong) if not self._is_proved(builder)}
        return Cause(method, frozenset(doubts - {method}))

    def _always_called_after(self, builder: str, wrong: list[Answer]) -> set[str]:
        later = []
        for answer in wrong:
            builders = self._builders(answer)
            later.append(set(builders[builders.index(builder) :]))
        common = set.intersection(*later) - {builder}
        return {method for method in common if not self._is_a_plain_constructor(method)}

    def _is_proved(self, builder: str) -> bool:
        """Where a script has few calls, a builder that gave only right answers of its own is given the benefit."""
        if any(answer.step.looks_after == builder for answer in self._wrong):
            return False
        return all(answer.is_right for answer in self._answers_of[builder])

    def _builder_that_is_always_there(self, method: str, wrong: list[Answer]) -> str | None:
        """One that comes before every wrong answer, where most of the method's answers are given without it."""
        common = set.intersection(*(set(self._builders(answer)) for answer in wrong)) - {method}
        if not all(map(self._is_a_plain_constructor, common)):  # they only made the arguments of the others
            common = {builder for builder in common if not self._is_a_plain_constructor(builder)}
        states = {_state(answer): self._builders(answer) for answer in self._answers_of[method]}
        built = [builders for builders in states.values() if len(builders) > 1]
        without = {builder: len([each for each in built if builder not in each]) for builder in sorted(common)}
        rarest = max(without, key=lambda builder: without[builder], default=None)
        if rarest and without[rarest] >= max(_ENOUGH_STATES, len(built) * 0.4):
            return rarest
        return None

    def _is_right_elsewhere(self, wrong: list[Answer]) -> bool:
        """Was one of these very answers given rightly, by an object that was built in another way?"""
        questions = {_question(answer) for answer in wrong}
        for method in {answer.method for answer in wrong}:
            if any(answer.is_right and _question(answer) in questions for answer in self._answers_of[method]):
                return True
        return False

    def _is_any_other_right_there(self, method: str, wrong: list[Answer]) -> bool:
        states = set(map(_state, wrong))
        for other, answers in self._answers_of.items():
            if other != method and any(answer.is_right and _state(answer) in states for answer in answers):
                return True
        return False

    def _settle_spoilt_states(self, waiting: list[Answer]) -> None:
        """Takes the builder that best parts the spoilt states from the others, and goes on with what it leaves."""
        builders_in = {}
        for answers in self._answers_of.values():
            for answer in answers:
                builders_in[_state(answer)] = set(self._builders(answer))
        while waiting:
            spoilt = Counter(builder for state in set(map(_state, waiting)) for builder in builders_in[state])
            every = Counter(builder for builders in builders_in.values() for builder in builders)
            builder = max(sorted(spoilt), key=lambda builder: spoilt[builder] ** 2 / every[builder])
            explained = [answer for answer in waiting if builder in self._builders(answer)]
            first = min(explained, key=lambda answer: len(answer.history))
            doubts = {self._builders(first)[-1]}
            witnesses = {answer.method for answer in explained}
            if len(witnesses) < _ENOUGH_STATES and not self._is_right_elsewhere(explained):
                doubts |= witnesses
            self._found |= dict.fromkeys(explained, Cause(builder, frozenset(doubts - {builder})))
            waiting = [answer for answer in waiting if answer not in self._found]


def _wrong_up_to(state: State, wrong_in: dict[State, set[str]]) -> set[str]:
    """The methods that are wrong in this state, or in one that it was built from."""
    methods: set[str] = set()
    for length in range(1, len(state) + 1):
        methods |= wrong_in.get(state[:length], set())
    return methods
