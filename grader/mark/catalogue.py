"""The catalogue: work with known faults, and right work in other styles, which `grader verify` tests the cases on.

Each entry is a few edits to a reference, with the findings that the grader must report for it.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from grader.errors import NoMark, UserError
from grader.intake.archive import list_folder
from grader.intake.layout import Submission, arrange
from grader.intake.unpack import Contents, unpack
from grader.languages.source_facts import Files
from grader.mark.catalogue_edits import Edit, edited
from grader.mark.findings import Finding, MarkedCase
from grader.model.assignment import Assignment
from grader.model.assignment_file import Format
from grader.resources import CASES
from grader.text_file import decode
from grader.words.wording import worded, wording
from grader.yaml_edit import with_values
from grader.yaml_file import Strict, Where, YamlFile


def _by_cause(findings: object) -> object:
    """A plain list of causes stands for those causes with no costs."""
    if isinstance(findings, list):
        return dict.fromkeys(map(str, findings))
    return findings


class CatalogueEntry(Strict):
    name: str
    base: str = "java"
    edits: list[Edit] = []
    zipped_as: str | None = None
    findings: Annotated[dict[str, float | None], BeforeValidator(_by_cause)] = {}
    """Each cause, and what it costs. A plain list gives the causes alone."""
    must: list[str] = []
    """Topics in which it must lose marks. "2:copy" is that topic in part 2 alone."""
    may: list[str] = []
    """Topics in which it may lose marks."""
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
        """How the grader's result differs from what this entry expects.

        Costs are compared only if `priced`, since they hold for one set of cases and weights. The marks of the
        `uncapped` methods do not count towards `most`.
        """
        failed = [marked for marked in cases if _went_wrong(marked)]
        complaints = self._missed_topics(failed)
        if self.findings:
            complaints += self._wrong_findings(findings, priced)
        elif self.most is None and not self.held:
            complaints += self._unfair_failures(failed, assignment)
        mark = sum(marked.mark for marked in cases if marked.case.about not in uncapped)
        if self.most is not None and mark > self.most:
            complaints.append(f"missed: it earned {mark:g}, more than {self.most:g}")
        return complaints

    def _missed_topics(self, failed: list[MarkedCase]) -> list[str]:
        complaints = []
        for topic in self.must:
            if not any(_covers(topic, marked) for marked in failed):
                complaints.append(f"missed: it lost nothing in {topic}")
        return complaints

    def _unfair_failures(self, failed: list[MarkedCase], assignment: Assignment) -> list[str]:
        complaints = []
        for marked in failed:
            if not any(_covers(topic, marked) for topic in (*self.must, *self.may)):
                why = _first_line_of_feedback(marked, assignment)
                complaints.append(f"unfair: {marked.case.id} {marked.outcome.verdict}. {why}".strip())
        return complaints

    def _wrong_findings(self, findings: list[Finding], priced: bool) -> list[str]:
        costs = costs_of(findings)
        complaints = [f"missed: nothing was traced to {cause}" for cause in self.findings if cause not in costs]
        for finding in findings:
            cause = finding.cause
            if cause not in self.findings:
                complaints.append(f"unfair: {finding.first.case.id} was traced to {cause}")
            elif priced and self.findings[cause] not in (None, costs[cause]):
                complaints.append(f"repriced: {cause} costs {costs[cause]:g}, not {self.findings[cause]:g}")
        return complaints


class CatalogueFile(Strict):
    format: Format
    entries: list[CatalogueEntry]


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


def _went_wrong(marked: MarkedCase) -> bool:
    return bool(marked.lost) or marked.outcome.verdict not in ("passed", "skipped")


def _first_line_of_feedback(marked: MarkedCase, assignment: Assignment) -> str:
    return wording(assignment).what_was_seen(marked.outcome).partition("\n")[0]


def _covers(topic: str, marked: MarkedCase) -> bool:
    return topic in (marked.case.topic, f"{marked.part}:{marked.case.topic}")


def read_files(folder: Path, assignment: Assignment) -> Files:
    contents = unpack(list(list_folder(folder)), assignment)
    return {"/".join(path): decode(data) for path, data in contents.texts.items()}


def as_submission(files: Files, assignment: Assignment, zipped_as: str | None = None) -> Submission:
    """These files, as if a team had handed them in as a zip with `zipped_as` for its top folder."""
    zipped_as = zipped_as or f"{assignment.prefix}_300000001_300000002"
    texts = {("upload.zip", zipped_as, *name.split("/")): text.encode() for name, text in files.items()}
    return arrange(Contents(texts, archives={("upload.zip",)}), assignment)


def reference_for(cases: Path | None) -> Path:
    """The folder named reference beside these cases or, if there is none, the one in the current folder."""
    beside = (cases or CASES).resolve().with_name("reference")
    if beside.is_dir():
        return beside
    return Path("reference")


def catalogue_files(reference: Path) -> list[YamlFile]:
    paths = sorted((reference / "catalogue").glob("*.yaml"))
    if not paths:
        raise UserError(f"There is no catalogue in {reference}. Run this in a checkout, or give --reference.")
    return [YamlFile(path) for path in paths]


def entries_in(file: YamlFile, assignment: Assignment) -> list[CatalogueEntry]:
    """The file's entries. A cause that is written as a method's name comes back as its key."""
    entries = []
    for index, entry in enumerate(file.parse(CatalogueFile).entries):
        for topic in (*entry.must, *entry.may):
            without_its_part = re.sub("^[1-9]:", "", topic)
            if without_its_part not in assignment.topics:
                file.fail(("entries", index), f"{entry.name}: there is no topic '{topic}' in assignment.yaml")
        findings = {assignment.key_for(cause): cost for cause, cost in entry.findings.items()}
        entries.append(entry.model_copy(update={"findings": findings}))
    return entries


def read_catalogue(reference: Path, assignment: Assignment) -> list[tuple[CatalogueEntry, Submission]]:
    """Every entry, with the submission that its edits make."""
    built = []
    for file in catalogue_files(reference):
        for index, entry in enumerate(entries_in(file, assignment)):
            try:
                files = read_files(reference / entry.base, assignment)
                for edit in entry.edits:
                    files = edited(files, edit, assignment)
                built.append((entry, as_submission(files, assignment, entry.zipped_as)))
            except ValueError as error:
                file.fail(("entries", index), f"{entry.name}: {error}")
            except NoMark as error:
                file.fail(("entries", index), f"{entry.name}: {worded(error.message)}")
    return built
