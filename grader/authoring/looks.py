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
_SIZE = 3


class Looker:
    def __init__(self, drawer: CallDrawer, explored: Explored) -> None:
        self._drawer = drawer
        self._explored = explored
        self._assignment = drawer.assignment

    def looks(self, scene: Scene, variable: str | None, class_name: str | None = None) -> Calls:
        """Calls that change nothing. The one that says the most comes first."""
        questions = [method for method in self._telling(scene, variable, class_name) if self._only_asks(method)]
        questions.sort(key=lambda method: (bool(method.parameters), -self._variety_of(method)))
        questions += [method for method in questions if method.parameters]  # again, with other arguments
        by_request: dict[str, Call] = {}
        for method in questions:
            calls = self._calls_of(method, Scene(scene.calls, variable))
            if len(calls) == 1:  # one that needs another object made would make the trial long
                by_request[calls[0].request] = calls[0]
        looks = list(by_request.values())
        rest = looks[_SURE_LOOKS:]
        return (*looks[:_SURE_LOOKS], *self._drawer.random.sample(rest, min(_DRAWN_LOOKS, len(rest))))

    def emptying(self, scene: Scene) -> Calls:
        """Such as three pops, for an object that has no toString to show all that it holds."""
        methods = self._telling(scene, scene.target, None)
        if any(method.name == "toString" for method in methods):
            return ()
        for method in methods:
            if not self._only_asks(method) and not method.parameters:
                return tuple(MethodCall(scene.target, method.key) for _ in range(3))
        return ()

    def a_change(self, scene: Scene, variable: str | None, class_name: str | None, *, only_adding: bool) -> Calls:
        """A call that changes the object, after any that make its arguments."""
        changes = []
        for method in self._assignment.methods.values():
            if method.owner == class_name:
                changes += [each for each in self._explored.returned(method.key) if each.changed_its_object]
        additions = [each for each in changes if each.growth > 0]
        if only_adding and additions:
            changes = additions
        if not changes:
            return ()
        keys = [each.scene.last.key for each in changes]
        key = self._drawer.random.choice(keys if only_adding else sorted(set(keys)))
        return self._calls_of(self._assignment.members[key], Scene(scene.calls, variable))

    def class_returned(self, tried: Tried) -> str | None:
        """The exercise's class that the result is of, or that the first item of a list is."""
        value = tried.reply.value
        if isinstance(value, list) and value:
            value = value[0]
        if not isinstance(value, dict) or "object" not in value:
            return None
        name = str(value["object"][-1]).strip("<>")
        if name not in self._drawer.states:
            return None
        declared = self._assignment.type_of(self._assignment.members[tried.scene.last.key].returns)
        # Java can call a class's methods only on a variable of that class.
        if self._assignment.is_for_python or name in declared.names():
            return name
        return None

    def keeping_the_result(self, scene: Scene, class_name: str | None = None) -> Scene:
        """The same, with a variable for the result of its last call."""
        call = scene.last
        assert isinstance(call, MethodCall)
        method = self._assignment.members[call.key]
        type_name = self._drawer.type_in_a_script(method.returns, method)
        if class_name:
            type_name = self._drawer.type_name_of(class_name) or class_name
        return scene.before_the_last.then(replace(call, variable=scene.free_name("result"), type_name=type_name))

    def _only_asks(self, method: Method) -> bool:
        return self._explored.changes_nothing(method.key)

    def _telling(self, scene: Scene, variable: str | None, class_name: str | None) -> list[Method]:
        """The methods of the variable's object that return or print something."""
        class_name = class_name or scene.objects(self._assignment).get(variable or "")
        methods = []
        for method in self._assignment.methods.values():
            if method.owner != class_name or method.is_static or method.name in ("equals", *HASH_METHODS):
                continue
            replies = [each.reply for each in self._explored.returned(method.key)]
            tells_something = any(reply.value is not None or reply.printed for reply in replies)
            if tells_something and not self._drawer.clues[method.key].reads_input:
                methods.append(method)
        return methods

    def _variety_of(self, method: Method) -> int:
        return len({repr(each.reply[:3]) for each in self._explored.calls[method.key]})

    def _calls_of(self, method: Method, scene: Scene) -> Calls:
        try:
            return self._drawer.with_a_call(scene, method, _SIZE).calls[len(scene.calls) :]
        except CannotDraw:
            return ()
