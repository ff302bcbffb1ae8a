"""What the desk does, apart from the web: it tries a change to the rulings, and saves it."""

import hashlib
import threading
from dataclasses import dataclass, field

from grader.batch.memory import Change, Publication, remember
from grader.batch.out_folder import write_atomically
from grader.classroom import history, publications
from grader.classroom.classroom import Classroom
from grader.errors import UserError
from grader.mark.marks import Marked
from grader.report.standing import Standing
from grader.rulings.edit import edited, to_save
from grader.rulings.lines import EntryKeys
from grader.rulings.ruling import Ruling
from grader.words.wording import worded
from grader.yaml_file import YamlFile

EntryAt = tuple[int, int]
"""Which rulings file, and which entry in it."""


@dataclass(frozen=True)
class RulingsEdit:
    add: list[EntryKeys] = field(default_factory=list)
    remove: list[EntryAt] = field(default_factory=list)


@dataclass(frozen=True)
class Preview:
    changes: list[Change]
    new_doubts: list[str]
    removed: list[Ruling]


class Desk:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.standing = classroom.mark(classroom.rulings_files())
        self.notices = classroom.write(self.standing)
        """To be shown once, on the next page."""
        self.problem = ""
        """What is wrong with the rulings file, while something is."""
        self._is_written = True
        self.in_use = threading.Lock()
        """Held by whoever calls any of its methods."""

    @property
    def version(self) -> str:
        """Each form carries this, so that none acts on rulings that the TA has not seen."""
        return hashlib.sha256(repr([file.text for file in self.standing.files]).encode()).hexdigest()[:16]

    def catch_up(self) -> None:
        """Takes in an edit that was made beside the desk."""
        try:
            files = self.classroom.rulings_files()
            if [file.text for file in files] != [file.text for file in self.standing.files]:
                self._adopt(self.classroom.mark(files))
                self.notices.append("The rulings were edited beside the desk. The marks now follow that edit.")
            elif not self._is_written:
                self._adopt(self.standing)
            self.problem = ""
        except UserError as error:
            self.problem = worded(error.message)

    def places(self, rulings: list[Ruling]) -> list[EntryAt]:
        return [(self.classroom.rulings_paths.index(ruling.path), ruling.index) for ruling in rulings]

    def preview(self, edit: RulingsEdit) -> Preview:
        tried = self._tried(edit)
        after = {row.student.key: history.basis_of(row) for row in tried.rows}
        changes = history.changes_between(self.classroom.memory.students, after, [])
        known = _doubts(self.standing)
        entries = dict(zip(self.places(self.standing.rulings), self.standing.rulings, strict=True))
        new_doubts = [why for why in _doubts(tried) if why not in known]
        return Preview(changes, new_doubts, [entries[place] for place in edit.remove])

    def save(self, edit: RulingsEdit) -> None:
        """The ruling is safe on the disk before anything else is written. All the rest can be made again from it."""
        tried = self._tried(edit)
        on_disk = self.classroom.rulings_files()
        if [file.text for file in on_disk] != [file.text for file in self.standing.files]:
            raise UserError("The rulings have just been edited beside the desk, so nothing was saved. Try again.")
        for new, old in zip(tried.files, on_disk, strict=True):
            if new.text != old.text:
                write_atomically(new.path.resolve(), to_save(new), durably=True)
        self._adopt(tried)

    def publication(self) -> Publication:
        """As it would be recorded now."""
        return publications.on_the_disk(self.classroom.out, self.classroom.memory, self.classroom.roster)

    def record_publication(self) -> None:
        publications.record(self.publication(), self.classroom.memory)
        self._adopt(self.classroom.mark(self.standing.files))

    def undo_publication(self) -> None:
        publications.undo_last(self.classroom.memory)
        self._adopt(self.classroom.mark(self.standing.files))

    def has_read(self, marked: Marked) -> bool:
        return self.classroom.memory.read.get(marked.team.id) == marked.team.counted.work

    def note_as_read(self, marked: Marked) -> None:
        if not self.has_read(marked):
            self.classroom.memory.read[marked.team.id] = marked.team.counted.work
            remember(self.classroom.out, self.classroom.memory)

    def _tried(self, edit: RulingsEdit) -> Standing:
        """New entries go into the first of the rulings files."""
        if not set(edit.remove).issubset(self.places(self.standing.rulings)):
            raise UserError("That ruling is no longer there.")
        files: list[YamlFile] = []
        for number, file in enumerate(self.standing.files):
            remove = [index for which, index in edit.remove if which == number]
            add = edit.add if number == 0 else []
            files.append(edited(file, add, remove) if add or remove else file)
        return self.classroom.mark(files)

    def _adopt(self, standing: Standing) -> None:
        self.standing, self._is_written = standing, False
        self.notices += self.classroom.write(standing)
        self._is_written = True


def _doubts(standing: Standing) -> list[str]:
    doubts = [doubt for each in standing.teams for doubt in each.doubts]
    doubts += [doubt for row in standing.rows for doubt in row.doubts]
    return list(dict.fromkeys(doubt.why for doubt in doubts))
