"""The new term's references and catalogue. What a new rule changes in them is in reference/other-rules/."""

from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from grader.errors import UserError
from grader.languages.source_facts import Files
from grader.lightsout.variant.renaming import Renaming
from grader.lightsout.variant.term import Term
from grader.mark.catalogue import CatalogueEntry, catalogue_files, entries_in, read_files
from grader.mark.catalogue_edits import Edit, edited
from grader.model.assignment_file import Format
from grader.text_file import read_text
from grader.yaml_edit import Quoted, with_values, without
from grader.yaml_file import Strict, Where, YamlFile

_REFERENCES = ("java", "python")
_ORIGINAL = "original/"
"""Under a new rule, the old references are kept here, as entries that must be held."""


class _RuleEdits(Strict):
    format: Format
    edits: dict[str, list[Edit]]
    """By the folder that they are made in."""


class NewReference(NamedTuple):
    files: Files
    """Every file of the new reference folder, by its path."""
    clashing_entries: list[str]
    """The names of the entries that are left out, because their code already uses one of the new names."""


def reference_for_term(term: Term, source: Path) -> NewReference:
    """`source` is the old reference folder. A *base* is a folder in it that entries of the catalogue start from."""
    catalogue = catalogue_files(source)
    if term.has_a_new_rule:
        bases = _bases_under_the_rule(term, source)
        catalogue.append(_rendered(source / "other-rules/catalogue.yaml.j2", term))
    else:
        bases = _bases_as_they_are(term, source, catalogue)
    for base in _REFERENCES:
        clash = term.renaming.clash(bases[base])
        if clash:
            raise UserError(f"--rename: the reference in {source / base} already has a '{clash}'. Pick another name.")

    new = NewReference(files={}, clashing_entries=[])
    bases_in_use = set(_REFERENCES)
    for file in catalogue:
        entries = entries_in(file, term.old.assignment)
        kept = _entries_to_keep(entries, bases, term, new.clashing_entries)
        if kept:
            name = file.path.name.replace("catalogue.yaml.j2", "this-rule.yaml")
            new.files[f"catalogue/{name}"] = _catalogue_text(file, entries, kept, term)
        bases_in_use.update(entries[index].base for index in kept)
    for base in bases_in_use:
        for path, text in term.renaming.in_files(bases[base]).items():
            new.files[f"{base}/{path}"] = text
    return new


def _entries_to_keep(
    entries: list[CatalogueEntry], bases: dict[str, Files], term: Term, clashing: list[str]
) -> list[int]:
    """The indexes of those that suit the new term. Adds to `clashing` the name of each that a new name rules out."""
    kept = []
    for index, entry in enumerate(entries):
        work = _work_of(entry, bases, term)
        if not work:
            continue
        if term.renaming.clash(work):
            clashing.append(entry.name)
        if entry.name not in clashing:
            kept.append(index)
    return kept


def _catalogue_text(file: YamlFile, entries: list[CatalogueEntry], kept: list[int], term: Term) -> str:
    values: dict[Where, object] = {}
    removed: list[Where] = []
    for index, entry in enumerate(entries):
        if index in kept:
            values["entries", index] = _as_written(entry, term)
        else:
            removed.append(("entries", index))
    return without(with_values(file, values), removed).text


def _bases_as_they_are(term: Term, source: Path, catalogue: list[YamlFile]) -> dict[str, Files]:
    assignment = term.old.assignment
    names = set(_REFERENCES)
    for file in catalogue:
        names.update(entry.base for entry in entries_in(file, assignment))
    return {base: read_files(source / base, assignment) for base in sorted(names)}


def _rendered(path: Path, term: Term) -> YamlFile:
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters["signed"] = _signed
    offsets = [(right, down) for right, down, _ in term.rule.offsets()]
    values = {"offsets": offsets, "wrap": term.rule.wrap, "parts": term.parts, "rungs": term.rungs}
    return YamlFile(path, templates.from_string(read_text(path)).render(values))


def _signed(number: int) -> str:
    """What adds this number to an expression in code: " + 1", " - 2", or nothing for 0."""
    if number > 0:
        return f" + {number}"
    if number < 0:
        return f" - {-number}"
    return ""


def _bases_under_the_rule(term: Term, source: Path) -> dict[str, Files]:
    file = _rendered(source / "other-rules/edits.yaml.j2", term)
    bases = {_ORIGINAL + base: read_files(source / base, term.old.assignment) for base in _REFERENCES}
    for base, edits in file.parse(_RuleEdits).edits.items():
        bases[base] = read_files(source / base, term.old.assignment)
        for index, edit in enumerate(edits):
            try:
                bases[base] = edited(bases[base], edit, term.old.assignment)
            except ValueError as error:
                file.fail(("edits", base, index), f"it no longer fits {source / base}: {error}")
    return {base: _without_parts_left_out(files, term) for base, files in bases.items()}


def _without_parts_left_out(files: Files, term: Term) -> Files:
    """A base that has nothing but the last part stays whole, since its entries copy that part to the others."""
    kept = {path: text for path, text in files.items() if term.keeps(path)}
    if kept.keys() <= {"README.txt"}:
        return files
    return kept


def _work_of(entry: CatalogueEntry, bases: dict[str, Files], term: Term) -> Files | None:
    """The entry's files, under the old names. None if it has no place in this term."""
    suits_any_rule = entry.any_rule and entry.base in bases
    if term.has_a_new_rule and not suits_any_rule:
        return None
    for edit in entry.edits:
        if not term.keeps(edit.copy_to or ""):
            return None
    if entry.findings.keys() & term.methods_left_out:
        return None
    files = bases[entry.base]
    for edit in entry.edits:
        try:
            files = edited(files, edit, term.old.assignment)
        except ValueError as error:
            if term.left_out:
                return None
            raise UserError(f"The catalogue's entry '{entry.name}' does not fit: {error}.") from error
    return files


def _as_written(entry: CatalogueEntry, term: Term) -> dict[str, object]:
    """The entry under the new names. Its costs are left out, as they hold only for the old cases and weights."""
    written = entry.model_dump(exclude_defaults=True)
    written["name"] = term.renaming.in_text(entry.name)
    written["edits"] = _renamed_edits(entry.edits, term.renaming)
    written["findings"] = _renamed_causes(entry, term)
    return {key: value for key, value in written.items() if value != []}


def _renamed_edits(edits: list[Edit], renaming: Renaming) -> list[dict[str, object]]:
    renamed = []
    for edit in edits:
        written = edit.model_dump(exclude_defaults=True)
        written["file"] = renaming.in_pattern(edit.file)
        for key in ("find", "method", "put"):
            if written.get(key):
                written[key] = Quoted(renaming.in_text(written[key]))
        changes_nothing = edit.find and written["find"] == written.get("put")  # the renaming has made them the same
        if not changes_nothing:
            renamed.append(written)
    return renamed


def _renamed_causes(entry: CatalogueEntry, term: Term) -> list[str]:
    parts_left_out = [f"part-{part}" for part in term.left_out]
    causes = []
    for cause in entry.findings:
        if "-" not in cause:  # one such as folder-name is the grader's own word, and not a key
            name = term.old.assignment.names.get(cause, cause)
            causes.append(term.renaming.in_text(name))
        elif cause not in parts_left_out:
            causes.append(cause)
    return causes
