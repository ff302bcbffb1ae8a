"""Writes the new term's cases. A new rule may need other boards, and the oracle says what to expect on them."""

import re
from dataclasses import dataclass

from babel.messages import Catalog

from grader.judge.load_cases import case_files, read_case_file
from grader.lightsout import oracle
from grader.lightsout.case import GameCase, game_cases
from grader.lightsout.size import Size
from grader.lightsout.variant.measure import Measurement
from grader.lightsout.variant.resize import budget
from grader.lightsout.variant.scripts import new_boards, with_boards
from grader.lightsout.variant.search_cost import search_of
from grader.lightsout.variant.term import Term
from grader.words.wording import po_text, read_po, wording
from grader.yaml_edit import Quoted, with_values, without
from grader.yaml_file import Where, YamlFile

_MOST_LISTED = 32
"""A case lists its board's solutions only if there are no more than this."""
_SIZE = re.compile(r"\d+x\d+")
# Such as 50,000 or, in French, 50 000.
_GROUPED_NUMBER = re.compile(r"\b\d{1,3}(?:(?P<separator>[,\s])\d{3})+\b")
# Such as "  - id: solve-2-square".
_LINE_OF_OUR_OWN_WORDS = re.compile(r"[\s-]*(?:id|topic|check|needs):")


@dataclass(frozen=True)
class NewCase:
    old: GameCase
    new: GameCase
    part: int
    french_title: str
    measured: int | None
    """How many enqueues the reference made, if the case has a budget."""


def runs_to_measure(term: Term) -> list[Measurement]:
    runs = []
    for case in _kept_cases(term):
        runs += _runs_for(case, term)
    return runs


def _kept_cases(term: Term) -> list[GameCase]:
    rubric = term.old.rubric
    kept = []
    for case in game_cases(rubric).values():
        if rubric.part_of[case.id] in term.parts and case.id not in term.resized.dropped:
            kept.append(case)
    return kept


def _runs_for(case: GameCase, term: Term) -> list[Measurement]:
    """The runs of the references from which this case's new budget is worked out."""
    if not case.enqueues or not term.has_a_new_rule:
        return []
    part = term.old.rubric.part_of[case.id]
    resized = _resized(case, term.resized.sizes[case.id])
    in_java = [Measurement("java", part, size) for size in resized.sizes]
    in_python = [Measurement("python", part, size) for size in resized.python_sizes]
    return in_java + in_python


def new_cases(term: Term, measured: dict[Measurement, int]) -> dict[str, NewCase]:
    """The cases that the new term keeps, by their old ids."""
    kept = _kept_cases(term)
    new_ids = {case.id: _with_sizes(case.id, term.resized.sizes.get(case.id, {})) for case in kept}
    boards = new_boards(term.old, term.rule)
    return {case.id: _new_case(case, term, new_ids, boards, measured) for case in kept}


def _new_case(
    case: GameCase, term: Term, new_ids: dict[str, str], boards: dict[str, str], measured: dict[Measurement, int]
) -> NewCase:
    assignment = term.old.assignment
    part = term.old.rubric.part_of[case.id]
    sizes = term.resized.sizes.get(case.id, {})
    resized = _resized(case, sizes)
    title = _with_sizes(case.title, sizes)
    french_title = _with_sizes(wording(assignment, "fr").translated(case.title), sizes)
    changes: dict[str, object] = {
        "id": new_ids[case.id],
        "script": with_boards(case.script, boards),
        "needs": [new_ids[need] for need in _needs(case, term)],
    }
    enqueues = max((measured[run] for run in _runs_for(case, term)), default=None)
    if enqueues:
        allowed = budget(case, resized.sizes[0], term.rule, search_of(part, assignment), enqueues)
        changes["enqueues"] = allowed
        title = _with_budget(title, allowed)
        french_title = _with_budget(french_title, allowed)
    if case.solutions and term.has_a_new_rule:
        changes["solutions"] = _solutions_to_list(resized.sizes[0], term)
    changes["title"] = title
    return NewCase(case, resized.model_copy(update=changes), part, french_title, enqueues)


def _resized(case: GameCase, sizes: dict[Size, Size]) -> GameCase:
    as_arguments = {f"{old.width} {old.height}": f"{new.width} {new.height}" for old, new in sizes.items()}
    changes = {
        "sizes": _swapped(case.sizes, sizes),
        "python_sizes": _swapped(case.python_sizes, sizes),
        "runs": [as_arguments.get(run, run) for run in case.runs],
    }
    return case.model_copy(update=changes)


def _swapped(old_sizes: list[Size], sizes: dict[Size, Size]) -> list[Size]:
    return [sizes.get(size, size) for size in old_sizes]


def _needs(case: GameCase, term: Term) -> list[str]:
    """The old ids of the cases that this one needs. In place of one that is dropped, it needs what that one needed."""
    needs = []
    for need in case.needs:
        if need in term.resized.dropped:
            needs += _needs(game_cases(term.old.rubric)[need], term)
        else:
            needs.append(need)
    return needs


def _with_sizes(text: str, sizes: dict[Size, Size]) -> str:
    written = {str(old): str(new) for old, new in sizes.items()}
    return _SIZE.sub(lambda size: written.get(size[0], size[0]), text)


def _with_budget(title: str, allowed: int) -> str:
    """Puts the new budget in a title, and keeps the title's own way of grouping digits."""
    with_commas = f"{allowed:,}"
    return _GROUPED_NUMBER.sub(lambda old: with_commas.replace(",", old["separator"]), title)


def _solutions_to_list(size: Size, term: Term) -> list[str]:
    if oracle.count(size, term.rule) > _MOST_LISTED:
        return []
    listed = []
    for board in oracle.solutions(size, term.rule):
        rows = " ".join(oracle.rows(size, board))
        listed.append(rows.replace("T", "#").replace("F", "."))
    return listed


def case_texts(term: Term, cases: dict[str, NewCase]) -> dict[str, str]:
    """The new text of each file of cases, by its name."""
    texts = {}
    for path in case_files(term.old.rubric.folder):
        file = YamlFile(path)
        content = read_case_file(file, GameCase)
        if content.part not in term.parts:
            continue
        values: dict[Where, object] = {}
        removed: list[Where] = []
        for index, old in enumerate(content.cases):
            if old.id not in cases:
                removed.append(("cases", index))
            elif cases[old.id].new != cases[old.id].old:
                values["cases", index] = _as_written(cases[old.id], file.as_typed(("cases", index)))
        edited = without(with_values(file, values), removed)
        texts[path.name] = _renamed(edited.text, term)
    return texts


def _renamed(text: str, term: Term) -> str:
    """Ids, topics and checks are the grader's own words, and stay even where one is spelt like a method."""
    lines = []
    for line in text.split("\n"):
        if _LINE_OF_OUR_OWN_WORDS.match(line):
            lines.append(line)
        else:
            lines.append(term.renaming.in_text(line))
    return "\n".join(lines)


def _as_written(case: NewCase, typed: dict[str, object]) -> dict[str, object]:
    """The case as it was typed in its file, with each value that has changed. A list that is left empty goes."""
    written = dict(typed)
    for key in typed:
        value = getattr(case.new, key)
        if value == getattr(case.old, key):
            continue
        if value == []:
            del written[key]
        elif key == "solutions":
            written[key] = [Quoted(board) for board in value]
        else:
            written[key] = value
    return written


def french_text(term: Term, cases: dict[str, NewCase]) -> str:
    """The cases' own fr.po: what it had, and each text with new names or figures in it."""
    catalogue = Catalog("fr", fuzzy=False)
    renamed = term.renaming.in_text
    old_file = term.old.rubric.folder / "fr.po"
    if old_file.is_file():
        for entry in read_po(old_file):
            if entry.id:
                catalogue.add(renamed(str(entry.id)), renamed(str(entry.string)))
    in_french = wording(term.old.assignment, "fr").translated
    for case in cases.values():
        for text in (case.old.hint, case.old.source):
            if renamed(text) != text:
                catalogue.add(renamed(text), renamed(in_french(text)))
        if renamed(case.new.title) != case.old.title:
            catalogue.add(renamed(case.new.title), renamed(case.french_title))
    return f"# The French for the titles and hints that the grader has none for.\n\n{po_text(catalogue)}"
