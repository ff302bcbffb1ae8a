"""Tries drawn calls on the solution, to learn which are legal and what each method does with them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import TypeVar

from grader.authoring.arguments import CallDrawer
from grader.authoring.by_type import LARGEST_SIZE, CannotDraw
from grader.authoring.guess_types import guess_types
from grader.authoring.inputs_file import as_typed
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.authoring.typed_input import with_typed_input
from grader.model.assignment import MAIN, Class, Method
from grader.model.calls import Call, Let, MethodCall, ProbeCall
from grader.model.values import Collection, Other, Value, Variable, values_in
from grader.sandbox.reply import Reply

Thing = TypeVar("Thing")
_DRAWS_FOR_A_FUNCTION = 260
_DRAWS_FOR_A_METHOD = 360
_STATES_OF_ONE_LENGTH = 8
_LONGEST_SHORT_HISTORY = 5
_LONG_HISTORY = 12
"""Past the ten places that a first-year's array often starts with."""
_LONGEST_ANSWER = 600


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
        return [each for each in self.calls.get(key, []) if each.reply.ok]

    def ever_changed_by(self, key: str) -> set[str | int]:
        return set().union(*(each.changed for each in self.calls.get(key, [])))

    def changes_nothing(self, key: str) -> bool:
        return bool(self.calls.get(key)) and key != MAIN and not self.ever_changed_by(key)


class Explorer:
    def __init__(self, solution: RunningSolution, drawer: CallDrawer) -> None:
        self._solution = solution
        self._drawer = drawer
        self._assignment = solution.assignment
        self._found = Explored()

    def explore(self) -> Explored:
        with_objects = [owner for owner in self._assignment.classes if owner.constructors]
        for owner in with_objects:  # any class's methods may take any other's objects
            self._make_objects(owner)
        for owner in with_objects:
            if owner.name not in self._drawer.states:
                self._make_objects(owner)
            self._grow_states(owner)
        self._add_objects_that_others_have_used()
        for key, member in self._assignment.members.items():
            if key not in self._solution.survey.unwritten:
                self._found.calls[key] = sorted(self._explore(member), key=lambda each: each.scene.size)
        return self._found

    def _guess(self, method: Method, scenes: list[Scene]) -> None:
        if self._assignment.is_for_python and method.key != MAIN and scenes:
            self._drawer.guessed.pop(method.key, None)
            if types := guess_types(method, scenes, self._drawer, self._solution):
                self._drawer.guessed[method.key] = types

    def _make_objects(self, owner: Class) -> None:
        made = []
        for constructor in owner.constructors:
            if not constructor.is_copy_constructor:
                self._guess(constructor, [Scene()])
                self._drawer.start_on(constructor.key, "objects")
                tried = self._tried(self._drawn(constructor, [Scene()], 40))
                legal = sorted((each.scene for each in tried if each.reply.ok), key=lambda scene: scene.size)
                # Half are the smallest, since a small capacity is one that later calls can reach.
                made += legal[:_STATES_OF_ONE_LENGTH] + legal[_STATES_OF_ONE_LENGTH::3]
        if made:
            self._drawer.states[owner.name] = made

    def _grow_states(self, owner: Class) -> None:
        """Each round calls one more method on the objects of the last, and keeps some of those that it changed."""
        states = self._drawer.states.get(owner.name, [])
        methods = [each for each in owner.methods if not each.is_static and each.name != "equals"]
        latest = list(states)
        for length in range(1, _LONG_HISTORY + 1):
            changed: list[Tried] = []
            for method in methods:
                if length in (1, 3) and latest:  # an empty object may show too little for a guess
                    self._guess(method, latest)
                self._drawer.start_on(method.key, f"states {length}")
                tried = self._tried(self._drawn(method, latest, 16))
                changed += [each for each in tried if each.changed_its_object]
            if length > _LONGEST_SHORT_HISTORY:
                changed = [each for each in changed if each.growth > 0]
            self._drawer.start_on(owner.key, f"states {length}")
            latest = self._some_of(changed, _STATES_OF_ONE_LENGTH if length <= _LONGEST_SHORT_HISTORY else 3)
            if length <= _LONGEST_SHORT_HISTORY:
                states += latest
            elif length in (_LONG_HISTORY - 2, _LONG_HISTORY):
                states += latest[:2]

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

    def _some_of(self, changed: list[Tried], most: int) -> list[Scene]:
        """Mostly objects that have grown, and each method in turn."""
        self._drawer.random.shuffle(changed)
        changed = in_turns(changed, lambda each: each.scene.last.key)
        grown = [each for each in changed if each.growth > 0]
        others = [each for each in changed if each.growth <= 0]
        # The objects that were made smallest are the first to be full, which is where many bugs lie.
        small = sorted(grown, key=lambda each: Scene(each.scene.calls[:1]).size)[: most // 4]
        grown = small + [each for each in grown if each not in small]
        chosen = grown[: most - min(len(others), most // 3)] + others
        return [each.scene for each in chosen[:most]]

    def _drawn(self, method: Method, scenes: list[Scene], count: int) -> list[Scene]:
        drawn = {}
        for number, scene in enumerate(islice(cycle(scenes), count)):
            size = (LARGEST_SIZE + 1) * number // count
            try:
                longer = self._drawer.with_a_call(scene, method, size)
            except CannotDraw:
                continue
            drawn[longer.identity] = longer
        return list(drawn.values())

    def _explore(self, method: Method) -> list[Tried]:
        owner = self._assignment.owner_of(method.key)
        states = self._drawer.states.get(owner.name, [])
        scenes, count = states, max(_DRAWS_FOR_A_METHOD, len(states))
        if method.is_static or method.is_constructor:
            scenes, count = [Scene()], _DRAWS_FOR_A_FUNCTION
            if method.is_static:
                self._guess(method, scenes)
            if method.is_static and not method.parameters:  # it may count the objects that have been made
                scenes += states
        self._drawer.start_on(method.key, "calls")
        examples = [
            Scene(calls, _target_of(calls[-1]))
            for calls in self._drawer.staff.scripts
            if calls[-1].method == method.key
        ]
        clues = self._drawer.clues[method.key]
        if method.key == MAIN or (clues.reads_input and not method.is_constructor):
            tried = self._tried(examples + self._runs_with_input(method, scenes, has_examples=bool(examples)))
        else:
            tried = self._tried(examples + self._drawn(method, scenes, count))
            if not self._drawer.staff.draws(method):
                tried += self._refusals(method, [each for each in tried if each.reply.ok])
        return list({each.scene.identity: each for each in tried}.values())

    def _runs_with_input(self, method: Method, scenes: list[Scene], *, has_examples: bool) -> list[Scene]:
        if self._drawer.staff.draws(method):
            return self._drawn(method, scenes, 40) if method.key != MAIN else self._runs_by_the_staff(method)
        if has_examples:
            return []
        starts = [Scene((MethodCall(None, MAIN, (Collection("list", ()),)),))]
        if method.key != MAIN:
            starts = list(islice(cycle(self._drawn(method, scenes, 40)), 40))
        if not starts:
            return []
        return with_typed_input(starts, self._drawer.clues[method.key], self._solution, self._drawer.random)

    def _runs_by_the_staff(self, method: Method) -> list[Scene]:
        scenes = []
        for number in range(40):
            drawn = self._drawer.staff.draw(method, number % (LARGEST_SIZE + 1), number)
            arguments = Collection("list", tuple(map(str, values_in(drawn.get("args", Collection("list", ()))))))
            scenes.append(Scene((MethodCall(None, MAIN, (arguments,), typed=as_typed(drawn.get("typed"))),)))
        return scenes

    def _refusals(self, method: Method, accepted: list[Tried]) -> list[Tried]:
        """Calls that differ from an accepted one in one argument, and that the solution refuses for it.

        With two things wrong at once, which exception comes first would be anybody's choice.
        """
        scenes = []
        for each in self._drawer.random.sample(accepted, min(12, len(accepted))):
            arguments = each.scene.last.arguments
            for index, value in enumerate(arguments):
                for odd in self._odd_values(value, method, index):
                    scenes.append(each.scene.with_arguments((*arguments[:index], odd, *arguments[index + 1 :])))
        source = self._solution.source_of(method.key)
        if "raise" not in source and "throw" not in source and "requireNonNull" not in source:
            return []
        results: list[list[Reply]] = []
        while len(results) < len(scenes):  # the solution may well hang on an input that is not legal
            results += self._solution.run_until_a_death([scene.calls for scene in scenes[len(results) :]])
        refused = [
            scene
            for scene, replies in zip(scenes, results, strict=True)
            if self._solution.threw_on_purpose(replies[-1])
        ]
        return self._tried(refused)

    def _odd_values(self, value: Value, method: Method, index: int) -> list[Value]:
        odd: list[Value] = []
        if isinstance(value, int | float) and not isinstance(value, bool):
            odd = [type(value)(number) for number in (-1, 0, -5)]
        elif isinstance(value, str) and self._drawer.types_of(method)[index].kind != "char":
            odd = ["", " "]
        elif isinstance(value, Collection):
            odd = [Collection(value.kind, ())]
        may_be_null = self._assignment.is_for_python or not self._drawer.types_of(method)[index].is_primitive
        if may_be_null and self._drawer.clues[method.key].minds_null:
            odd.append(Other.NULL)
        return odd

    def _tried(self, scenes: list[Scene]) -> list[Tried]:
        """Those whose calls are all legal. Snapshots before and after the last call show what it changes."""
        plans = [self._with_snapshots(scene) for scene in scenes]
        results = self._solution.run([calls for calls, _ in plans])
        tried = []
        for scene, (_, watched), replies in zip(scenes, plans, results, strict=True):
            at = len(replies) - len(watched) - 1
            before, reply, after = replies[at - len(watched) : at], replies[at], replies[at + 1 :]
            is_too_long = len(str(reply.value)) + len(reply.printed) > _LONGEST_ANSWER * (4 if reply.printed else 1)
            if is_too_long or not self._solution.is_legal(reply) or not all(each.ok for each in replies[:at]):
                continue
            changed = [name for name, old, new in zip(watched, before, after, strict=True) if old != new]
            growth = 0
            if scene.target in watched:
                growth = str(after[0].value).count(" ") - str(before[0].value).count(" ")
                growth += str(before[0].value).count("null") - str(after[0].value).count("null")
            tried.append(Tried(scene, reply, frozenset(changed), growth))
        return tried

    def _with_snapshots(self, scene: Scene) -> tuple[tuple[Call, ...], list[str | int]]:
        """The calls to run, and what each snapshot is of: the scene's object first."""
        call = scene.last
        watched: dict[str | int, str] = {
            name: name for name in sorted(call.uses, key=lambda name: name != scene.target)
        }
        if call.key == MAIN:
            return scene.calls, []
        kept = with_collections_kept(scene, self._drawer)
        for index, value in enumerate(kept.last.arguments):
            if value != call.arguments[index] and isinstance(value, Variable):
                watched[index] = value.name
        snapshots = [ProbeCall("snapshot", (name,)) for name in watched.values()]
        return (*kept.calls[:-1], *snapshots, kept.last, *snapshots), list(watched)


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


def _target_of(call: Call) -> str | None:
    return getattr(call, "target", None) or call.makes


def in_turns(things: list[Thing], kind_of: Callable[[Thing], object]) -> list[Thing]:
    """The first of each kind, then the second of each, and so on."""
    counts: Counter[object] = Counter()
    turns = []
    for thing in things:
        counts[kind_of(thing)] += 1
        turns.append(counts[kind_of(thing)])
    order = sorted(range(len(things)), key=turns.__getitem__)
    return [things[index] for index in order]
