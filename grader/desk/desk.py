"""What the desk does, apart from the web: it tries a change to the rulings, and saves it."""

import hashlib
import threading
from dataclasses import dataclass, field

from grader.batch.memory import Change, Publication, remember
from grader.batch.out_folder import write_atomically
from grader.classroom import history, publications
from grader.classroom.classroom import Classroom
from grader.errors import UserError
from grader.mark.marks import MarkedTeam
from grader.report.standing import Standing
from grader.rulings.edit import edited, to_save
from grader.rulings.lines import EntryKeys
from grader.rulings.ruling import Ruling
from grader.words.wording import worded
from grader.yaml_file import YamlFile

EntryAt = tuple[int, int]
"""The index of a rulings file, and of an entry in it. It is a plain pair because forms carry it as JSON."""


@dataclass(frozen=True)
class RulingsEdit:
    add: list[EntryKeys] = field(default_factory=list)
    remove: list[EntryAt] = field(default_factory=list)


@dataclass(frozen=True)
class Preview:
    """What an edit would do, for the TA to see before saving it."""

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
        """A hash of the rulings files. Each form carries it, so that none acts on rulings that the TA has not seen."""
        return hashlib.sha256(repr(_texts(self.standing.files)).encode()).hexdigest()[:16]

    def catch_up(self) -> None:
        """Takes in any edit that was made to the rulings outside the desk, and retries a write that failed."""
        try:
            files = self.classroom.rulings_files()
            if _texts(files) != _texts(self.standing.files):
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
        changes = history.changes_between(self.classroom.memory.students, history.basis_by_student(tried.rows), [])
        old_doubts = _doubts(self.standing)
        new_doubts = [why for why in _doubts(tried) if why not in old_doubts]
        ruling_at = dict(zip(self.places(self.standing.rulings), self.standing.rulings, strict=True))
        removed = [ruling_at[place] for place in edit.remove]
        return Preview(changes, new_doubts, removed)

    def save(self, edit: RulingsEdit) -> None:
        """Writes the rulings file first, since everything else can be made again from it."""
        tried = self._tried(edit)
        on_disk = self.classroom.rulings_files()
        if _texts(on_disk) != _texts(self.standing.files):
            raise UserError("The rulings have just been edited beside the desk, so nothing was saved. Try again.")
        for new, old in zip(tried.files, on_disk, strict=True):
            if new.text != old.text:
                write_atomically(new.path.resolve(), to_save(new), durably=True)
        self._adopt(tried)

    def publication(self) -> Publication:
        """What `record_publication` would record."""
        return publications.on_the_disk(self.classroom.out, self.classroom.memory, self.classroom.roster)

    def record_publication(self) -> None:
        publications.record(self.publication(), self.classroom.memory)
        self._adopt(self.classroom.mark(self.standing.files))

    def undo_publication(self) -> None:
        publications.undo_last(self.classroom.memory)
        self._adopt(self.classroom.mark(self.standing.files))

    def has_read(self, marked: MarkedTeam) -> bool:
        return self.classroom.memory.read.get(marked.team.id) == marked.team.counted.work

    def note_as_read(self, marked: MarkedTeam) -> None:
        if not self.has_read(marked):
            self.classroom.memory.read[marked.team.id] = marked.team.counted.work
            remember(self.classroom.out, self.classroom.memory)

    def _tried(self, edit: RulingsEdit) -> Standing:
        """Marks the class as if the edit were made, and saves no ruling. New entries go into the first file."""
        if not set(edit.remove).issubset(self.places(self.standing.rulings)):
            raise UserError("That ruling is no longer there.")
        files: list[YamlFile] = []
        for file_index, file in enumerate(self.standing.files):
            remove = [entry_index for in_file, entry_index in edit.remove if in_file == file_index]
            add = edit.add if file_index == 0 else []
            if add or remove:
                files.append(edited(file, add, remove))
            else:
                files.append(file)
        return self.classroom.mark(files)

    def _adopt(self, standing: Standing) -> None:
        """Makes these the desk's marks, and writes the results. If writing fails, `catch_up` tries again."""
        self.standing = standing
        self._is_written = False
        self.notices += self.classroom.write(standing)
        self._is_written = True


def _texts(files: list[YamlFile]) -> list[str]:
    return [file.text for file in files]


def _doubts(standing: Standing) -> list[str]:
    """The reason for each doubt in the class, with no repeats."""
    doubts = []
    for marked in standing.teams:
        doubts += marked.doubts
    for row in standing.rows:
        doubts += row.doubts
    return list(dict.fromkeys(doubt.why for doubt in doubts))
