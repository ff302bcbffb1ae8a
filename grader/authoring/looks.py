"""Finds the calls that show what an object holds, or that change it. We may not look at a student's private fields."""

from dataclasses import replace

from grader.authoring.arguments import CallDrawer
from grader.authoring.by_type import CannotDraw
from grader.authoring.explore import Explored, Tried
from grader.authoring.run_solution import Calls
from grader.authoring.scene import Scene
from grader.model.assignment import Method
from grader.model.calls import Call, MethodCall

HASH_METHODS = ("hashCode", "__hash__")
"""What these return is anybody's choice, so long as equal objects give the same."""
_SURE_LOOKS = 6
_DRAWN_LOOKS = 2
_SIZE_OF_ARGUMENTS = 3
_CALLS_TO_EMPTY = 3


class Looker:
    def __init__(self, drawer: CallDrawer, explored: Explored) -> None:
        self._drawer = drawer
        self._explored = explored
        self._assignment = drawer.assignment

    def looks(self, scene: Scene, variable: str | None, class_name: str | None = None) -> Calls:
        """Calls that show the variable's object and change nothing. The one that says the most comes first."""
        questions = []
        for method in self._telling_methods(scene, variable, class_name):
            if self._explored.changes_nothing(method.key):
                questions.append(method)
        questions.sort(key=lambda method: (bool(method.parameters), -self._count_different_answers(method)))
        questions += [method for method in questions if method.parameters]  # again, with other arguments

        by_request: dict[str, Call] = {}
        for method in questions:
            calls = self._calls_of(method, Scene(scene.calls, variable))
            if len(calls) == 1:  # one that needs another object made would make the trial long
                by_request[calls[0].request] = calls[0]

        looks = list(by_request.values())
        sure = looks[:_SURE_LOOKS]
        rest = looks[_SURE_LOOKS:]
        drawn = self._drawer.random.sample(rest, min(_DRAWN_LOOKS, len(rest)))
        return (*sure, *drawn)

    def looks_at_the_class(self, class_name: str) -> Calls:
        """Such as a count of the objects that have been made."""
        calls = []
        for method in self._assignment.methods_on(class_name):
            is_a_question = self._explored.changes_nothing(method.key) and self.returns_or_prints(method)
            if method.is_static and not method.parameters and is_a_question:
                calls.append(MethodCall(None, method.key))
        return tuple(calls)

    def emptying(self, scene: Scene) -> Calls:
        """Such as three pops, for an object that has no toString to show all that it holds."""
        methods = self._telling_methods(scene, scene.target, None)
        if any(method.name == "toString" for method in methods):
            return ()
        for method in methods:
            if self._explored.changes_nothing(method.key):
                continue
            if not method.parameters:
                return tuple(MethodCall(scene.target, method.key) for _ in range(_CALLS_TO_EMPTY))
        return ()

    def a_change(self, scene: Scene, variable: str | None, class_name: str | None, *, only_adding: bool) -> Calls:
        """A call that changes the object, after any that make its arguments."""
        changes = self._changes_seen(class_name)
        if not changes:
            return ()
        if only_adding:
            additions = [each for each in changes if each.growth > 0]
            if additions:
                changes = additions
        keys = [each.scene.last.key for each in changes]
        if not only_adding:
            keys = sorted(set(keys))  # so that each method is as likely as any other
        key = self._drawer.random.choice(keys)
        return self._calls_of(self._assignment.members[key], Scene(scene.calls, variable))

    def _changes_seen(self, class_name: str | None) -> list[Tried]:
        """The calls that were seen to change an object of this class."""
        changes = []
        for method in self._assignment.methods_on(class_name or ""):
            for tried in self._explored.returned(method.key):
                if tried.changed_its_object:
                    changes.append(tried)
        return changes

    def class_returned(self, tried: Tried) -> str | None:
        """The exercise's class that the result is of, or that the first item of a list is."""
        value = tried.reply.value
        if isinstance(value, list) and value:
            value = value[0]
        if not isinstance(value, dict):
            return None
        if "object" not in value:
            return None
        name = str(value["object"][-1]).strip("<>")
        if name not in self._drawer.states:
            return None
        if self._assignment.is_for_python:
            return name
        # Java can call a class's methods only on a variable of that class.
        method = self._assignment.members[tried.scene.last.key]
        if name in self._assignment.type_of(method.returns).names():
            return name
        return None

    def keeping_the_result(self, scene: Scene, class_name: str | None = None) -> Scene:
        """The same scene, with a variable for the result of its last call."""
        call = scene.last
        assert isinstance(call, MethodCall)
        method = self._assignment.members[call.key]
        type_name = self._drawer.type_in_a_script(method.returns, method)
        if class_name:
            type_name = self._drawer.type_name_of(class_name) or class_name
        kept = replace(call, variable=scene.free_name("result"), type_name=type_name)
        return scene.before_the_last.then(kept)

    def returns_or_prints(self, method: Method) -> bool:
        """Was it ever seen to return a value, or to print?"""
        for tried in self._explored.returned(method.key):
            if tried.reply.value is not None:
                return True
            if tried.reply.printed:
                return True
        return False

    def _telling_methods(self, scene: Scene, variable: str | None, class_name: str | None) -> list[Method]:
        """The methods that tell something about the variable's object."""
        if not class_name and variable:
            class_name = scene.objects(self._assignment).get(variable)
        methods = []
        for method in self._assignment.methods_on(class_name or ""):
            if self._tells_about_its_object(method):
                methods.append(method)
        return methods

    def _tells_about_its_object(self, method: Method) -> bool:
        if method.is_static:
            return False
        if method.name in ("equals", *HASH_METHODS):
            return False
        if not self.returns_or_prints(method):
            return False
        return not self._drawer.clues[method.key].reads_input

    def _count_different_answers(self, method: Method) -> int:
        answers = {repr(each.reply[:3]) for each in self._explored.calls[method.key]}
        return len(answers)

    def _calls_of(self, method: Method, scene: Scene) -> Calls:
        """A drawn call of the method, after any that make its arguments. Empty if none can be drawn."""
        try:
            longer = self._drawer.with_a_call(scene, method, _SIZE_OF_ARGUMENTS)
        except CannotDraw:
            return ()
        return longer.calls[len(scene.calls) :]


def result_variable(scene: Scene) -> str:
    """The variable that `Looker.keeping_the_result` gave the scene's last call."""
    return scene.last.makes or ""
