"""Chooses the calls to keep for each method, and adds those that look at what it did."""

from grader.authoring.arguments import CallDrawer
from grader.authoring.explore import Explored, Tried, in_turns, with_collections_kept
from grader.authoring.looks import HASH_METHODS, Looker
from grader.authoring.run_solution import Calls, RunningSolution
from grader.authoring.scene import Draft, Scene
from grader.authoring.sharing import SharingDrafter
from grader.model.assignment import MAIN, Method
from grader.model.calls import Item, Look, MethodCall
from grader.model.values import Collection, Variable, from_reply

# How many trials to keep. Those of a change are the longest, since each ends with looks at the object.
_OF_A_FUNCTION = 200
_OF_A_QUESTION = 90
_OF_A_CHANGE = 60
_OF_REFUSALS = 24
_OF_ARGUMENTS = 12
_FEW_LOOKS = 3


class Drafter:
    def __init__(self, solution: RunningSolution, drawer: CallDrawer, explored: Explored) -> None:
        self._drawer = drawer
        self._explored = explored
        self._assignment = solution.assignment
        self._looker = Looker(drawer, explored)
        self._sharing = SharingDrafter(solution, drawer, explored)

    def drafts_for(self, method: Method) -> list[Draft]:
        self._drawer.start_on(method.key, "trials")
        if method.name in HASH_METHODS:
            return self._on_equal_objects(method)
        chosen = self._some(self._explored.returned(method.key), self._how_many(method))
        drafts = [self._on_its_effect(tried, method, number) for number, tried in enumerate(chosen)]
        refused = [each for each in self._explored.calls.get(method.key, []) if not each.reply.ok]
        drafts += [self._on_a_refusal(tried, method) for tried in self._some(refused, _OF_REFUSALS)]
        if method.key != MAIN:
            drafts += self._on_its_arguments(method)
            drafts += self._sharing.drafts_for(method)
        return drafts

    def _only_asks(self, method: Method) -> bool:
        return self._explored.changes_nothing(method.key) and not method.is_constructor

    def _how_many(self, method: Method) -> int:
        if any(map(self._looker.class_returned, self._explored.returned(method.key))):
            return _OF_A_CHANGE
        if method.is_static:
            return _OF_A_FUNCTION
        return _OF_A_QUESTION if self._only_asks(method) else _OF_A_CHANGE

    def _some(self, tried: list[Tried], most: int) -> list[Tried]:
        """The smallest few, the largest, and then each kind of answer in turn, so that a rare one is kept."""
        if len(tried) <= most:
            return tried
        chosen = tried[: most // 5] + tried[-2:]
        others = tried[most // 5 : -2]
        self._drawer.random.shuffle(others)
        # A call that changes its object has the most ways to go wrong, so one is kept for as many objects as may be.
        changes = in_turns([each for each in others if each.changed_its_object], _its_object)[: most // 2]
        others = [each for each in others if not any(each is change for change in changes)]
        chosen += changes
        chosen += in_turns(others, _kind_of_answer)[: most - len(chosen)]
        return sorted(chosen, key=lambda each: each.scene.size)

    def _on_its_effect(self, tried: Tried, method: Method, number: int) -> Draft:
        if self._changing_is_its_whole_effect(method):
            scene = with_collections_kept(tried.scene, self._drawer)
            return Draft("values", scene, tuple(Look(let.variable) for let in scene.collections_given()))
        scene, after = self._with_the_result_looked_at(tried, method)
        if self._only_asks(method):
            if number % 3 == 0:  # a student's may spoil the object as it asks
                after += self._looker.looks(scene, scene.target)[:_FEW_LOOKS]
            return Draft("values", scene, after)
        for variable in sorted(scene.last.uses - {scene.target}):
            if variable in self._explored.ever_changed_by(method.key) or number % 4 == 0:
                after += self._looker.looks(scene, variable)
        more: Calls = ()
        if number % 2:  # some damage, such as a list's stale last node, shows only once more is added
            more = self._looker.a_change(scene, scene.target, method.owner, only_adding=True)
        after += more + self._looker.looks(scene.then(*more), scene.target) + self._looker.emptying(scene)
        return Draft("values", scene, after, unasked=more)

    def _on_a_refusal(self, tried: Tried, method: Method) -> Draft:
        """If the solution leaves its object as it was, so must others."""
        if tried.changed or method.is_constructor:
            return Draft("throws", tried.scene)
        return Draft("throws", tried.scene, self._looker.looks(tried.scene, tried.scene.target)[:_FEW_LOOKS])

    def _changing_is_its_whole_effect(self, method: Method) -> bool:
        """Is it such as a sort in place, which changes a collection that it is given and does nothing else?"""
        changed = self._explored.ever_changed_by(method.key)
        if method.is_constructor or not changed or any(isinstance(each, str) for each in changed):
            return False
        replies = [each.reply for each in self._explored.returned(method.key)]
        return all(reply.value is None and not reply.printed for reply in replies)

    def _with_the_result_looked_at(self, tried: Tried, method: Method) -> tuple[Scene, Calls]:
        """An object of the exercise's is known by what its own methods say of it."""
        class_name = self._looker.class_returned(tried)
        result = from_reply(tried.reply.value)
        if class_name is None:
            return tried.scene, ()
        if not isinstance(result, Collection):
            scene = self._looker.keeping_the_result(tried.scene, class_name)
            return scene, self._looker.looks(scene, scene.last.makes, class_name)
        scene = self._looker.keeping_the_result(tried.scene)
        after: Calls = ()
        for index, item in enumerate(result.items[:4]):
            if item == Variable(f"<{class_name}>"):  # no variable holds it
                variable = scene.then(*after).free_name("item")
                after += (Item(variable, class_name, scene.last.makes or "", index, method.returns.endswith("[]")),)
                after += self._looker.looks(scene, variable, class_name)[:_FEW_LOOKS]
        if not after:
            return tried.scene, ()
        return scene, after

    def _on_its_arguments(self, method: Method) -> list[Draft]:
        """A collection must be left alone only if the solution leaves it alone on every input."""
        if self._changing_is_its_whole_effect(method):
            return []
        changed = self._explored.ever_changed_by(method.key)
        drafts = []
        for tried in self._explored.returned(method.key):
            scene = with_collections_kept(tried.scene, self._drawer)
            looks = []
            for let in scene.collections_given():
                assert isinstance(let.value, Collection)
                can_change = let.value.kind != "tuple" and len(let.value.items) > 1
                if can_change and scene.last.arguments.index(let.as_an_argument) not in changed:
                    looks.append(Look(let.variable))
            if looks:
                drafts.append(Draft("arguments", scene, tuple(looks)))
        return drafts[:: len(drafts) // _OF_ARGUMENTS + 1]

    def _on_equal_objects(self, hash_method: Method) -> list[Draft]:
        """The pairs are those that the solution's equals has found to be equal."""
        pairs = []
        for method in self._assignment.owner_of(hash_method.key).methods:
            if method.name == "equals":
                pairs += [each.scene for each in self._explored.returned(method.key) if each.reply.value is True]
        drafts = []
        for pair in pairs[:_OF_A_CHANGE]:
            [other] = pair.last.arguments
            if isinstance(other, Variable):
                scene = pair.before_the_last.then(MethodCall(pair.target, hash_method.key))
                second_call = MethodCall(other.name, hash_method.key)
                drafts.append(Draft("values", self._looker.keeping_the_result(scene), (second_call,)))
        return drafts


def _kind_of_answer(tried: Tried) -> object:
    value = tried.reply.value
    if value not in (True, False, None, -1):
        value = "another"
    return value, bool(tried.changed), tried.reply.frames, len(tried.scene.calls) // 3


def _its_object(tried: Tried) -> object:
    return tuple(call.request for call in tried.scene.calls[:-1] if tried.scene.target in (call.makes, *call.uses))
