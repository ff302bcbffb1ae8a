"""Tries drawn calls on the solution, to learn which are legal and what each method does with them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from grader.authoring.arguments import CallDrawer
from grader.authoring.guess_types import guess_types
from grader.authoring.refusals import refused_calls
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Effect, Scene, WatchedCall
from grader.authoring.typed_input import runs_with_input
from grader.model.assignment import MAIN, Class, Method
from grader.model.calls import Let, MethodCall
from grader.model.values import Collection, Variable
from grader.sandbox.reply import Reply

Thing = TypeVar("Thing")
_DRAWS_FOR_A_FUNCTION = 260
_DRAWS_FOR_A_METHOD = 360
_DRAWS_FOR_NEW_OBJECTS = 40
_DRAWS_FOR_A_CHANGE = 16
_STATES_OF_ONE_LENGTH = 8
_STATES_OF_ONE_LONG_LENGTH = 3
_LONGEST_SHORT_HISTORY = 5
_LONG_HISTORY = 12
"""Past the ten places that a first-year's array often starts with."""
_LONGEST_ANSWER = 600
_LONGEST_PRINTED_ANSWER = 4 * _LONGEST_ANSWER


@dataclass(frozen=True)
class Tried:
    """A legal call, at the end of its scene."""

    scene: Scene
    reply: Reply
    changed: frozenset[str | int]
    """The variables that it changed, and the positions of the collections that it was given and changed."""
    growth: int
    """How much more its object holds afterwards."""

    @property
    def changed_its_object(self) -> bool:
        return self.reply.ok and self.scene.target in self.changed


@dataclass
class Explored:
    calls: dict[str, list[Tried]] = field(default_factory=dict)
    """By the method's key, smallest first."""

    def returned(self, key: str) -> list[Tried]:
        return _that_returned(self.calls.get(key, []))

    def ever_changed_by(self, key: str) -> set[str | int]:
        changed: set[str | int] = set()
        for tried in self.calls.get(key, []):
            changed |= tried.changed
        return changed

    def changes_nothing(self, key: str) -> bool:
        if key == MAIN:  # no snapshots are taken of a whole program
            return False
        if not self.calls.get(key):
            return False
        return not self.ever_changed_by(key)


class _Plan(NamedTuple):
    call: WatchedCall
    labels: list[str | int]
    """What `Tried.changed` calls each watched variable: its name or, for a collection, its position in the call."""


class Explorer:
    """First makes objects of each class in many states, and then tries each method on those."""

    def __init__(self, solution: RunningSolution, drawer: CallDrawer) -> None:
        self._solution = solution
        self._drawer = drawer
        self._assignment = solution.assignment

    def explore(self) -> Explored:
        with_objects = [owner for owner in self._assignment.classes if owner.constructors]
        for owner in with_objects:  # any class's methods may take any other's objects
            self._make_objects(owner)
        for owner in with_objects:
            if owner.name not in self._drawer.states:
                self._make_objects(owner)
            self._grow_states(owner)
        self._add_objects_that_others_have_used()
        explored = Explored()
        for key, member in self._assignment.members.items():
            if key not in self._solution.survey.unwritten:
                explored.calls[key] = _smallest_first(self._explore(member))
        return explored

    def _guess(self, method: Method, scenes: list[Scene]) -> None:
        if not self._assignment.is_for_python:  # Java declares every type
            return
        if method.key == MAIN:
            return
        self._drawer.guessed.pop(method.key, None)
        types = guess_types(method, scenes, self._drawer, self._solution)
        if types:
            self._drawer.guessed[method.key] = types

    def _make_objects(self, owner: Class) -> None:
        made = []
        for constructor in owner.constructors:
            if constructor.is_copy_constructor:
                continue
            self._guess(constructor, [Scene()])
            self._drawer.start_on(constructor.key, "objects")
            tried = self._try(self._drawer.draw_calls(constructor, [Scene()], _DRAWS_FOR_NEW_OBJECTS))
            legal = _scenes_of(_smallest_first(_that_returned(tried)))
            # Half are the smallest, since a small capacity is one that later calls can reach.
            made += legal[:_STATES_OF_ONE_LENGTH] + legal[_STATES_OF_ONE_LENGTH::3]
        if made:
            self._drawer.states[owner.name] = made

    def _grow_states(self, owner: Class) -> None:
        """Each round calls one more method on the objects of the last, and keeps some of those that it changed."""
        states = self._drawer.states.get(owner.name, [])  # the drawer's own list, which grows below
        latest = list(states)
        for length in range(1, _LONG_HISTORY + 1):
            changes = self._changes_to(latest, owner, length)
            self._drawer.start_on(owner.key, f"states {length}")
            if length <= _LONGEST_SHORT_HISTORY:
                latest = self._some_of(changes, _STATES_OF_ONE_LENGTH)
                states += latest
            else:
                grown = [each for each in changes if each.growth > 0]
                latest = self._some_of(grown, _STATES_OF_ONE_LONG_LENGTH)
                if length in (_LONG_HISTORY - 2, _LONG_HISTORY):
                    states += latest[:2]

    def _changes_to(self, states: list[Scene], owner: Class, length: int) -> list[Tried]:
        """Calls the class's methods on these objects, and returns the calls that changed one."""
        changes = []
        for method in self._assignment.methods_on(owner.name):
            if method.is_static:
                continue
            if method.name == "equals":
                continue
            # It guesses twice, since an empty object may show too little.
            if states and length in (1, 3) and method.owner == owner.name:
                self._guess(method, states)
            self._drawer.start_on(method.key, f"states {length}")
            for tried in self._try(self._drawer.draw_calls(method, states, _DRAWS_FOR_A_CHANGE)):
                if tried.changed_its_object:
                    changes.append(tried)
        return changes

    def _some_of(self, changes: list[Tried], most: int) -> list[Scene]:
        """Picks the objects for the next round: mostly those that have grown, and from each method in turn."""
        self._drawer.random.shuffle(changes)
        changes = in_turns(changes, lambda each: each.scene.last.key)
        grown = []
        others = []
        for change in changes:
            if change.growth > 0:
                grown.append(change)
            else:
                others.append(change)
        # The objects that were made smallest are the first to be full, which is where many bugs lie.
        by_first_call = sorted(grown, key=lambda each: Scene(each.scene.calls[:1]).size)
        small = by_first_call[: most // 4]
        small_first = list(small)
        for change in grown:
            if change not in small:
                small_first.append(change)
        room_for_others = min(len(others), most // 3)
        chosen = small_first[: most - room_for_others] + others
        return _scenes_of(chosen[:most])

    def _add_objects_that_others_have_used(self) -> None:
        """Such as a book that a library holds, which only the library's methods can bring about."""
        used: dict[str, list[Scene]] = {}
        for class_name, states in self._drawer.states.items():
            for state in states:
                for variable, its_class in state.objects(self._assignment).items():
                    if its_class != class_name and variable in state.last.uses:
                        used.setdefault(its_class, []).append(Scene(state.calls, variable))
        for class_name, scenes in used.items():
            self._drawer.states[class_name] += scenes[:_STATES_OF_ONE_LENGTH]

    def _explore(self, method: Method) -> list[Tried]:
        """The method's legal calls, each of them once."""
        owner = self._assignment.owner_of(method.key)
        states = self._drawer.states.get(owner.name, [])
        if method.is_static or method.is_constructor:
            scenes = [Scene()]
            count = _DRAWS_FOR_A_FUNCTION
        else:
            scenes = states
            count = max(_DRAWS_FOR_A_METHOD, len(states))
        if method.is_static:
            self._guess(method, scenes)
            if not method.parameters:  # it may count the objects that have been made
                scenes += states
        distinct = {}
        for tried in self._try_calls_of(method, scenes, count):
            distinct[tried.scene.identity] = tried
        return list(distinct.values())

    def _try_calls_of(self, method: Method, scenes: list[Scene], count: int) -> list[Tried]:
        """The staff's examples, drawn calls, and calls that the solution refuses on purpose."""
        drawer = self._drawer
        drawer.start_on(method.key, "calls")
        examples = self._examples_of(method)
        reads_input = drawer.clues[method.key].reads_input and not method.is_constructor
        if reads_input or method.key == MAIN:
            runs = runs_with_input(method, scenes, drawer, self._solution, has_examples=bool(examples))
            return self._try(examples + runs)
        tried = self._try(examples + drawer.draw_calls(method, scenes, count))
        if drawer.staff.draws(method):
            return tried
        accepted = _scenes_of(_that_returned(tried))
        return tried + self._try(refused_calls(method, accepted, drawer, self._solution))

    def _examples_of(self, method: Method) -> list[Scene]:
        examples = []
        for calls in self._drawer.staff.scripts:
            last = calls[-1]
            if last.method != method.key:
                continue
            if isinstance(last, MethodCall) and last.target:
                examples.append(Scene(calls, last.target))
            else:
                examples.append(Scene(calls, last.makes))
        return examples

    def _try(self, scenes: list[Scene]) -> list[Tried]:
        """Runs the scenes, and keeps those whose calls are all legal."""
        plans = list(map(self._plan_for, scenes))
        results = self._solution.run([plan.call.with_snapshots for plan in plans])
        legal = []
        for scene, plan, replies in zip(scenes, plans, results, strict=True):
            effect = plan.call.effect_in(replies)
            if _is_too_long(effect.reply):
                continue
            if not self._solution.is_legal(effect.reply):
                continue
            earlier = replies[: -1 - len(effect.after)]
            if all(reply.ok for reply in earlier):
                legal.append(_what_it_did(scene, plan.labels, effect))
        return legal

    def _plan_for(self, scene: Scene) -> _Plan:
        """Watches each object and collection that the last call is given. The scene's own object comes first."""
        call = scene.last
        if call.key == MAIN:
            return _Plan(WatchedCall(scene.calls, []), [])
        variables: dict[str | int, str] = {}
        for name in sorted(call.uses, key=lambda name: name != scene.target):
            variables[name] = name
        kept = with_collections_kept(scene, self._drawer)
        for index, value in enumerate(kept.last.arguments):
            if isinstance(value, Variable) and value != call.arguments[index]:
                variables[index] = value.name
        return _Plan(WatchedCall(kept.calls, list(variables.values())), list(variables))


def _is_too_long(reply: Reply) -> bool:
    length = len(str(reply.value)) + len(reply.printed)
    if reply.printed:
        return length > _LONGEST_PRINTED_ANSWER
    return length > _LONGEST_ANSWER


def _what_it_did(scene: Scene, labels: list[str | int], effect: Effect) -> Tried:
    changed = set()
    for label, old, new in zip(labels, effect.before, effect.after, strict=True):
        if old != new:
            changed.add(label)
    growth = 0
    if scene.target in labels:
        growth = _amount_in(effect.after[0]) - _amount_in(effect.before[0])
    return Tried(scene, effect.reply, frozenset(changed), growth)


def _amount_in(snapshot: Reply) -> int:
    """Roughly how many values an object holds. The empty places of an array do not count."""
    text = str(snapshot.value)
    return text.count(" ") - text.count("null")


def _that_returned(tried: list[Tried]) -> list[Tried]:
    return [each for each in tried if each.reply.ok]


def _smallest_first(tried: list[Tried]) -> list[Tried]:
    return sorted(tried, key=lambda each: each.scene.size)


def _scenes_of(tried: list[Tried]) -> list[Scene]:
    return [each.scene for each in tried]


def with_collections_kept(scene: Scene, drawer: CallDrawer) -> Scene:
    """The same, with a variable for each collection that the last call is given, so that it can be looked at."""
    call = scene.last
    method = drawer.assignment.members[call.key]
    longer = scene.before_the_last
    arguments = list(call.arguments)
    for index, value in enumerate(arguments):
        if isinstance(value, Collection):
            parameter = method.parameters[index]
            type_name = drawer.type_in_a_script(parameter.type, method)
            let = Let(longer.then(call).free_name(parameter.name), type_name, value)
            longer = longer.then(let)
            arguments[index] = let.as_an_argument
    return longer.then(replace(call, arguments=tuple(arguments)))


def in_turns(things: list[Thing], kind_of: Callable[[Thing], object]) -> list[Thing]:
    """The first of each kind, then the second of each, and so on."""
    counts: Counter[object] = Counter()
    by_turn: dict[int, list[Thing]] = {}
    for thing in things:
        kind = kind_of(thing)
        counts[kind] += 1
        by_turn.setdefault(counts[kind], []).append(thing)
    ordered = []
    for turn in sorted(by_turn):
        ordered += by_turn[turn]
    return ordered
