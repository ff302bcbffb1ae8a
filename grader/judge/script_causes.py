"""Works out, from all of a team's answers to the scripts, which method each wrong answer should be put down to.

A wrong `size()` may be the fault of `size`, or of the `remove` that came before it. The search goes in this order:

1. Some causes are plain to see, such as a method that is not written.
2. Some show when the trial is run again with a step left out (script_experiments.py).
3. A method that calls another wrong method is set aside, and later takes that one's cause.
4. For the rest, the pattern of right and wrong answers mostly tells (script_patterns.py).
5. Last, the causes are compared with each other, so that one bug is not charged as two.

Where that leaves a doubt, the likeliest method pays, and the others are named with it.
"""

from collections import Counter, defaultdict

from grader.judge import explain, script_experiments, script_patterns
from grader.judge.answers import Answer
from grader.judge.script_facts import Cause, Facts, could_not_be_called, grouped_by_method, is_after_a_clear
from grader.judge.subject import Subject
from grader.model.calls import Look, New

# A method that is seldom wrong does not explain a caller that is mostly wrong. It must be wrong this often, at least,
# compared with the caller.
_SHARE_THAT_EXPLAINS_A_CALLER = 1 / 4
_PATTERN_RULES = (
    script_patterns.one_builder_behind_several_methods,
    script_patterns.methods_that_are_wrong_alone,
    script_patterns.methods_that_are_wrong_alone,  # with the first ones gone, others may now be alone
    script_patterns.builders_of_spoilt_states,
)


def causes_of(answers: list[Answer], subject: Subject) -> dict[Answer, Cause]:
    """A cause for each wrong answer."""
    return _CauseFinder(Facts(answers, subject)).causes()


class _CauseFinder:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._found: dict[Answer, Cause] = {}
        # For each answer that is set aside, the wrong method that its own method calls.
        self._set_aside: dict[Answer, str] = {}

    def causes(self) -> dict[Answer, Cause]:
        subject = self._facts.subject
        for answer in self._facts.wrong:
            method = self._cause_that_is_plain_to_see(answer)
            if method:
                self._found[answer] = Cause(method)

        self._found.update(script_experiments.find_spoilers(subject, self._waiting()))
        self._found.update(script_experiments.find_sharing(subject, self._waiting()))

        self._set_aside_the_callers_of_wrong_methods()
        for rule in _PATTERN_RULES:
            self._found.update(rule(self._facts, self._waiting()))
        for answer in self._set_aside:
            self._found[answer] = self._cause_of_the_called_method(answer)

        self._blame_the_constructors_that_forget()
        self._prefer_the_methods_that_others_call()
        self._prefer_one_bug_to_two()
        self._settle_doubts_on_known_culprits()
        self._doubt_the_methods_that_are_called()
        return self._found

    def _waiting(self) -> list[Answer]:
        """The wrong answers that have no cause yet, and are not set aside."""
        dealt_with = {*self._found, *self._set_aside}
        return [answer for answer in self._facts.wrong if answer not in dealt_with]

    def _cause_that_is_plain_to_see(self, answer: Answer) -> str | None:
        """A method that is missing or unwritten, or one that left the wrong contents in a variable."""
        facts = self._facts
        running = [answer.method]
        if answer.reply.stack:
            innermost = explain.method_at(facts.subject, answer.reply.stack[0])
            if innermost:
                running.insert(0, innermost)
        if could_not_be_called(answer):
            return self._subclass_that_does_not_inherit(answer) or running[0]
        for method in running + facts.builders(answer):
            if method in facts.unwritten:
                return method
        if is_after_a_clear(answer):  # a method that shared the cleared collection may be at fault
            return None
        if isinstance(answer.step.call, Look):
            return answer.method
        return None

    def _subclass_that_does_not_inherit(self, answer: Answer) -> str | None:
        """The constructor of the object's class, if the method is in its parent and yet is absent from the object."""
        members = self._facts.assignment.members
        if answer.reply.status != "absent" or answer.method not in self._facts.subject.built.survey.written:
            return None
        for step in answer.history:
            is_its_object = step.call.makes == getattr(answer.step.call, "target", None)
            if isinstance(step.call, New) and is_its_object:
                if members[step.call.key].owner != members[answer.method].owner:
                    return step.call.key
        return None

    def _set_aside_the_callers_of_wrong_methods(self) -> None:
        """Such as an `average` that is wrong because it calls a wrong `total`."""
        wrong_methods = grouped_by_method(self._facts.wrong)
        for caller in wrong_methods:
            for called in wrong_methods:
                if self._facts.relies_on(caller, called):
                    self._set_aside_if_explained(caller, called)

    def _set_aside_if_explained(self, caller: str, called: str) -> None:
        facts = self._facts
        if self._is_too_seldom_wrong(called, caller):
            return
        for answer in facts.wrong_answers_of(caller):
            if answer in self._found:
                continue
            if not facts.is_right_in_the_state_of(called, answer):
                self._set_aside.setdefault(answer, called)

    def _is_too_seldom_wrong(self, called: str, caller: str) -> bool:
        facts = self._facts
        members = facts.assignment.members
        if members[caller].owner != members[called].owner and facts.share_wrong(caller) < 1 / 2:
            return False  # a cart shows many products at once, so it meets a rare bug of theirs far more often
        return facts.share_wrong(called) < facts.share_wrong(caller) * _SHARE_THAT_EXPLAINS_A_CALLER

    def _cause_of_the_called_method(self, answer: Answer) -> Cause:
        """The commonest cause of the called method's wrong answers. If those are set aside too, it follows them."""
        called = self._set_aside[answer]
        for _ in self._facts.assignment.members:  # no chain of calls is longer than this
            explained = grouped_by_method(self._found).get(called)
            if explained:
                counts = Counter(self._found[other] for other in explained)
                return max(counts, key=lambda cause: counts[cause])
            first_set_aside = grouped_by_method(self._set_aside)[called][0]
            called = self._set_aside[first_set_aside]
        return Cause(answer.method)

    def _times_blamed(self) -> Counter[str]:
        """For each method that is a cause, the number of wrong answers that are put down to it."""
        return Counter(cause.method for cause in self._found.values())

    def _answers_blamed_on(self, method: str) -> list[Answer]:
        return [answer for answer, cause in self._found.items() if cause.method == method]

    def _prefer_the_methods_that_others_call(self) -> None:
        """Such as a removeItem that spoils a list only because it calls the remove that does."""
        counts = self._times_blamed()
        for caller in counts:
            for called in counts:
                if not self._facts.relies_on(caller, called):
                    continue
                if counts[called] >= counts[caller] * _SHARE_THAT_EXPLAINS_A_CALLER:
                    self._move_the_blame(caller, called)

    def _move_the_blame(self, caller: str, called: str) -> None:
        """A caller that is missing or unwritten keeps the blame for that."""
        if caller in self._facts.unwritten:
            return
        blamed_on_called = self._answers_blamed_on(called)
        if not blamed_on_called:  # its own blame has already moved on
            return
        cause = self._found[blamed_on_called[0]]
        for answer in self._answers_blamed_on(caller):
            if not could_not_be_called(answer):
                self._found[answer] = cause

    def _prefer_one_bug_to_two(self) -> None:
        """A method that goes wrong only after another faulty one has run is taken to be right."""
        for method in sorted(self._times_blamed()):
            its_answers = self._answers_blamed_on(method)
            culprit = self._other_faulty_method_before(its_answers, method)
            if culprit is None:
                continue
            if method in self._facts.unwritten or any(map(could_not_be_called, its_answers)):
                continue
            cause = self._found[self._answers_blamed_on(culprit)[-1]]
            self._found.update(dict.fromkeys(its_answers, cause))

    def _other_faulty_method_before(self, answers: list[Answer], method: str) -> str | None:
        """One that ran before all of these answers, and not by chance."""
        suspects = set(self._times_blamed()) - {method}
        for answer in answers:
            suspects &= self._facts.methods_run_before(answer)
        for suspect in sorted(suspects):
            if self._facts.is_seldom_called(suspect):
                return suspect
        return None

    def _blame_the_constructors_that_forget(self) -> None:
        """If a constructor never stores the owner, toString and equals are wrong on a new object through no fault."""
        facts = self._facts
        for constructor in sorted(script_experiments.forgetful_constructors(facts)):
            misjudged = set()
            for answer in facts.built_with(constructor, facts.wrong):
                is_new = not facts.without_plain_constructors(set(facts.builders(answer)))
                if is_new and not self._cause_that_is_plain_to_see(answer):
                    misjudged.add(self._found[answer].method)
            for answer in facts.built_with(constructor, facts.wrong):
                if self._found[answer].method in misjudged:
                    self._found[answer] = Cause(constructor)

    def _settle_doubts_on_known_culprits(self) -> None:
        """It may be `count` or the constructor. If the constructor is known to spoil objects, it is that."""
        culprits = self._builders_behind_a_getter_and_another()
        for answer, cause in self._found.items():
            if cause.method in self._facts.builders_with_parents(answer) and cause.method != answer.method:
                culprits.add(cause.method)
        for answer, cause in self._found.items():
            known = cause.or_else & culprits
            if known and cause.method not in culprits:
                self._found[answer] = Cause(min(known), frozenset([cause.method]))

    def _builders_behind_a_getter_and_another(self) -> set[str]:
        """`return id;` is hard to get wrong. So a builder that explains it, and another method too, is at fault."""
        getters = self._facts.subject.built.survey.getters
        explains: dict[str, set[str]] = defaultdict(set)
        for cause in self._found.values():
            for builder in cause.or_else:
                explains[builder].add(cause.method)
        builders = set()
        for builder, methods in explains.items():
            if len(methods) > 1 and methods & getters:
                builders.add(builder)
        return builders

    def _doubt_the_methods_that_are_called(self) -> None:
        """If a constructor calls a faulty setter, no object is sound enough for the setter to be judged alone.

        So a called method that is never shown to be right is named with its caller. A setter that never has its
        effect is the likelier of the two, since it should put right whatever the constructor did.
        """
        facts = self._facts
        blamed = set(self._times_blamed())
        for method in sorted(blamed - facts.unwritten):
            not_blamed = facts.called_by(method) - blamed
            doubts = set(filter(facts.is_never_shown_right, not_blamed))
            likeliest = method
            if facts.assignment.members[method].is_constructor:
                setters = set(filter(facts.never_has_its_effect, not_blamed))
                doubts |= setters
                likeliest = min(setters, default=method)
            for answer in self._answers_blamed_on(method):
                if not could_not_be_called(answer):
                    named = self._found[answer].or_else | doubts | {method}
                    self._found[answer] = Cause(likeliest, named - {likeliest})
