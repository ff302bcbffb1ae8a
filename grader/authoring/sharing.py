"""Drafts the trials that a copy is independent: one thing is changed, and another is looked at.

Only what the solution keeps apart is asked for.
"""

from itertools import cycle, islice
from typing import NamedTuple

from grader.authoring.arguments import CallDrawer
from grader.authoring.explore import Explored, Tried, in_turns, with_collections_kept
from grader.authoring.looks import Looker
from grader.authoring.run_solution import Calls, RunningSolution
from grader.authoring.scene import Draft, Scene
from grader.model.assignment import Method
from grader.model.calls import Clear, Item, Let, Look, New, ProbeCall
from grader.model.values import Collection, Variable, from_reply

_MOST_TRIED = 240
_MOST_KEPT = 20


class _Disturbance(NamedTuple):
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
        disturbances = []
        for tried in islice(cycle(shuffled), min(4 * len(returned), _MOST_TRIED)):
            disturbances += self._disturbances(tried, method)
        apart = self._kept_apart(disturbances)
        chosen = in_turns(apart, lambda each: (each.draft.unasked[-1].method, each.watched))[:_MOST_KEPT]
        drafts = [each.draft for each in chosen]
        if method.is_constructor and method == self._assignment.owner_of(method.key).first_member:
            drafts += self._on_a_second_object(returned, method)
        return sorted(drafts, key=lambda draft: draft.scene.size)

    def _kept_apart(self, disturbances: list[_Disturbance]) -> list[_Disturbance]:
        """Those where the change does change something, and the watched object stays as it was."""
        plans = []
        for draft, watched in disturbances:
            *preparing, change = draft.unasked
            changed = getattr(change, "target", None) or min(change.uses)
            snapshots = ProbeCall("snapshot", (watched,)), ProbeCall("snapshot", (changed,))
            plans.append((*draft.scene.calls, *preparing, *snapshots, change, *snapshots))
        kept = []
        for disturbance, replies in zip(disturbances, self._solution.run(plans), strict=True):
            watched_before, changed_before, _, watched_after, changed_after = replies[-5:]
            if watched_before == watched_after and changed_before != changed_after:
                if all(reply.ok for reply in replies):
                    kept.append(disturbance)
        return kept

    def _disturbances(self, tried: Tried, method: Method) -> list[_Disturbance]:
        """The call may have joined any two of its object, its arguments and its result."""
        scene = with_collections_kept(tried.scene, self._drawer)
        arguments = scene.last.uses - {scene.target}
        every_object = scene.objects(self._assignment)
        objects = {name: owner for name, owner in every_object.items() if name in (scene.target, *arguments)}
        collections = scene.collections_given()
        result = from_reply(tried.reply.value)
        class_name = self._looker.class_returned(tried)
        if isinstance(result, Variable) and class_name:
            scene = self._looker.keeping_the_result(scene, class_name)
            objects[scene.last.makes or ""] = class_name
        elif isinstance(result, Collection) and objects:
            scene = self._looker.keeping_the_result(scene)
            collections.append(Let(scene.last.makes or "", scene.last.type_name, result))
        elif isinstance(result, Collection) and self._drawer.clues[method.key].makes_a_copy:
            return self._on_a_copied_collection(scene, result)
        elif self._explored.changes_nothing(method.key) and not method.is_constructor:
            return []

        changes = {let.variable: self._clearing(let, scene) for let in collections}
        for name, owner in objects.items():
            changes[name] = self._looker.a_change(scene, name, owner, only_adding=False)
        if method.is_copy_constructor:  # what the original holds must be out of the copy's reach too
            objects = every_object | objects
        elif not isinstance(scene.last, New):  # to change an object says nothing of the arguments that it was given
            objects = {name: owner for name, owner in objects.items() if name not in arguments}
        disturbances = []
        for changed, change in changes.items():
            for watched, owner in objects.items():
                if change and changed != watched:
                    looks = self._looker.looks(scene, watched, owner)
                    disturbances.append(_Disturbance(Draft("independent", scene, change + looks, change), watched))
        return disturbances

    def _on_a_copied_collection(self, scene: Scene, result: Collection) -> list[_Disturbance]:
        """For a function: to clear its result must leave its arguments as they were."""
        scene = self._looker.keeping_the_result(scene)
        change = self._clearing(Let(scene.last.makes or "", scene.last.type_name, result), scene)
        if not change:
            return []
        disturbances = []
        for given in scene.collections_given():
            draft = Draft("independent", scene, (*change, Look(given.variable)), change)
            disturbances.append(_Disturbance(draft, given.variable))
        return disturbances

    def _clearing(self, let: Let, scene: Scene) -> Calls:
        """A grid's first row is cleared in its place, since a shallow copy would share only the rows."""
        if not isinstance(let.value, Collection) or let.value.kind not in ("list", "set", "map"):
            return ()
        rows = [item for item in let.value.items[:1] if isinstance(item, Collection) and item.kind == "list"]
        if let.value.kind != "list" or not rows:
            return (Clear(let.variable, let.type_name),)
        holder = self._assignment.type_of(let.type_name or "any")
        type_name = holder.item().in_java() if let.type_name else ""
        row = Item(scene.free_name("row"), type_name, let.variable, 0, holder.kind == "array")
        return row, Clear(row.variable, type_name)

    def _on_a_second_object(self, returned: list[Tried], constructor: Method) -> list[Draft]:
        """A new object must start afresh, whatever has been done to another. A static field would show here."""
        states = self._drawer.states.get(constructor.owner, [])
        some_states = states[len(states) // 2 :: 4][:4]
        drafts = []
        for state, tried in zip(some_states, cycle(returned[len(returned) // 2 :]), strict=False):
            scene, variable = state.beside(tried.scene)
            looks = self._looker.looks(scene, variable.name)[:4] + self._looker.looks(state, state.target)[:4]
            drafts.append(Draft("independent", Scene(scene.calls, variable.name), looks))
        return drafts
