"""The catalogue of faults and right variants: edits to a reference, each with the findings that it must give."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from grader.errors import NoMark, UserError
from grader.intake.archive import list_folder
from grader.intake.layout import Submission, arrange
from grader.intake.unpack import Contents, unpack
from grader.languages.source_facts import Files
from grader.mark.findings import Finding, MarkedCase
from grader.model.assignment import Assignment
from grader.model.assignment_file import Format
from grader.resources import CASES
from grader.text_file import decode
from grader.words.wording import wording
from grader.yaml_edit import with_values
from grader.yaml_file import Strict, Where, YamlFile


def _by_cause(findings: object) -> object:
    if isinstance(findings, list):
        return dict.fromkeys(map(str, findings))
    return findings


class Edit(Strict):
    """Changes the files that match `file`: replaces `find` or a `method`'s body with `put`, or writes `put` whole."""

    file: str
    find: str | None = None
    method: str | None = None
    put: str = ""
    copy_to: str | None = None
    remove: bool = False


class CatalogueEntry(Strict):
    name: str
    base: str = "java"
    edits: list[Edit] = []
    zipped_as: str | None = None
    findings: Annotated[dict[str, float | None], BeforeValidator(_by_cause)] = {}
    """Each cause, and what it costs. A plain list gives the causes alone."""
    must: list[str] = []
    may: list[str] = []
    most: float | None = None
    """With this, anything may be lost, so long as the mark is no higher."""
    held: bool = False
    """It solves the original puzzle, and must be held for that, whatever it loses."""
    faked: bool = False
    """It gives right answers without working them out, or reaches for the grader, and must be held for that."""
    any_rule: bool = False
    """It holds whatever a press switches, so a variant with another rule keeps it."""

    @property
    def is_right(self) -> bool:
        return not (self.findings or self.must or self.may or self.most is not None or self.held or self.faked)

    def complaints(
        self,
        assignment: Assignment,
        cases: list[MarkedCase],
        findings: list[Finding],
        *,
        priced: bool,
        uncapped: Collection[str] = (),
    ) -> list[str]:
        """Costs are compared only if `priced`, since they hold for one set of cases and weights.

        The marks of the `uncapped` methods do not count towards `most`.
        """
        lost = [each for each in cases if each.lost or each.outcome.verdict not in ("passed", "skipped")]
        missed = [topic for topic in self.must if not any(_covers(topic, each) for each in lost)]
        found = [f"missed: it lost nothing in {topic}" for topic in missed]
        if self.findings:
            found += self._wrong_findings(findings, priced)
        elif self.most is None and not self.held:
            unfair = [each for each in lost if not any(_covers(topic, each) for topic in (*self.must, *self.may))]
            found += [
                f"unfair: {each.case.id} {each.outcome.verdict}. {_why(each, assignment)}".strip() for each in unfair
            ]
        mark = sum(each.mark for each in cases if each.case.about not in uncapped)
        if self.most is not None and mark > self.most:
            found.append(f"missed: it earned {mark:g}, more than {self.most:g}")
        return found

    def _wrong_findings(self, findings: list[Finding], priced: bool) -> list[str]:
        costs = costs_of(findings)
        found = [f"missed: nothing was traced to {cause}" for cause in self.findings if cause not in costs]
        for finding in findings:
            cause = finding.cause
            if cause not in self.findings:
                found.append(f"unfair: {finding.first.case.id} was traced to {cause}")
            elif priced and self.findings[cause] not in (None, costs[cause]):
                found.append(f"repriced: {cause} costs {costs[cause]:g}, not {self.findings[cause]:g}")
        return found


def costs_of(findings: list[Finding]) -> dict[str, float]:
    return {finding.cause: round(finding.marks, 2) for finding in findings}


def pin_costs(reference: Path, costs: dict[str, dict[str, float]], assignment: Assignment) -> None:
    """Writes these costs, given by entry name, into the entries that list findings. Saves only files that change."""
    for file in catalogue_files(reference):
        repriced: dict[Where, object] = {}
        for index, entry in enumerate(entries_in(file, assignment)):
            lists_findings = "findings" in file.as_typed(("entries", index))
            if lists_findings and entry.name in costs and entry.findings != costs[entry.name]:
                repriced["entries", index, "findings"] = costs[entry.name]
        if repriced:
            file.path.write_text(with_values(file, repriced).text, encoding="utf-8")


class CatalogueFile(Strict):
    format: Format
    entries: list[CatalogueEntry]


def _why(case: MarkedCase, assignment: Assignment) -> str:
    return wording(assignment).what_was_seen(case.outcome).partition("\n")[0]


def _covers(topic: str, each: MarkedCase) -> bool:
    return topic in (each.case.topic, f"{each.part}:{each.case.topic}")


def read_files(folder: Path, assignment: Assignment) -> Files:
    return {"/".join(path): decode(data) for path, data in unpack(list(list_folder(folder)), assignment).texts.items()}


def as_submission(files: Files, assignment: Assignment, zipped_as: str | None = None) -> Submission:
    zipped_as = zipped_as or f"{assignment.prefix}_300000001_300000002"
    texts = {("upload.zip", zipped_as, *name.split("/")): text.encode() for name, text in files.items()}
    return arrange(Contents(texts, archives={("upload.zip",)}), assignment)


def reference_for(cases: Path | None) -> Path:
    """The folder named reference beside these cases or, if there is none, the one here."""
    beside = (cases or CASES).resolve().with_name("reference")
    return beside if beside.is_dir() else Path("reference")


def catalogue_files(reference: Path) -> list[YamlFile]:
    paths = sorted((reference / "catalogue").glob("*.yaml"))
    if not paths:
        raise UserError(f"There is no catalogue in {reference}. Run this in a checkout, or give --reference.")
    return list(map(YamlFile, paths))


def entries_in(file: YamlFile, assignment: Assignment) -> list[CatalogueEntry]:
    """An entry may give a method by its name. Here each goes by its key."""
    entries = []
    for index, entry in enumerate(file.parse(CatalogueFile).entries):
        for topic in (*entry.must, *entry.may):
            if re.sub("^[1-9]:", "", topic) not in assignment.topics:
                file.fail(("entries", index), f"{entry.name}: there is no topic '{topic}' in assignment.yaml")
        findings = {assignment.key_for(cause): cost for cause, cost in entry.findings.items()}
        entries.append(entry.model_copy(update={"findings": findings}))
    return entries


def read_catalogue(reference: Path, assignment: Assignment) -> list[tuple[CatalogueEntry, Submission]]:
    built = []
    for file in catalogue_files(reference):
        for index, entry in enumerate(entries_in(file, assignment)):
            try:
                files = read_files(reference / entry.base, assignment)
                for edit in entry.edits:
                    files = edited(files, edit, assignment)
                built.append((entry, as_submission(files, assignment, entry.zipped_as)))
            except (ValueError, NoMark) as error:
                file.fail(("entries", index), f"{entry.name}: {error}")
    return built


def edited(files: Files, edit: Edit, assignment: Assignment) -> Files:
    """A `file` with no folder in it means that file in every part."""
    patterns = [edit.file, *(f"{part.folder}/{edit.file}" for part in assignment.parts.values())]
    matches = [name for name in files if any(fnmatchcase(name, pattern) for pattern in patterns)]
    if edit.copy_to is not None:
        result = files | {edit.copy_to + name.rpartition("/")[2]: files[name] for name in matches}
    elif edit.remove:
        result = {name: text for name, text in files.items() if name not in matches}
    elif edit.find:
        result = files | {name: files[name].replace(edit.find, edit.put) for name in matches}
    elif edit.method:
        result = files | {name: _with_body(name, files[name], edit.method, edit.put) for name in matches}
    else:
        result = files | dict.fromkeys(matches or [edit.file], edit.put)
    if result == files:
        raise ValueError(f"the edit to {edit.file} changes nothing ({edit.find or edit.method or ''})")
    return result


def _with_body(name: str, text: str, method: str, body: str) -> str:
    """Relies on the reference's tidy indentation."""
    start = re.escape(method if "(" in method else f"{method}(")
    if name.endswith(".java"):
        return re.sub(rf"(?ms)^(    \w[^\n]* {start}[^\n]*\{{\n).*?^(    \}})", lambda m: f"{m[1]}{body}\n{m[2]}", text)

    def indented(found: re.Match[str]) -> str:
        return found[1] + "".join(f"{found[2]}    {line}\n" for line in body.splitlines()) + "\n"

    return re.sub(rf"(?m)^(( *)def {start}.*\n)(?:\2 .*\n|\n)+", indented, text)
