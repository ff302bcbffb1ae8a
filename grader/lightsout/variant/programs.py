"""The new term's references and catalogue. What a new rule changes in them is in reference/other-rules/."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from grader.errors import UserError
from grader.languages.source_facts import Files
from grader.lightsout.variant.term import Term
from grader.mark.catalogue import CatalogueEntry, Edit, catalogue_files, edited, entries_in, read_files
from grader.model.assignment_file import Format
from grader.text_file import read_text
from grader.yaml_edit import Quoted, with_values, without
from grader.yaml_file import Strict, Where, YamlFile

_REFERENCES = ("java", "python")
_ORIGINAL = "original/"


class _RuleEdits(Strict):
    format: Format
    edits: dict[str, list[Edit]]
    """By the folder that they are made in."""


def reference_texts(term: Term, source: Path) -> tuple[Files, list[str]]:
    """Every file of the new folder by its path, and the names of the entries that a new name clashes with."""
    files = catalogue_files(source)
    if term.has_a_new_rule:
        bases = _under_the_rule(term, source)
        files.append(_rendered(source / "other-rules/catalogue.yaml.j2", term))
    else:
        names = {entry.base for file in files for entry in entries_in(file, term.old.assignment)}
        bases = {base: read_files(source / base, term.old.assignment) for base in sorted({*_REFERENCES, *names})}
    for base in _REFERENCES:
        if clash := term.renaming.clash(bases[base]):
            raise UserError(f"--rename: the reference in {source / base} already has a '{clash}'. Pick another name.")
    texts, clashing, used = {}, [], set(_REFERENCES)
    for file in files:
        entries = entries_in(file, term.old.assignment)
        kept: dict[Where, object] = {}
        removed: list[Where] = []
        for index, entry in enumerate(entries):
            work = _work_of(entry, bases, term)
            if work and term.renaming.clash(work):
                clashing.append(entry.name)
            elif work:
                used.add(entry.base)
            if work and entry.name not in clashing:
                kept["entries", index] = _as_written(entry, term)
            else:
                removed.append(("entries", index))
        if kept:
            name = file.path.name.replace("catalogue.yaml.j2", "this-rule.yaml")
            texts[f"catalogue/{name}"] = without(with_values(file, kept), removed).text
    for base in used:
        texts |= {f"{base}/{path}": text for path, text in term.renaming.in_files(bases[base]).items()}
    return texts, clashing


def _rendered(path: Path, term: Term) -> YamlFile:
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters["signed"] = lambda number: f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""
    offsets = [(right, down) for right, down, _ in term.rule.offsets()]
    values = {"offsets": offsets, "wrap": term.rule.wrap, "parts": term.parts, "rungs": term.rungs}
    return YamlFile(path, templates.from_string(read_text(path)).render(values))


def _under_the_rule(term: Term, source: Path) -> dict[str, Files]:
    file = _rendered(source / "other-rules/edits.yaml.j2", term)
    bases = {_ORIGINAL + base: read_files(source / base, term.old.assignment) for base in _REFERENCES}
    for base, edits in file.parse(_RuleEdits).edits.items():
        bases[base] = read_files(source / base, term.old.assignment)
        for index, edit in enumerate(edits):
            try:
                bases[base] = edited(bases[base], edit, term.old.assignment)
            except ValueError as error:
                file.fail(("edits", base, index), f"it no longer fits {source / base}: {error}")
    for base, files in bases.items():
        if any(map(term.keeps, files.keys() - {"README.txt"})):  # or its last part is all that it has
            bases[base] = {path: text for path, text in files.items() if term.keeps(path)}
    return bases


def _work_of(entry: CatalogueEntry, bases: dict[str, Files], term: Term) -> Files | None:
    """The entry's files, under the old names. None if it has no place in this term."""
    if term.has_a_new_rule and not (entry.any_rule and entry.base in bases):
        return None
    fills_a_part_left_out = not all(term.keeps(edit.copy_to or "") for edit in entry.edits)
    if fills_a_part_left_out or entry.findings.keys() & term.methods_left_out:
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
    """Without its costs, which hold only for the old cases and weights."""
    renaming, edits = term.renaming, []
    for edit in entry.edits:
        values = {
            key: Quoted(renaming.in_text(value)) for key, value in edit if value and key in ("find", "method", "put")
        }
        if not edit.find or values["find"] != values.get("put"):
            edits.append(edit.model_dump(exclude_defaults=True) | values | {"file": renaming.in_pattern(edit.file)})
    gone = [f"part-{part}" for part in term.left_out]
    causes = [
        renaming.in_text(term.old.assignment.names.get(cause, cause)) if "-" not in cause else cause
        for cause in entry.findings
    ]
    written = entry.model_dump(exclude_defaults=True) | {"name": renaming.in_text(entry.name), "edits": edits}
    written["findings"] = [cause for cause in causes if cause not in gone]
    return {key: value for key, value in written.items() if value != []}
