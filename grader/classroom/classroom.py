"""One class: reads its inputs once, marks it under any rulings, and writes the results.

`grade` does each step once. The desk keeps a Classroom, and marks it again after every ruling.
"""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.batch.memory import Basis, Memory, TeamShown, remember
from grader.batch.out_folder import OutFolder, write_atomically
from grader.batch.regrade import Graded, Settings, regrade
from grader.classroom import history
from grader.classroom.find_inputs import FoundInputs
from grader.classroom.hand_edits import keep_edited_files, unsettled_edits
from grader.classroom.inputs import as_options, where_we_are
from grader.classroom.keep_copies import CopyKeeper
from grader.classroom.read_class import read_class, read_earlier_terms, read_starters
from grader.classroom.upgrade import upgraded
from grader.dates import read_time
from grader.errors import UserError
from grader.intake.lms import SYSTEMS
from grader.intake.upload import Upload
from grader.judge.exercise import Exercise
from grader.mark.mark_class import mark_class
from grader.mark.marks import MarkedTeam
from grader.report import tables
from grader.report.attention import items_checked
from grader.report.publish import Publisher, file_names
from grader.report.standing import Standing
from grader.rulings.read import TEMPLATE, read_rulings, rulings_file_at
from grader.teams.credit import credit
from grader.teams.form_teams import form_teams
from grader.teams.similarity import prints_of
from grader.teams.team import Team
from grader.yaml_file import YamlFile


@dataclass(frozen=True)
class _InputChanges:
    """How this run's options differ from the last run's, as sentences for the TA."""

    dropped: list[str]
    added: list[str]


class Classroom:
    def __init__(self, exercise: Exercise, found: FoundInputs, out: OutFolder, memory: Memory, workers: int) -> None:
        inputs = found.options
        self.inputs = inputs
        self._last_inputs = found.last_options
        self.out = out
        self.rubric = exercise.rubric
        self.rulings_paths = found.paths("adjustments") or [out.path / "adjustments.yaml"]
        self._deadline = _deadline(inputs.due)
        self._copy_keeper = CopyKeeper(found, memory.copies, out.path)

        work = read_class(found, exercise.assignment, out.path)
        self.roster = work.roster
        self.ignored = work.ignored
        self._credits = {upload: credit(upload, self.roster) for upload in work.uploads}
        self._comments = work.comments

        self._settings = _settings(exercise, found, out, workers)
        starters = read_starters(found, exercise.assignment)
        self.publisher = Publisher(out, inputs.lang, starters, read_earlier_terms(found, exercise))
        self.memory = upgraded(memory, out, self._credits)
        self.marks_before = {team_id: team.standing for team_id, team in self.memory.teams.items()}
        self._graded: dict[Upload, Graded] = {}
        self._marked: list[MarkedTeam] = []
        self.graded_now = 0

    def rulings_files(self) -> list[YamlFile]:
        """Reads them from the disk. The default one need not exist yet."""
        if self._lacks_the_default_rulings_file():
            return [YamlFile(self.rulings_paths[0], TEMPLATE)]
        return [rulings_file_at(path) for path in self.rulings_paths]

    def _lacks_the_default_rulings_file(self) -> bool:
        return not self.inputs.adjustments and not self.rulings_paths[0].exists()

    def mark(self, files: list[YamlFile], only: tuple[str, ...] | None = ()) -> Standing:
        """Marks the class under these rulings files, first grading any work that counts and has no record.

        It also regrades the teams that `only` names, or if that is None, every record that is out of date.
        """
        rulings = read_rulings(files, self.rubric)
        formed = form_teams(self._credits, self.roster, self._deadline, rulings, self.memory.known)
        teams = formed.teams
        self.out.claim(file_names(teams, self.roster, self.memory))
        self._copy_keeper.copy_before_grading()
        uploads = {team.graded: self._last_digest(team) for team in teams}
        for team in teams:
            if team.too_late:
                uploads[team.too_late] = None
        chosen = None if only is None else _chosen(teams, only)
        self._grade(uploads, chosen)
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
            digests={team.id: self._graded[team.graded].digest for team in teams},
            seed=self.inputs.seed,
            comments=self._comments,
        )

    def work_not_graded(self, files: list[YamlFile]) -> list[Upload]:
        """The work that `mark` would have to grade first under these rulings, as after a line is mended."""
        rulings = read_rulings(files, self.rubric)
        formed = form_teams(self._credits, self.roster, self._deadline, rulings, self.memory.known)
        return [team.graded for team in formed.teams if team.graded not in self._graded]

    def grade_ahead(self, uploads: list[Upload]) -> None:
        """Only stores the records, for `mark` to find. So another thread may use the class meanwhile."""
        regrade(dict.fromkeys(uploads), set(), self.out, self._settings)

    def prepare_for_any_ruling(self) -> None:
        """Grades and fingerprints the uploads that do not count yet, so that no ruling at the desk has to wait."""
        self._grade(dict.fromkeys(self._credits), set())
        for upload in self._credits:
            if upload.submission:
                prints_of(upload.submission)

    def _last_digest(self, team: Team) -> str | None:
        """The digest of the team's last result, to fall back on if grading fails. None if that was another upload's."""
        last = self.memory.teams.get(team.id)
        if last is None:
            return None
        attempt = team.counted.attempt
        if attempt is None:
            return last.digest
        if SYSTEMS[attempt.lms].NAMES_EACH_UPLOAD and attempt.folder in last.source:
            return last.digest
        return None

    def _grade(self, uploads: dict[Upload, str | None], only: set[Upload] | None) -> None:
        new = {upload: earlier for upload, earlier in uploads.items() if upload not in self._graded}
        if new:
            regraded = regrade(new, only, self.out, self._settings)
            self._graded |= regraded.results
            self.graded_now += regraded.graded_now

    def write(self, standing: Standing) -> list[str]:
        """Writes every output, and returns what the TA must be told about it."""
        input_changes = self._note_the_inputs()
        notices = list(input_changes.dropped)
        marks = history.basis_by_student(standing.rows)
        gradebooks = tables.gradebooks(standing)
        for copy in keep_edited_files(self.out, self.memory, self.roster, gradebooks):
            notices.append(f"A gradebook was edited by hand. Your version is kept as {self.out.path / copy}.")
        self.memory.hand_edits = unsettled_edits(self.memory.hand_edits, marks)
        self._note_the_marks(marks, input_changes)
        self._note_what_is_shown(standing)
        self.memory.copies = self._copy_keeper.update()
        remember(self.out, self.memory)
        notices += self._copy_keeper.tidy()
        self.publisher.publish(standing, gradebooks)
        if self._lacks_the_default_rulings_file():
            write_atomically(self.rulings_paths[0], TEMPLATE.encode())
        self._marked = standing.teams
        return notices

    def _note_the_inputs(self) -> _InputChanges:
        memory = self.memory
        out = self.out.path
        earlier = self._last_inputs
        current = as_options(self.inputs, out)
        before = as_options(earlier, out) if earlier else current
        dropped = _without_keys_of(before, current)
        added = _without_keys_of(current, before)
        memory.dropped = _without_keys_of(memory.dropped | dropped, current)
        memory.inputs = self.inputs
        self._last_inputs = self.inputs
        memory.run_from = where_we_are(out)

        changes = _InputChanges(dropped=[], added=[])
        if dropped:
            changes.dropped.append(f"This run leaves out {', '.join(dropped.values())}, which the last one had.")
        if added:
            changes.added.append(f"This run adds {', '.join(added.values())}.")
        return changes

    def _note_the_marks(self, marks: dict[str, Basis], input_changes: _InputChanges) -> None:
        memory = self.memory
        if memory.students:
            memory.changes += history.changes_between(
                memory.students, marks, input_changes.dropped + input_changes.added
            )
        memory.students = marks

    def _note_what_is_shown(self, standing: Standing) -> None:
        memory = self.memory
        uploads = dict(standing.known.uploads)
        for key in uploads.keys() - memory.known.uploads.keys():
            uploads[key] = uploads[key].model_copy(update={"first_seen": history.now()})
        memory.known = standing.known.model_copy(update={"uploads": uploads | memory.known.uploads})
        memory.checked = items_checked(standing)
        memory.teams = {}
        for marked in standing.teams:
            team = marked.team
            memory.teams[team.id] = TeamShown(
                standing=tables.mark_in_words(marked.mark, marked.withheld),
                source=team.counted.source,
                digest=standing.digests[team.id],
            )


def _without_keys_of(options: dict[str, str], others: dict[str, str]) -> dict[str, str]:
    return {key: option for key, option in options.items() if key not in others}


def _settings(exercise: Exercise, found: FoundInputs, out: OutFolder, workers: int) -> Settings:
    inputs = found.options
    given = [Path(each.name) for each in found.each if each.option != "starter"]
    secrets = tuple(path.resolve() for path in (*given, out.path))  # the copies are inside the --out folder
    sandbox = "none" if inputs.no_sandbox else inputs.sandbox
    return Settings(exercise, inputs.seed, workers, sandbox, secrets)


def _deadline(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        return read_time(text)
    except ValueError as error:
        raise UserError(f"--due: {error}.") from error


def _chosen(teams: list[Team], names: tuple[str, ...]) -> set[Upload]:
    """The uploads that count for the teams that --only names."""
    chosen: set[Upload] = set()
    for name in names:
        found = []
        for team in teams:
            if name in team.names or name in team.students:
                found.append(team.graded)
        if not found:
            raise UserError(f"--only: there is no team '{name}'. Give its name on the class page, or a student number.")
        chosen.update(found)
    return chosen
