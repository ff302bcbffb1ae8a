"""The new term's cases: other boards where the rule needs them, and what is expected of each from the oracle."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from babel.messages import Catalog, pofile

from grader.judge.load_cases import case_files, read_case_file
from grader.lightsout import oracle
from grader.lightsout.case import GameCase, game_cases
from grader.lightsout.size import Size
from grader.lightsout.variant.measure import Measurement
from grader.lightsout.variant.resize import budget
from grader.lightsout.variant.scripts import new_boards, with_boards
from grader.lightsout.variant.search_cost import search_of
from grader.lightsout.variant.term import Term
from grader.words.wording import read_po, wording
from grader.yaml_edit import Quoted, with_values, without
from grader.yaml_file import Where, YamlFile

_MOST_LISTED = 32


@dataclass(frozen=True)
class NewCase:
    old: GameCase
    new: GameCase
    part: int
    french_title: str
    measured: int | None
    """The reference's enqueues, on a rung."""


def runs_to_measure(term: Term) -> list[Measurement]:
    return [run for case in _kept(term) for run in _runs(case, term)]


def _kept(term: Term) -> list[GameCase]:
    in_the_parts = [
        case for case in game_cases(term.old.rubric).values() if term.old.rubric.part_of[case.id] in term.parts
    ]
    return [case for case in in_the_parts if case.id not in term.resized.dropped]


def _runs(case: GameCase, term: Term) -> Iterator[Measurement]:
    if case.enqueues and term.has_a_new_rule:
        part, sizes = term.old.rubric.part_of[case.id], term.resized.sizes[case.id]
        yield from (("java", part, sizes.get(size, size)) for size in case.sizes)
        yield from (("python", part, sizes.get(size, size)) for size in case.python_sizes)


def new_cases(term: Term, measured: dict[Measurement, int]) -> dict[str, NewCase]:
    """By their old ids."""
    kept = _kept(term)
    ids = {case.id: _with_sizes(case.id, term.resized.sizes.get(case.id, {})) for case in kept}
    boards = new_boards(term.old, term.rule)
    cases = {}
    for case in kept:
        part, sizes = term.old.rubric.part_of[case.id], term.resized.sizes.get(case.id, {})
        new = _resized(case, sizes)
        titles = [
            _with_sizes(title, sizes)
            for title in (case.title, wording(term.old.assignment, "fr").translated(case.title))
        ]
        enqueues = max((measured[run] for run in _runs(case, term)), default=None)
        changes: dict[str, object] = {"id": ids[case.id], "script": with_boards(case.script, boards)}
        changes["needs"] = [ids[need] for need in _needs(case, term)]
        if enqueues:
            changes["enqueues"] = allowed = budget(
                case, new.sizes[0], term.rule, search_of(part, term.old.assignment), enqueues
            )
            titles = [_with_budget(title, allowed) for title in titles]
        if case.solutions and term.has_a_new_rule:
            changes["solutions"] = _listed(new.sizes[0], term)
        cases[case.id] = NewCase(case, new.model_copy(update=changes | {"title": titles[0]}), part, titles[1], enqueues)
    return cases


def _resized(case: GameCase, sizes: dict[Size, Size]) -> GameCase:
    as_arguments = {f"{old.width} {old.height}": f"{new.width} {new.height}" for old, new in sizes.items()}
    changes = {key: [sizes.get(size, size) for size in getattr(case, key)] for key in ("sizes", "python_sizes")}
    return case.model_copy(update={**changes, "runs": [as_arguments.get(run, run) for run in case.runs]})


def _needs(case: GameCase, term: Term) -> list[str]:
    """Past a rung that is dropped, to the one below it."""
    needs = []
    for need in case.needs:
        needs += _needs(game_cases(term.old.rubric)[need], term) if need in term.resized.dropped else [need]
    return needs


def _with_sizes(text: str, sizes: dict[Size, Size]) -> str:
    written = {str(old): str(new) for old, new in sizes.items()}
    return re.sub(r"\d+x\d+", lambda size: written.get(size[0], size[0]), text)


def _with_budget(title: str, allowed: int) -> str:
    """It keeps the title's own way of grouping digits."""
    return re.sub(r"\b\d{1,3}(?:([,\s])\d{3})+\b", lambda old: f"{allowed:,}".replace(",", old[1]), title)


def _listed(size: Size, term: Term) -> list[str]:
    boards = oracle.solutions(size, term.rule) if oracle.count(size, term.rule) <= _MOST_LISTED else ()
    return [" ".join(oracle.rows(size, board)).replace("T", "#").replace("F", ".") for board in boards]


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
    """Ids, topics and checks are the grader's own words, even where one is spelt like a method."""
    lines = text.split("\n")
    is_ours = re.compile(r"[\s-]*(?:id|topic|check|needs):").match
    return "\n".join(line if is_ours(line) else term.renaming.in_text(line) for line in lines)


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
    """The cases' own fr.po: what it had, and each text that now has other names or figures in it."""
    catalogue, renamed = Catalog("fr", fuzzy=False), term.renaming.in_text
    for entry in read_po(term.old.rubric.folder / "fr.po") if (term.old.rubric.folder / "fr.po").is_file() else ():
        if entry.id:
            catalogue.add(renamed(str(entry.id)), renamed(str(entry.string)))
    in_french = wording(term.old.assignment, "fr").translated
    for each in cases.values():
        for text in (each.old.hint, each.old.source):
            if renamed(text) != text:
                catalogue.add(renamed(text), renamed(in_french(text)))
        if renamed(each.new.title) != each.old.title:
            catalogue.add(renamed(each.new.title), renamed(each.french_title))
    written = io.BytesIO()
    pofile.write_po(written, catalogue, width=120, omit_header=True)
    return f"# The French for the titles and hints that the grader has none for.\n\n{written.getvalue().decode()}"
