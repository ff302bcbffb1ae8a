"""One class: reads its inputs once, marks it under any rulings, and writes the results.

`grade` does each step once. The desk keeps a Classroom, and marks it again after every ruling.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from grader.batch.memory import Inputs, Memory, TeamShown, remember
from grader.batch.out_folder import OutFolder, write_atomically
from grader.batch.regrade import Graded, Settings, regrade
from grader.classroom import history
from grader.classroom.hand_edits import is_the_mark, keep_edited_files
from grader.classroom.inputs import last_inputs, named, where_we_are
from grader.classroom.upgrade import upgraded
from grader.dates import read_time
from grader.errors import UserError
from grader.intake.discover import discover, single
from grader.intake.download_comments import download_comments
from grader.intake.lms import SYSTEMS
from grader.intake.read_roster import ids_in_canvas, read_rosters
from grader.intake.readme import is_placeholder, numbers_in
from grader.intake.roster import Roster
from grader.intake.upload import Upload, read_upload
from grader.judge.exercise import Exercise
from grader.languages import LANGUAGES
from grader.languages.starter import starter_source
from grader.mark.mark_class import mark_class
from grader.mark.marks import Marked
from grader.model.assignment import Assignment
from grader.report import tables
from grader.report.attention import items_checked
from grader.report.publish import Publisher, file_names
from grader.report.standing import Standing
from grader.rulings.read import TEMPLATE, read_rulings
from grader.teams.credit import credit
from grader.teams.form_teams import form_teams
from grader.teams.similarity import ComparedWork, our_own_code, prints_of
from grader.teams.team import Team
from grader.yaml_file import YamlFile


class Classroom:
    def __init__(self, exercise: Exercise, inputs: Inputs, out: OutFolder, memory: Memory, workers: int) -> None:
        self.inputs, self.out = inputs, out
        self.rubric = exercise.rubric
        assignment = exercise.assignment
        self.rulings_paths = _paths(inputs.adjustments) or [out.path / "adjustments.yaml"]
        self._deadline = _deadline(inputs.due)
        paths = _paths(inputs.paths)
        if any(out.path.resolve() == path.resolve() for path in paths):
            raise UserError("--out must not be the folder of submissions itself.")
        entries, self.ignored = discover(paths, assignment, out.path.resolve(), ids_in_canvas(_paths(inputs.roster)))
        uploads = _told_apart(list(map(read_upload, entries)))
        self.roster = read_rosters(_paths(inputs.roster), inputs.grade_item, assignment, _numbers_given(uploads))
        uploads = [_with_the_rosters_facts(upload, self.roster) for upload in uploads]
        self._credits = {upload: credit(upload, self.roster) for upload in uploads}
        self._comments = "\n\n".join(filter(None, map(download_comments, paths)))
        secrets = _paths(
            [*inputs.paths, *inputs.previous, *inputs.roster, *inputs.adjustments, inputs.cases or out.path]
        )
        sandbox = "none" if inputs.no_sandbox else inputs.sandbox
        resolved = tuple(path.resolve() for path in (*secrets, out.path))
        self._settings = Settings(exercise, inputs.seed, workers, sandbox, resolved)
        self.publisher = Publisher(
            out, inputs.lang, _starters(inputs.starter, assignment), _earlier_terms(inputs.previous, exercise)
        )
        self.memory = upgraded(memory, out, self._credits)
        self.marks_before = {id: team.standing for id, team in self.memory.teams.items()}
        self._graded: dict[Upload, Graded] = {}
        self._marked: list[Marked] = []
        self.graded_now = 0

    def rulings_files(self) -> list[YamlFile]:
        """As they are on the disk now. The default one need not exist yet."""
        if not self.inputs.adjustments and not self.rulings_paths[0].exists():
            return [YamlFile(self.rulings_paths[0], TEMPLATE)]
        return list(map(YamlFile, self.rulings_paths))

    def mark(self, files: list[YamlFile], only: tuple[str, ...] | None = ()) -> Standing:
        """Grades whatever now counts and has no record. With `only` None, it also regrades what is out of date."""
        rulings = read_rulings(files, self.rubric)
        formed = form_teams(self._credits, self.roster, self._deadline, rulings, self.memory.known)
        teams = formed.teams
        self.out.claim(file_names(teams, self.roster, self.memory))
        uploads = {team.counted: self._last_digest(team) for team in teams}
        uploads |= {team.too_late: None for team in teams if team.too_late}
        self._grade(uploads, None if only is None else _chosen(teams, only))
        marked, rows = mark_class(formed, self._graded, self.roster, self.rubric, self._marked)
        return Standing(
            assignment=self.rubric.assignment,
            teams=marked,
            rows=rows,
            left_out=formed.left_out,
            rulings=rulings,
            files=files,
            roster=self.roster,
            memory=self.memory,
            known=formed.known,
            digests={team.id: self._graded[team.counted].digest for team in teams},
            seed=self.inputs.seed,
            comments=self._comments,
        )

    def prepare_for_any_ruling(self) -> None:
        """Grades and fingerprints the uploads that do not count yet, so that no ruling at the desk has to wait."""
        self._grade(dict.fromkeys(self._credits), set())
        for upload in self._credits:
            if upload.submission:
                prints_of(upload.submission)

    def _last_digest(self, team: Team) -> str | None:
        """A result may stand in for a failed regrade of the same upload, but never for another upload."""
        last, attempt = self.memory.teams.get(team.id), team.counted.attempt
        if last and (attempt is None or (SYSTEMS[attempt.lms].NAMES_EACH_UPLOAD and attempt.folder in last.source)):
            return last.digest
        return None

    def _grade(self, uploads: dict[Upload, str | None], only: set[Upload] | None) -> None:
        if new := {upload: earlier for upload, earlier in uploads.items() if upload not in self._graded}:
            graded, ran = regrade(new, only, self.out, self._settings)
            self._graded |= graded
            self.graded_now += ran

    def write(self, standing: Standing) -> list[str]:
        """Writes every output, and returns what the TA must be told about it."""
        memory = self.memory
        notices, of_the_run = self._note_the_inputs()
        after = {row.student.key: history.basis_of(row) for row in standing.rows}
        gradebooks = tables.gradebooks(standing)
        for copy in keep_edited_files(self.out, memory, self.roster, gradebooks):
            notices.append(f"A gradebook was edited by hand. Your version is kept as {self.out.path / copy}.")
        listed = [edit for edit in memory.hand_edits if edit.student in after]
        memory.hand_edits = [edit for edit in listed if not is_the_mark(edit.typed, after[edit.student].mark)]
        if memory.students:
            memory.changes += history.changes_between(memory.students, after, of_the_run)
        memory.students = after
        self._note_what_is_shown(standing)
        remember(self.out, memory)
        self.publisher.publish(standing, gradebooks)
        if not self.inputs.adjustments and not self.rulings_paths[0].exists():
            write_atomically(self.rulings_paths[0], TEMPLATE.encode())
        self._marked = standing.teams
        return notices

    def _note_what_is_shown(self, standing: Standing) -> None:
        memory, uploads = self.memory, dict(standing.known.uploads)
        for key in uploads.keys() - memory.known.uploads.keys():
            uploads[key] = uploads[key].model_copy(update={"first_seen": history.now()})
        memory.known = standing.known.model_copy(update={"uploads": uploads | memory.known.uploads})
        memory.checked = items_checked(standing)
        memory.teams = {}
        for marked in standing.teams:
            id, shown = marked.team.id, tables.standing(marked.mark, marked.withheld)
            memory.teams[id] = TeamShown(standing=shown, source=marked.team.counted.source, digest=standing.digests[id])

    def _note_the_inputs(self) -> tuple[list[str], list[str]]:
        """Returns a notice of what this run has dropped, and the same with what it has added, for the history."""
        memory, out = self.memory, self.out.path
        earlier, current = last_inputs(memory, out), named(self.inputs, out)
        before = named(earlier, out) if earlier else current
        dropped = {key: option for key, option in before.items() if key not in current}
        added = [option for key, option in current.items() if key not in before]
        memory.dropped = {key: option for key, option in (memory.dropped | dropped).items() if key not in current}
        memory.inputs, memory.run_from = self.inputs, where_we_are(out)
        notices = [f"This run leaves out {', '.join(dropped.values())}, which the last one had."] if dropped else []
        return notices, notices + ([f"This run adds {', '.join(added)}."] if added else [])


def _numbers_given(uploads: list[Upload]) -> set[str]:
    texts = ["\n".join([*upload.names, upload.readme]) for upload in uploads]
    return {number for text in texts for number in numbers_in(text) if not is_placeholder(number)}


def _with_the_rosters_facts(upload: Upload, roster: Roster | None) -> Upload:
    if roster is None or upload.attempt is None or upload.attempt.lms != roster.lms:
        return upload
    return replace(upload, attempt=SYSTEMS[roster.lms].completed(upload.attempt, roster))


def _told_apart(uploads: list[Upload]) -> list[Upload]:
    """The same attempt in two downloads is one upload, but two loose copies are two, so that one can be left out."""
    copies: Counter[str] = Counter()
    numbered = []
    for upload in uploads:
        is_a_twin = upload.attempt is None and copies[upload.key] > 0
        numbered.append(replace(upload, twin=copies[upload.key]) if is_a_twin else upload)
        copies[upload.key] += 1
    return numbered


def _paths(names: Sequence[str | Path]) -> list[Path]:
    """A file that is named twice is read once."""
    return list({Path(name).resolve(): Path(name) for name in names}.values())


def _deadline(text: str | None) -> datetime | None:
    try:
        return None if text is None else read_time(text)
    except ValueError as error:
        raise UserError(f"--due: {error}.") from error


def _chosen(teams: list[Team], names: tuple[str, ...]) -> set[Upload]:
    chosen: set[Upload] = set()
    for name in names:
        found = [team for team in teams if name in team.names or name in team.students]
        if not found:
            raise UserError(f"--only: there is no team '{name}'. Give its name on the class page, or a student number.")
        chosen.update(team.counted for team in found)
    return chosen


def _starters(folders: list[str], assignment: Assignment) -> list[dict[str, str]]:
    starters = [starter_source(assignment, language) for language in LANGUAGES]
    for folder in folders:
        if not (submission := read_upload(single(Path(folder), assignment)).submission):
            raise UserError(f"--starter: {folder} holds no Java or Python source.")
        starters.append(submission.source)
    return starters


def _earlier_terms(paths: list[str], exercise: Exercise) -> list[ComparedWork]:
    uploads = map(read_upload, discover(_paths(paths), exercise.assignment)[0])
    works = [
        ComparedWork(f"earlier: {each.source}", each.submission, earlier_term=True)
        for each in uploads
        if each.submission
    ]
    return works + our_own_code(exercise.files_worth_copying, exercise.assignment)
