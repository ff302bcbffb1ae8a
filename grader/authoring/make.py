"""Goes from a solution's files to those of its exercise. __init__.py lists the steps."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.arguments import CallDrawer
from grader.authoring.assumptions import assumptions_about
from grader.authoring.case_files import as_yaml, files_of
from grader.authoring.declared import Declared, Written, mentions, without_empty_values
from grader.authoring.explore import Explored, Explorer
from grader.authoring.inputs_file import StaffInputs, WrittenInputs
from grader.authoring.read_java import read_java
from grader.authoring.read_python import read_python
from grader.authoring.record import Recorder
from grader.authoring.run_solution import RunningSolution, running
from grader.authoring.set_order import with_sets_backwards
from grader.authoring.topics import basic_topics, method_topics
from grader.authoring.trials import Drafter
from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.languages.source_facts import Files
from grader.model.assignment import Assignment, Method, without_generics
from grader.model.assignment_file import FILE_NAME, WrittenAssignment, assignment_from
from grader.model.rubric import Rubric, RubricFile
from grader.sandbox.sandbox import Sandbox
from grader.text import did_you_mean
from grader.yaml_file import YamlFile

_MOST_SECONDS = 600


@dataclass
class Made:
    files: dict[str, str]
    """The cases, by the names of their files."""
    notes: list[str]
    """What the staff should check."""


def make_exercise(solution_files: Files, inputs: YamlFile, title: str, sandbox: Sandbox) -> Made:
    wishes = inputs.parse(WrittenInputs)
    declared = _declared(solution_files, inputs, wishes)
    shared_keys = declared.keys_in_several_classes()
    _drop_what_is_not_asked_for(declared, inputs, wishes)
    written = _assignment_file(declared, title, wishes)
    exercise = _exercise_with_no_cases(written, inputs.path.parent)
    staff = StaffInputs(inputs, exercise.assignment)
    for docstring in declared.examples:
        staff.add_docstring(docstring)

    with running(solution_files, declared, exercise, sandbox) as solution:
        drawer = CallDrawer(solution, staff)
        explored = Explorer(solution, drawer).explore()
    _declare_what_changes_nothing(written, exercise.assignment, explored)
    exercise = _exercise_with_no_cases(written, inputs.path.parent)
    asked = _members_asked_for(exercise.assignment)

    # The solution is started afresh: if a guess at a type hung, the old probe would give that method little time.
    with ExitStack() as stack:
        solution = stack.enter_context(running(solution_files, declared, exercise, sandbox))
        backwards: RunningSolution | None = None
        backwards_files = with_sets_backwards(solution_files)
        if backwards_files:
            with suppress(UserError):  # then it does not compile, and the order of its sets stays unknown
                backwards = stack.enter_context(running(backwards_files, declared, exercise, sandbox))
        drafter = Drafter(solution, drawer, explored)
        drafts = {}
        for member in asked:
            drafts[member.key] = drafter.drafts_for(member)
        recorded = Recorder(solution, backwards, explored).record(drafts)
        topics = method_topics(recorded, solution, shared_keys)

    if not topics:
        names = ", ".join(exercise.assignment.full_name_of(member.key) for member in asked)
        raise UserError(f"No call of {names} gave anything to ask for. Give examples in {inputs.path}.")
    has_interfaces = any("implements" in owner for owner in declared.classes.values())
    basics = basic_topics(has_signatures=declared.is_all_public, has_interfaces=has_interfaces)
    notes = declared.notes + _notes_on(asked, set(recorded), drawer)
    notes += _notes_on_arguments(asked, drafter, exercise.assignment)
    return Made(files_of(written, basics + topics), notes)


def _declared(files: Files, inputs: YamlFile, wishes: WrittenInputs) -> Declared:
    """All that the solution offers."""
    for index, file in enumerate(wishes.given):
        if file not in files:
            inputs.fail(("given", index), f"the solution has no file '{file}'{did_you_mean(file, files)}")

    if any(file.endswith(".py") for file in files):
        return read_python(files, wishes.given)
    return read_java(files, wishes.given)


def _drop_what_is_not_asked_for(declared: Declared, inputs: YamlFile, wishes: WrittenInputs) -> None:
    for index, name in enumerate(wishes.leave_out):
        if not _leave_out(declared, name):
            inputs.fail(("leave_out", index), f"the solution offers no '{name}'")
    for name in list(declared.classes):
        if _asks_nothing(declared, name):
            del declared.classes[name]
    for written in declared.classes.values():
        base = without_generics(written.get("extends", ""))
        if base not in declared.classes and f"{base}.java" not in declared.given_files:
            written.pop("extends", None)  # or the starter would not compile
    if not declared.classes:
        raise UserError(" ".join(["The solution has no public method or function, and no program.", *declared.notes]))


def _asks_nothing(declared: Declared, name: str) -> bool:
    """A class with no methods stays if it inherits some, or if other classes take or give its objects."""
    if declared.methods_of(name):
        return False
    if "extends" in declared.classes[name]:
        return False
    if not declared.members_of(name):
        return True
    return not mentions(declared.signatures_outside(name), name)


def _leave_out(declared: Declared, name: str) -> bool:
    """Removes the class and the methods that have this name. False if there are none."""
    found = False
    if name in declared.classes:
        del declared.classes[name]
        found = True
    for owner, written in declared.classes.items():
        methods = declared.methods_of(owner)
        for key in list(methods):
            method_name = methods[key].get("name", key)
            if name in (key, method_name, f"{owner}.{key}", f"{owner}.{method_name}"):
                del methods[key]
                written.pop("implements", None)  # or the starter might not compile
                found = True
    return found


def _assignment_file(declared: Declared, title: str, wishes: WrittenInputs) -> Written:
    written = {
        "format": 1,
        "kind": "plain",
        "title": title,
        "language": declared.language,
        "banned": wishes.banned,
        "classes": declared.classes,
        "python_preamble": declared.python_preamble,
        "given_files": declared.given_files,
    }
    return without_empty_values(written)


def _exercise_with_no_cases(written: Written, folder: Path) -> Exercise:
    """Just enough of an exercise to run the solution in."""
    file = YamlFile(folder / "cases" / FILE_NAME, as_yaml(written | {"topics": {}}, ""))
    assignment = assignment_from(file, file.parse(WrittenAssignment))
    settings = RubricFile(format=1, languages=[written["language"]], parts={}, seconds_per_submission=_MOST_SECONDS)
    return Exercise(Rubric(file.path.parent, assignment, settings, {}, {}))


def _declare_what_changes_nothing(written: Written, assignment: Assignment, explored: Explored) -> None:
    for owner in assignment.classes:
        entries = written["classes"][owner.key].get("methods", {}).values()
        for method, entry in zip(owner.methods, entries, strict=True):
            if explored.changes_nothing(method.key):
                entry["changes_nothing"] = True


def _members_asked_for(assignment: Assignment) -> list[Method]:
    """All but those in the files that students are handed."""
    asked = []
    for member in assignment.members.values():
        owner = assignment.owner_of(member.key)
        if f"{owner.name}.java" in assignment.given_files:
            continue
        if owner.python_file in assignment.given_files:
            continue
        asked.append(member)
    return asked


def _notes_on(asked: list[Method], keys_with_cases: set[str], drawer: CallDrawer) -> list[str]:
    notes = []
    for member in asked:
        if member.key in keys_with_cases:
            notes += assumptions_about(member, drawer)
        else:
            name = drawer.assignment.full_name_of(member.key)
            notes.append(f"{name} has no cases, since no drawn call of it gave anything to ask for. Give it examples.")
    return notes


def _notes_on_arguments(asked: list[Method], drafter: Drafter, assignment: Assignment) -> list[str]:
    names = []
    for member in asked:
        if drafter.free_to_change_arguments(member):
            names.append(assignment.full_name_of(member.key))
    if not names:
        return []
    advice = 'To forbid that, write "does not change its arguments" in the comment, and record again.'
    return [f"Students may change the arguments of {', '.join(names)}. {advice}"]
