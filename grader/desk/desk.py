"""What the desk does, apart from the web: it tries a change to the rulings, and saves it."""

import threading
from collections import Counter

from grader.batch.memory import Publication, remember
from grader.batch.out_folder import write_atomically
from grader.classroom import publications
from grader.classroom.classroom import Classroom
from grader.desk.edits import Entries, Refusal, RulingsEdit, as_a_sentence, short_hash
from grader.desk.markers import Shares, load_shares, save_shares
from grader.desk.preview import Preview, preview_of
from grader.errors import UserError
from grader.mark.marks import MarkedTeam
from grader.report.standing import Standing
from grader.rulings.edit import to_save
from grader.rulings.ruling import RulingError
from grader.words.wording import worded
from grader.yaml_file import YamlFile


class Desk:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.shares = load_shares(classroom.out)
        self.problem = ""
        """What is wrong with the rulings file, while something is."""
        self.in_use = threading.Lock()
        """Held by whoever calls any of its methods."""
        self._grading = threading.Lock()
        self.notices: list[str] = []
        self._notices_shown: Counter[str] = Counter()
        self._adopt(classroom.mark(classroom.rulings_files()))

    @property
    def uploads_digest(self) -> str:
        """Each form carries this. A page may stay open through a restart, and must not rule on newer uploads."""
        return short_hash(sorted(self.standing.known.shown))

    def notices_for(self, marker: str) -> list[str]:
        """Each marker is shown each notice once."""
        new = self.notices[self._notices_shown[marker] :]
        self._notices_shown[marker] = len(self.notices)
        return list(dict.fromkeys(new))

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

    def grade_for(self, edit: RulingsEdit) -> None:
        """Runs any mended work that the edit needs. That takes seconds, so the other markers are let in meanwhile."""
        removes_a_mend = any(ruling.mend is not None for ruling in self.entries.with_ids(edit.remove))
        if not removes_a_mend and not any("mend" in entry for entry in edit.add):
            return
        work = self.classroom.work_not_graded(self.entries.files_after(edit))
        if not work:
            return
        self.in_use.release()
        try:
            with self._grading:
                self.classroom.grade_ahead(work)
        finally:
            self.in_use.acquire()

    def preview(self, edit: RulingsEdit) -> Preview:
        """Marks the class as if the edit were made, and saves no ruling."""
        files = self.entries.files_after(edit)
        try:
            after = self.classroom.mark(files)
        except RulingError as error:
            raise Refusal(as_a_sentence(error.cause), "value") from error
        in_the_first_file = [ruling for ruling in after.entries if ruling.path == files[0].path]
        added = in_the_first_file[len(in_the_first_file) - len(edit.add) :]
        return preview_of(self.standing, after, added, self.entries.with_ids(edit.remove))

    def save(self, preview: Preview) -> None:
        """Writes the rulings file first, since everything else can be made again from it."""
        on_disk = self.classroom.rulings_files()
        if _texts(on_disk) != _texts(self.standing.files):
            raise Refusal("The rulings have just been edited beside the desk, so nothing was saved. Try again.")
        for new, old in zip(preview.standing.files, on_disk, strict=True):
            if new.text != old.text:
                write_atomically(new.path.resolve(), to_save(new), durably=True)
        self._adopt(preview.standing)

    def share_out(self, shares: Shares) -> None:
        shares.deal(self.standing)
        save_shares(self.classroom.out, shares)
        self.shares = shares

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

    def is_done(self, marked: MarkedTeam) -> bool:
        """Whether it has its marks by hand. Where the rubric has no such topic, whether it has been read."""
        if not marked.by_hand:
            return self.has_read(marked)
        if marked.record is None:  # it needs a whole mark, and the class page asks for that
            return True
        has_a_whole_mark = any(ruling.sets_the_whole_mark for ruling in marked.rulings)
        return has_a_whole_mark or not any(marked_case.open_review for marked_case in marked.by_hand)

    def note_as_read(self, marked: MarkedTeam) -> None:
        if not self.has_read(marked):
            self.classroom.memory.read[marked.team.id] = marked.team.counted.work
            remember(self.classroom.out, self.classroom.memory)

    def _adopt(self, standing: Standing) -> None:
        """Makes these the desk's marks, and writes the results. If writing fails, `catch_up` tries again."""
        self.standing = standing
        self.entries = Entries(standing)
        self._is_written = False
        self.notices += self.classroom.write(standing)
        self.share_out(self.shares)  # a team may be new
        self._is_written = True


def _texts(files: list[YamlFile]) -> list[str]:
    return [file.text for file in files]
