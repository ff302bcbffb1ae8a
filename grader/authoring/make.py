"""Goes from a solution's files to those of its exercise. __init__.py lists the steps."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from grader.authoring import by_example
from grader.authoring.arguments import CallDrawer
from grader.authoring.case_files import as_yaml, basic_topics, files_of, method_topics
from grader.authoring.declared import Declared, Written
from grader.authoring.explore import Explored, Explorer
from grader.authoring.inputs_file import StaffInputs, WrittenInputs
from grader.authoring.read_java import read_java
from grader.authoring.read_python import read_python
from grader.authoring.record import Recorder
from grader.authoring.run_solution import running
from grader.authoring.set_order import with_sets_backwards
from grader.authoring.trials import Drafter
from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.languages.source_facts import Files
from grader.model.assignment import Assignment, Method
from grader.model.assignment_file import FILE_NAME, WrittenAssignment, assignment_from
from grader.model.rubric import Rubric, RubricFile
from grader.model.types import Type
from grader.model.values import Collection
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
    written = _assignment_file(declared, title, wishes)
    exercise = _exercise_with_no_cases(written, inputs.path.parent)
    staff = StaffInputs(inputs, exercise.assignment)
    for docstring in declared.examples:
        staff.add_docstring(docstring)
    with running(solution_files, declared, exercise, sandbox) as solution:
        drawer = CallDrawer(solution, staff)
        explored = Explorer(solution, drawer).explore()
    # A guess at a type may have hung, after which that probe would give the method little time.
    _declare_what_changes_nothing(written, exercise.assignment, explored)
    exercise = _exercise_with_no_cases(written, inputs.path.parent)
    with ExitStack() as stack:
        solution = stack.enter_context(running(solution_files, declared, exercise, sandbox))
        backwards = None
        if turned := with_sets_backwards(solution_files):
            with suppress(UserError):  # then it does not compile, and the order of its sets stays unknown
                backwards = stack.enter_context(running(turned, declared, exercise, sandbox))
        asked = [member for member in exercise.assignment.members.values() if _is_asked(member, exercise.assignment)]
        drafter = Drafter(solution, drawer, explored)
        recorded = Recorder(solution, backwards, explored).record(
            {each.key: drafter.drafts_for(each) for each in asked}
        )
        topics = method_topics(recorded, solution)
    unrecorded = [member for member in asked if member.key not in recorded]
    if not topics:
        names = ", ".join(exercise.assignment.full_name_of(member.key) for member in unrecorded)
        raise UserError(f"No call of {names} gave anything to ask for. Give examples in {inputs.path}.")
    basics = basic_topics(has_signatures=declared.is_all_public)
    notes = declared.notes + [note for member in asked for note in _notes_on(member, drawer, member in unrecorded)]
    return Made(files_of(written, basics + topics), notes)


def _declared(files: Files, inputs: YamlFile, wishes: WrittenInputs) -> Declared:
    for index, file in enumerate(wishes.given):
        if file not in files:
            inputs.fail(("given", index), f"the solution has no file '{file}'{did_you_mean(file, files)}")
    read = read_python if any(file.endswith(".py") for file in files) else read_java
    declared = read(files, wishes.given)
    for index, name in enumerate(wishes.leave_out):
        if not _leave_out(declared, name):
            inputs.fail(("leave_out", index), f"the solution offers no '{name}'")
    declared.classes = {name: owner for name, owner in declared.classes.items() if owner.get("methods")}
    if not declared.classes:
        raise UserError(" ".join(["The solution has no public method or function, and no program.", *declared.notes]))
    return declared


def _leave_out(declared: Declared, name: str) -> bool:
    """False if nothing has that name."""
    found = declared.classes.pop(name, None) is not None
    for class_name, owner in declared.classes.items():
        for key, method in list(owner.get("methods", {}).items()):
            names = {key, method.get("name", key)}
            if name in names | {f"{class_name}.{each}" for each in names}:
                del owner["methods"][key]
                owner.pop("implements", None)  # or the starter might not compile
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
    return {key: value for key, value in written.items() if value}


def _exercise_with_no_cases(written: Written, folder: Path) -> Exercise:
    file = YamlFile(folder / "cases" / FILE_NAME, as_yaml(written | {"topics": {}}, ""))
    assignment = assignment_from(file, file.parse(WrittenAssignment))
    settings = RubricFile(format=1, languages=[written["language"]], parts={}, seconds_per_submission=_MOST_SECONDS)
    return Exercise(Rubric(file.path.parent, assignment, settings, {}, {}))


def _declare_what_changes_nothing(written: Written, assignment: Assignment, explored: Explored) -> None:
    for owner in assignment.classes:
        for method, entry in zip(owner.methods, written["classes"][owner.key]["methods"].values(), strict=True):
            if explored.changes_nothing(method.key):
                entry["changes_nothing"] = True


def _is_asked(member: Method, assignment: Assignment) -> bool:
    owner = assignment.owner_of(member.key)
    is_given = f"{owner.name}.java" in assignment.given_files or owner.python_file in assignment.given_files
    return not is_given


def _notes_on(method: Method, drawer: CallDrawer, has_no_cases: bool) -> list[str]:
    """Whatever was assumed, so that the staff can put it right."""
    name = drawer.assignment.full_name_of(method.key)
    if has_no_cases:
        return [f"{name} has no cases, since no drawn call of it gave anything to ask for. Give it examples."]
    notes = []
    if method.key in drawer.guessed:
        types = ", ".join(map(_in_python, drawer.guessed[method.key]))
        notes.append(f"{name} does not give its types. It was taken to be {name}({types}).")
    examples = drawer.staff.examples.get(method.key, []) if method.key not in drawer.staff.from_docstrings else []
    for index, parameter in enumerate(method.parameters):
        values = [example[index] for example in examples if index < len(example)]
        lists = [value for value in values if isinstance(value, Collection) and value.kind in ("list", "tuple")]
        rules = []
        if lists and by_example.are_in_order(lists):
            rules.append("is sorted")
        if lists and (by_example.has_no_repeats(lists) or by_example.distinct_columns(lists)):
            rules.append("has no repeats")
        if rules:
            notes.append(f"In {name}, {parameter.name} always {' and '.join(rules)}, as in your examples.")
    takes_a_list = any(declared.kind in ("list", "array") for declared in drawer.types_of(method))
    if drawer.clues[method.key].is_sorted and takes_a_list and not examples and not drawer.staff.draws(method):
        notes.append(f"{name} is given only sorted lists, as its code or its comment suggests.")
    takes_records = any(declared.item().kind == "tuple" for declared in drawer.types_of(method) if declared.inside)
    if drawer.clues[method.key].has_no_ties and takes_records and not examples and not drawer.staff.draws(method):
        notes.append(f"{name} is given no ties, since its comment does not say how to settle them.")
    return notes


def _in_python(declared: Type) -> str:
    inside = list(map(_in_python, declared.inside))
    if declared.kind == "either":
        return " | ".join(inside)
    return f"{declared.name}[{', '.join(inside)}]" if inside else declared.name
