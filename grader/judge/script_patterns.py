"""Chooses a cause from the pattern of right and wrong answers: the method that answered, or one that built the state.

Each rule takes wrong answers that have no cause yet, and returns a cause for those that it can explain.
script_facts.py says what a state and a builder are.
"""

from collections import Counter, defaultdict

from grader.judge.answers import Answer, last_method_with
from grader.judge.script_facts import (
    Cause,
    Facts,
    State,
    grouped_by_method,
    is_after_a_change,
    is_after_a_clear,
    methods_of,
    state_of,
    states_of,
)
from grader.model.calls import Clear

# So many states must agree before a pattern is taken for more than chance.
_ENOUGH_STATES = 3
# So many methods must go wrong after a builder before none of them is doubted itself.
_ENOUGH_WITNESSES = 3
# A builder stands out if at least this share of a method's states are made without it.
_SHARE_MADE_WITHOUT = 0.4
# So many of a method's wrong answers, the shortest, are searched for other methods to doubt.
_SHORTEST_SEARCHED = 3


def one_builder_behind_several_methods(facts: Facts, wrong: list[Answer]) -> dict[Answer, Cause]:
    """Such as an `insert` that forgets a link, after which both `get` and `toString` are wrong."""
    if len(methods_of(wrong)) < 2:
        return {}
    builders = _builders_needed_for(facts, wrong)
    if not builders:
        return {}
    return dict.fromkeys(wrong, Cause(builders[0], frozenset(builders[1:])))


def _builders_needed_for(facts: Facts, wrong: list[Answer]) -> list[str]:
    """Those that have a part in all of these answers, though objects are built without them too. Rarest first."""
    if len(states_of(wrong)) <= _ENOUGH_STATES:
        return []
    common = _methods_involved(facts, wrong[0])
    for answer in wrong[1:]:
        common &= _methods_involved(facts, answer)
    states_without = {}
    for builder in sorted(facts.without_plain_constructors(common)):
        states = _changed_states_without(facts, builder, methods_of(wrong))
        if len(states) >= _ENOUGH_STATES or _work_without(facts, builder, methods_of(wrong)):
            states_without[builder] = len(states)
    return sorted(states_without, key=lambda builder: -states_without[builder])


def _methods_involved(facts: Facts, answer: Answer) -> set[str]:
    return {answer.method, *facts.methods_run_before(answer)}


def _work_without(facts: Facts, builder: str, methods: set[str]) -> bool:
    """Does one of these methods give several different answers, all right, where the builder has not run?"""
    for method in methods:
        answers = [answer for answer in facts.answers_of(method) if builder not in _methods_involved(facts, answer)]
        if len({answer.step.expect for answer in answers}) >= _ENOUGH_STATES:
            return True
    return False


def _changed_states_without(facts: Facts, builder: str, methods: set[str]) -> set[State]:
    """The states in which these methods answer, where the object has been changed, but not by this builder."""
    states = set()
    for method in methods:
        for answer in facts.answers_of(method):
            if builder in _methods_involved(facts, answer):
                continue
            if is_after_a_change(answer):
                states.add(state_of(answer))
    return states


def methods_that_are_wrong_alone(facts: Facts, wrong: list[Answer]) -> dict[Answer, Cause]:
    """Such as a `size` that is wrong in states where every other method sees the right object."""
    wrong_in: dict[State, set[str]] = defaultdict(set)
    for answer in wrong:
        if facts.builders(answer):
            wrong_in[state_of(answer)].add(answer.method)

    found: dict[Answer, Cause] = {}
    for method, its_answers in grouped_by_method(wrong).items():
        alone = [answer for answer in its_answers if _is_wrong_alone(answer, wrong_in)]
        if len(alone) > len(its_answers) / 2:
            cause = _cause_of_one_wrong_method(facts, method, its_answers)
            found.update(dict.fromkeys(its_answers, cause))
        for answer in its_answers:
            if not facts.builders(answer):
                found[answer] = _cause_with_no_state(facts, answer)
    for answer in wrong:
        if is_after_a_clear(answer) and facts.is_wrong_only_after_a_clear(answer.method):
            found[answer] = Cause(_method_that_shared_what_was_cleared(answer))
    return found


def _cause_with_no_state(facts: Facts, answer: Answer) -> Cause:
    """The method itself, unless it is such as a static count, which shows what earlier calls did to the class."""
    if facts.assignment.members[answer.method].parameters:
        return Cause(answer.method)
    wrong = facts.wrong_answers_of(answer.method)
    always_before = facts.changes_before(answer) - {answer.method}
    for each in wrong:
        always_before &= facts.changes_before(each)
    looked_after = {each.step.looks_after for each in wrong}
    if None in looked_after or not answer.step.looks_after:  # it is wrong in its own trials
        return Cause(answer.method, frozenset(always_before))
    # If both constructors count an object that they refuse, the one that the other calls is enough to explain it.
    for suspect in sorted(always_before):
        if suspect in looked_after:
            return Cause(suspect, frozenset([answer.method]))
    return Cause(answer.step.looks_after, frozenset([answer.method]))


def _is_wrong_alone(answer: Answer, wrong_in: dict[State, set[str]]) -> bool:
    """Is no other method wrong in this answer's state, or in one that it was built from?"""
    state = state_of(answer)
    methods: set[str] = set()
    for length in range(1, len(state) + 1):
        methods |= wrong_in.get(state[:length], set())
    return methods <= {answer.method}


def _method_that_shared_what_was_cleared(answer: Answer) -> str:
    """It took or gave a collection without copying it, so the script's `clear()` reached into the object."""
    last_clear = len(answer.steps) - 1
    while not isinstance(answer.steps[last_clear].call, Clear):
        last_clear -= 1
    cleared = answer.steps[last_clear].call.uses
    return last_method_with(cleared, answer.steps[:last_clear], answer.assignment)


def _cause_of_one_wrong_method(facts: Facts, method: str, wrong: list[Answer]) -> Cause:
    """The method itself, unless it goes wrong only after a certain builder."""
    for answer in wrong:
        if not facts.builders(answer):
            return Cause(method)
    builder = _builder_that_stands_out(facts, method, wrong)
    if builder is None:
        doubts = set()
        for suspect in _builders_to_doubt(facts, method, wrong):
            if not facts.passes_its_own_trials(suspect):
                doubts.add(suspect)
        return Cause(method, frozenset(doubts - {method}))
    if facts.passes_its_own_trials(builder):
        return Cause(method, frozenset([builder]))
    doubts = _always_called_after(facts, builder, wrong)
    if len(states_of(wrong)) <= _ENOUGH_STATES or not facts.is_right_elsewhere(wrong):
        doubts.add(method)
    return Cause(builder, frozenset(doubts))


def _builder_that_stands_out(facts: Facts, method: str, wrong: list[Answer]) -> str | None:
    """One that comes before every wrong answer, though many of the method's answers are given without it."""
    common = facts.methods_run_before(wrong[0]) - {method}
    for answer in wrong[1:]:
        common &= facts.methods_run_before(answer)
    if not common:
        return None
    suspects = facts.without_plain_constructors(common)  # those only made the arguments of the others
    if not suspects:
        suspects = common

    answers = []
    for answer in _one_in_each_state(facts.answers_of(method)):
        if len(facts.builders(answer)) > 1:
            answers.append(answer)

    times_run: Counter[str] = Counter()
    for answer in answers:
        times_run.update(facts.methods_run_before(answer))
    rarest = min(sorted(suspects), key=lambda builder: times_run[builder])
    made_without = len(answers) - times_run[rarest]
    if made_without >= max(_ENOUGH_STATES, len(answers) * _SHARE_MADE_WITHOUT):
        return rarest
    if _work_without(facts, rarest, {method}) and not facts.passes_its_own_trials(rarest):
        return rarest
    return None


def _one_in_each_state(answers: list[Answer]) -> list[Answer]:
    """For counting states, since answers in the same state have the same builders."""
    answer_in = {}
    for answer in answers:
        answer_in[state_of(answer)] = answer
    return list(answer_in.values())


def _builders_to_doubt(facts: Facts, method: str, wrong: list[Answer]) -> list[str]:
    """The builders that may be at fault in place of the method, when none of them stands out."""
    if not _may_be_a_spoilt_state(facts, method, wrong):
        return _builders_needed_for(facts, wrong)
    shortest_first = sorted(wrong, key=_length_of_history)
    return [facts.builders(answer)[-1] for answer in shortest_first[:_SHORTEST_SEARCHED]]


def _may_be_a_spoilt_state(facts: Facts, method: str, wrong: list[Answer]) -> bool:
    """Could the method be right, and the object wrong?"""
    if method in facts.subject.built.survey.getters:  # it only shows a field that another method set
        return True
    if facts.always_throws(method):  # as it would on a field that was never set
        return True
    return not facts.do_others_see_a_sound_object(method, wrong)


def _length_of_history(answer: Answer) -> int:
    return len(answer.history)


def _always_called_after(facts: Facts, builder: str, wrong: list[Answer]) -> set[str]:
    """The methods that come between the builder and every one of these answers."""
    called_after = []
    for answer in wrong:
        builders = facts.builders(answer)
        position = 0
        while builder != builders[position] and builder not in facts.called_by(builders[position]):
            position += 1
        called_after.append(set(builders[position:]))
    common = set.intersection(*called_after) - {builder}
    return facts.without_plain_constructors(common)


def builders_of_spoilt_states(facts: Facts, wrong: list[Answer]) -> dict[Answer, Cause]:
    """The last rule, which explains all that is left. A state is *spoilt* if an answer in it is wrong.

    It blames the likeliest builder for the answers that come after it, and starts again with the others.
    """
    found: dict[Answer, Cause] = {}
    while wrong:
        builder = _likeliest_builder(facts, wrong)
        explained = facts.built_with(builder, wrong)
        found.update(dict.fromkeys(explained, _cause_with_doubts(facts, builder, explained)))
        wrong = [answer for answer in wrong if answer not in found]
    return found


def _likeliest_builder(facts: Facts, wrong: list[Answer]) -> str:
    """The one that is in many spoilt states, and in few others."""
    in_spoilt_states = _states_for_each_builder(facts, wrong)
    in_all_states = _states_for_each_builder(facts, facts.answers)

    def score(builder: str) -> float:
        """The number of its states that are spoilt, times the share of them that are."""
        return in_spoilt_states[builder] ** 2 / in_all_states[builder]

    return max(sorted(in_spoilt_states), key=score)


def _states_for_each_builder(facts: Facts, answers: list[Answer]) -> Counter[str]:
    """How many of these answers' states each builder helped to make."""
    counts: Counter[str] = Counter()
    for answer in _one_in_each_state(answers):
        counts.update(facts.builders_with_parents(answer))
    return counts


def _cause_with_doubts(facts: Facts, builder: str, explained: list[Answer]) -> Cause:
    """Also names the last builder of the shortest wrong answer and, if few methods went wrong, those methods."""
    shortest = min(explained, key=_length_of_history)
    doubts = {facts.builders(shortest)[-1]}
    witnesses = methods_of(explained)
    if len(witnesses) < _ENOUGH_WITNESSES and not facts.is_right_elsewhere(explained):
        doubts |= witnesses
    return Cause(builder, frozenset(doubts - {builder}))
