"""Chooses the calls to keep for each method, and adds those that look at what it did."""

from grader.authoring.arguments import CallDrawer
from grader.authoring.explore import Explored, Tried, in_turns, with_collections_kept
from grader.authoring.looks import HASH_METHODS, Looker, result_variable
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
_ITEMS_LOOKED_AT = 4
_LARGEST_KEPT = 2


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
        drafts = []
        returned = self._explored.returned(method.key)
        for number, tried in enumerate(self._some(returned, self._how_many(method))):
            drafts.append(self._on_its_effect(tried, method, number))
        refused = []
        for tried in self._explored.calls.get(method.key, []):
            if not tried.reply.ok:
                refused.append(tried)
        for tried in self._some(refused, _OF_REFUSALS):
            drafts.append(self._on_a_refusal(tried, method))
        if method.key != MAIN:
            if not self._may_use_up_its_arguments(method):
                drafts += self._on_its_arguments(method)
            drafts += self._sharing.drafts_for(method)
        return drafts

    def _only_asks(self, method: Method) -> bool:
        if method.is_constructor:
            return False
        return self._explored.changes_nothing(method.key)

    def _how_many(self, method: Method) -> int:
        for tried in self._explored.returned(method.key):
            if self._looker.class_returned(tried):
                return _OF_A_CHANGE
        if method.is_static:
            return _OF_A_FUNCTION
        if self._only_asks(method):
            return _OF_A_QUESTION
        return _OF_A_CHANGE

    def _some(self, tried: list[Tried], most: int) -> list[Tried]:
        """The smallest few, the largest, and then each kind of answer in turn, so that a rare one is kept."""
        if len(tried) <= most:
            return tried
        smallest_kept = most // 5
        chosen = tried[:smallest_kept] + tried[-_LARGEST_KEPT:]
        others = tried[smallest_kept:-_LARGEST_KEPT]
        self._drawer.random.shuffle(others)

        # A call that changes its object has the most ways to go wrong, so one is kept for as many objects as may be.
        all_changes = [each for each in others if each.changed_its_object]
        changes = in_turns(all_changes, _history_of_its_object)[: most // 2]
        chosen += changes

        taken = {id(change) for change in changes}  # by identity, since two calls may be equal
        others = [each for each in others if id(each) not in taken]
        chosen += in_turns(others, _kind_of_answer)[: most - len(chosen)]
        return sorted(chosen, key=lambda each: each.scene.size)

    def _on_its_effect(self, tried: Tried, method: Method, number: int) -> Draft:
        """`number` counts the method's trials, so that only some of them get the longer checks."""
        if self._only_changes_a_collection(method):
            scene = with_collections_kept(tried.scene, self._drawer)
            looks = [Look(let.variable) for let in scene.collections_given()]
            return Draft("values", scene, tuple(looks))

        draft = self._with_the_result_looked_at(tried, method)
        scene = draft.scene
        after = draft.after
        if self._only_asks(method):
            if number % 3 == 0:  # a student's may spoil the object as it asks
                after += self._looker.looks(scene, scene.target)[:_FEW_LOOKS]
            return Draft("values", scene, after)

        arguments = scene.last.uses - {scene.target}
        for variable in sorted(arguments):
            if variable in self._explored.ever_changed_by(method.key) or number % 4 == 0:
                after += self._looker.looks(scene, variable)
        addition: Calls = ()
        if number % 2 == 1:  # some damage, such as a list's stale last node, shows only once more is added
            addition = self._looker.a_change(scene, scene.target, method.owner, only_adding=True)
        after += addition
        after += self._looker.looks(scene.then(*addition), scene.target)
        after += self._looker.emptying(scene)
        return Draft("values", scene, after, unasked=addition)

    def _on_a_refusal(self, tried: Tried, method: Method) -> Draft:
        """If the solution leaves every object as it was when it throws, so must the students' code."""
        scene = tried.scene
        if method.is_constructor:
            return Draft("throws", scene, self._looker.looks_at_the_class(method.owner))
        looks: Calls = ()
        if not tried.changed:
            for variable in sorted(scene.last.uses, key=lambda name: (name != scene.target, name)):
                looks += self._looker.looks(scene, variable)[:_FEW_LOOKS]
        return Draft("throws", scene, looks)

    def _only_changes_a_collection(self, method: Method) -> bool:
        """True of a sort in place: it changes a collection that it is given, and does nothing else."""
        if method.is_constructor:
            return False
        changed = self._explored.ever_changed_by(method.key)
        if not changed:
            return False
        changes_an_object = any(isinstance(each, str) for each in changed)
        if changes_an_object:
            return False
        return not self._looker.returns_or_prints(method)

    def _with_the_result_looked_at(self, tried: Tried, method: Method) -> Draft:
        """If the result is an object of the exercise's, or a list of them, it is checked through its own methods."""
        class_name = self._looker.class_returned(tried)
        if class_name is None:
            return Draft("values", tried.scene)
        result = from_reply(tried.reply.value)
        if not isinstance(result, Collection):
            scene = self._looker.keeping_the_result(tried.scene, class_name)
            return Draft("values", scene, self._looker.looks(scene, scene.last.makes, class_name))

        scene = self._looker.keeping_the_result(tried.scene)
        is_an_array = method.returns.endswith("[]")
        after: Calls = ()
        for index, item in enumerate(result.items[:_ITEMS_LOOKED_AT]):
            if item == Variable(f"<{class_name}>"):  # no variable holds it
                variable = scene.then(*after).free_name("item")
                after += (Item(variable, class_name, result_variable(scene), index, is_an_array),)
                after += self._looker.looks(scene, variable, class_name)[:_FEW_LOOKS]
        if not after:
            return Draft("values", tried.scene)
        return Draft("values", scene, after)

    def _may_use_up_its_arguments(self, method: Method) -> bool:
        """A function is judged by its result, unless the solution shows that it spares its arguments on purpose.

        Many right answers to "remove the repeats" work on the list that they are given. An object's method is
        different: its caller expects it to change the object, and nothing else.
        """
        return method.is_static and not self._drawer.clues[method.key].spares_its_arguments

    def free_to_change_arguments(self, method: Method) -> bool:
        """Does the solution leave a collection alone, though no case asks for that? The staff should be told."""
        if method.key == MAIN or not self._may_use_up_its_arguments(method):
            return False
        return bool(self._on_its_arguments(method))

    def _on_its_arguments(self, method: Method) -> list[Draft]:
        """A collection must be left alone only if the solution leaves it alone on every input."""
        if self._only_changes_a_collection(method):
            return []
        changed = self._explored.ever_changed_by(method.key)
        drafts = []
        for tried in self._explored.returned(method.key):
            scene = with_collections_kept(tried.scene, self._drawer)
            looks = []
            for let in scene.collections_given():
                assert isinstance(let.value, Collection)
                if let.value.kind == "tuple":  # nobody can change it
                    continue
                if len(let.value.items) <= 1:  # too short to show a change of order
                    continue
                position = scene.last.arguments.index(let.as_an_argument)
                if position not in changed:
                    looks.append(Look(let.variable))
            if looks:
                drafts.append(Draft("arguments", scene, tuple(looks)))
        stride = len(drafts) // _OF_ARGUMENTS + 1
        return drafts[::stride]

    def _on_equal_objects(self, hash_method: Method) -> list[Draft]:
        """Asks for the hashes of two objects that are equal."""
        drafts = []
        for pair in self._equal_pairs(hash_method)[:_OF_A_CHANGE]:
            [other] = pair.last.arguments
            if isinstance(other, Variable):
                scene = pair.before_the_last.then(MethodCall(pair.target, hash_method.key))
                second_call = MethodCall(other.name, hash_method.key)
                drafts.append(Draft("values", self._looker.keeping_the_result(scene), (second_call,)))
        return drafts

    def _equal_pairs(self, hash_method: Method) -> list[Scene]:
        """The scenes that end with the solution's equals returning true."""
        pairs = []
        for method in self._assignment.owner_of(hash_method.key).methods:
            if method.name != "equals":
                continue
            for tried in self._explored.returned(method.key):
                if tried.reply.value is True:
                    pairs.append(tried.scene)
        return pairs


def _kind_of_answer(tried: Tried) -> object:
    """Calls are of one kind if they answer alike, in scenes of about the same length."""
    value = tried.reply.value
    if value not in (True, False, None, -1):
        value = "another"
    rough_length = len(tried.scene.calls) // 3
    return value, bool(tried.changed), tried.reply.frames, rough_length


def _history_of_its_object(tried: Tried) -> object:
    """The earlier calls that made or used the object."""
    history = []
    for call in tried.scene.before_the_last.calls:
        if tried.scene.target in (call.makes, *call.uses):
            history.append(call.request)
    return tuple(history)
