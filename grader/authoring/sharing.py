"""Drafts the trials that a copy is independent: one thing is changed, and another is looked at.

Only what the solution keeps apart is asked for.
"""

from itertools import cycle, islice
from typing import NamedTuple

from grader.authoring.arguments import CallDrawer
from grader.authoring.explore import Explored, Tried, in_turns, with_collections_kept
from grader.authoring.looks import Looker, result_variable
from grader.authoring.run_solution import Calls, RunningSolution
from grader.authoring.scene import Draft, Scene, WatchedCall
from grader.model.assignment import Method
from grader.model.calls import Clear, Item, Let, Look, New
from grader.model.values import Collection, Variable, from_reply

_MOST_TRIED = 240
_MOST_KEPT = 20
_TRIES_OF_ONE_CALL = 4
_SECOND_OBJECTS = 4
_LOOKS_AT_EACH_OBJECT = 4


class _Disturbance(NamedTuple):
    """A draft that changes one thing, such as a copy, and looks at another, such as its original."""

    draft: Draft
    watched: str
    """The variable of the object that must not change."""


class SharingDrafter:
    def __init__(self, solution: RunningSolution, drawer: CallDrawer, explored: Explored) -> None:
        self._solution = solution
        self._drawer = drawer
        self._explored = explored
        self._looker = Looker(drawer, explored)
        self._assignment = solution.assignment

    def drafts_for(self, method: Method) -> list[Draft]:
        returned = self._explored.returned(method.key)
        shuffled = self._drawer.random.sample(returned, len(returned))
        tries = min(_TRIES_OF_ONE_CALL * len(returned), _MOST_TRIED)
        disturbances = []
        for tried in islice(cycle(shuffled), tries):
            disturbances += self._disturbances(tried, method)

        chosen = in_turns(self._kept_apart(disturbances), _kind_of_disturbance)[:_MOST_KEPT]
        drafts = [each.draft for each in chosen]
        if method.is_constructor and method == self._assignment.owner_of(method.key).first_member:
            drafts += self._on_a_second_object(returned, method)
        return sorted(drafts, key=lambda draft: draft.scene.size)

    def _kept_apart(self, disturbances: list[_Disturbance]) -> list[_Disturbance]:
        """Those where, in the solution, the change does change something and the watched object stays as it was."""
        plans = list(map(_with_the_change_watched, disturbances))
        results = self._solution.run([plan.with_snapshots for plan in plans])
        kept = []
        for disturbance, plan, replies in zip(disturbances, plans, results, strict=True):
            effect = plan.effect_in(replies)
            watched_before, changed_before = effect.before
            watched_after, changed_after = effect.after
            if not all(reply.ok for reply in replies):
                continue
            if changed_before == changed_after:  # then it shows nothing
                continue
            if watched_before == watched_after:
                kept.append(disturbance)
        return kept

    def _disturbances(self, tried: Tried, method: Method) -> list[_Disturbance]:
        """A call may make any two of its object, its arguments and its result share data, so each pair is tried."""
        scene = with_collections_kept(tried.scene, self._drawer)
        collections = scene.collections_given()
        objects = {}
        for name, owner in scene.objects(self._assignment).items():
            if name in (scene.target, *scene.last.uses):
                objects[name] = owner

        result = from_reply(tried.reply.value)
        class_name = self._looker.class_returned(tried)
        if isinstance(result, Variable) and class_name:
            scene = self._looker.keeping_the_result(scene, class_name)
            objects[result_variable(scene)] = class_name
        elif isinstance(result, Collection) and objects:
            scene = self._looker.keeping_the_result(scene)
            collections.append(_result_as_a_let(scene, result))
        elif isinstance(result, Collection) and self._drawer.clues[method.key].makes_a_copy:
            return self._on_a_copied_collection(scene, result)
        elif self._explored.changes_nothing(method.key) and not method.is_constructor:
            return []

        changes: dict[str, Calls] = {}
        for let in collections:
            changes[let.variable] = self._clearing(let, scene)
        for name, owner in objects.items():
            changes[name] = self._looker.a_change(scene, name, owner, only_adding=False)
        return self._each_pair(scene, changes, self._objects_to_watch(scene, method, objects))

    def _objects_to_watch(self, scene: Scene, method: Method, objects: dict[str, str]) -> dict[str, str]:
        """`objects` has the class of each object that the last call used or gave, by its variable."""
        if method.is_copy_constructor:  # what the original holds must be out of the copy's reach too
            return scene.objects(self._assignment) | objects
        if isinstance(scene.last, New):
            return objects
        # An object that is changed may well change the arguments that it was given.
        arguments = scene.last.uses - {scene.target}
        to_watch = {}
        for name, owner in objects.items():
            if name not in arguments:
                to_watch[name] = owner
        return to_watch

    def _each_pair(self, scene: Scene, changes: dict[str, Calls], to_watch: dict[str, str]) -> list[_Disturbance]:
        """Pairs each change with each other object."""
        disturbances = []
        for changed, change in changes.items():
            if not change:
                continue
            for watched, owner in to_watch.items():
                if watched == changed:
                    continue
                looks = self._looker.looks(scene, watched, owner)
                draft = Draft("independent", scene, change + looks, unasked=change)
                disturbances.append(_Disturbance(draft, watched))
        return disturbances

    def _on_a_copied_collection(self, scene: Scene, result: Collection) -> list[_Disturbance]:
        """For a function: to clear its result must leave its arguments as they were."""
        scene = self._looker.keeping_the_result(scene)
        change = self._clearing(_result_as_a_let(scene, result), scene)
        if not change:
            return []
        disturbances = []
        for given in scene.collections_given():
            draft = Draft("independent", scene, (*change, Look(given.variable)), unasked=change)
            disturbances.append(_Disturbance(draft, given.variable))
        return disturbances

    def _clearing(self, let: Let, scene: Scene) -> Calls:
        """The calls that empty a collection. Of a grid they empty the first row, which a shallow copy would share."""
        if not isinstance(let.value, Collection):
            return ()
        if let.value.kind not in ("list", "set", "map"):
            return ()
        if not _begins_with_a_row(let.value):
            return (Clear(let.variable, let.type_name),)

        row_type = ""
        is_an_array = False
        if let.type_name:  # only Java declares it
            grid_type = self._assignment.type_of(let.type_name)
            row_type = grid_type.item().in_java()
            is_an_array = grid_type.kind == "array"
        row = Item(scene.free_name("row"), row_type, let.variable, 0, is_an_array)
        return row, Clear(row.variable, row_type)

    def _on_a_second_object(self, returned: list[Tried], constructor: Method) -> list[Draft]:
        """A new object must start afresh, whatever has been done to another. A static field would show here."""
        states = self._drawer.states.get(constructor.owner, [])
        later_states = states[len(states) // 2 :]
        some_states = later_states[::4][:_SECOND_OBJECTS]
        larger_calls = returned[len(returned) // 2 :]
        drafts = []
        for state, tried in zip(some_states, cycle(larger_calls), strict=False):
            scene, second = state.beside(tried.scene)
            looks = self._looker.looks(scene, second.name)[:_LOOKS_AT_EACH_OBJECT]
            looks += self._looker.looks(state, state.target)[:_LOOKS_AT_EACH_OBJECT]
            drafts.append(Draft("independent", Scene(scene.calls, second.name), looks))
        return drafts


def _kind_of_disturbance(disturbance: _Disturbance) -> object:
    change = disturbance.draft.unasked[-1]
    return change.method, disturbance.watched


def _with_the_change_watched(disturbance: _Disturbance) -> WatchedCall:
    """Its calls up to the change. Two variables are watched: the one that must stay, and the one that is changed."""
    draft = disturbance.draft
    change = draft.unasked[-1]
    changed = getattr(change, "target", None)
    if not changed:  # a collection is cleared
        changed = min(change.uses)
    return WatchedCall((*draft.scene.calls, *draft.unasked), [disturbance.watched, changed])


def _result_as_a_let(scene: Scene, result: Collection) -> Let:
    """So that a collection that is returned can be cleared in the same way as one that is given."""
    return Let(result_variable(scene), scene.last.type_name, result)


def _begins_with_a_row(collection: Collection) -> bool:
    if collection.kind != "list":
        return False
    if not collection.items:
        return False
    first = collection.items[0]
    return isinstance(first, Collection) and first.kind == "list"
