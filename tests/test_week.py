"""Plays random weeks of a TA's life against a simple model of each course system. WEEKS sets how many."""

import csv
import io
import os
import re
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from helpers import part_one, write, zip_of
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from made_up_systems import gradebook, worksheet
from small_class import ADA, BEN, CY, DEE, EVE, FAY, NAMES, SHALLOW, SILENT, roster

from grader.batch.out_folder import OutFolder
from grader.commands.open_class import open_class
from grader.desk.desk import Desk
from grader.desk.edits import RulingsEdit
from grader.report.attention import attention
from grader.rulings.edit import edited, to_save

PAIRS = [(ADA, BEN), (CY, DEE), (EVE, EVE)]
WORKS = [part_one("python", *edits) for edits in ([], [SHALLOW], [SILENT])]
ON_THE_WORK = [{"mark": 20}, {"add_marks": 3}, {"deduct_marks": 2}, {"deduct_percent": 50}]
ON_ANYONE = [*ON_THE_WORK, {"due": "2019-03-01"}, {"hold": "true"}, {"note": "SECRET"}, {"comment": "SECRET"}]
ON_A_STUDENT = [*ON_ANYONE, {"excused": "true"}]
ON_A_TEAM = [
    *ON_ANYONE,
    {"finding": "copy", "forgive": "true"},
    {"topic": "copy", "mark": 1},
    {"comment": "SECRET", "file": "01/solution.py", "line": 3, "cost": 1},
    {"confirm": "true"},
    {"ignore": "true"},
    {"ignore": "true"},
    {"attempt": "THE OLDEST"},
    {"students": "THE UPLOADER"},
    {"students": "THE PARTNER AND FAY"},
]
ON_EVERYONE = [{"add_marks": 1}, {"case": "readme", "forgive": "true"}, {"due": "2019-02-27"}]
ANY = st.integers(0, 99)


@dataclass
class Made:
    """What the model knows of one ruling."""

    entry: dict
    students: set
    uploads: set
    """All that its students had."""
    counted: set
    own: set
    readers: set

    @property
    def is_about_the_work(self):
        return bool({"mark", "add_marks", "deduct_marks", "deduct_percent", "forgive", "cost"} & self.entry.keys())


def pick(number, choices):
    return choices[number % len(choices)]


def zipped_work(pair, work):
    files = {name: text.replace("300000001", pair[0]).replace("300000002", pair[1]) for name, text in work.items()}
    return zip_of(files, f"a2_{pair[0]}_{pair[1]}")


class Week(RuleBasedStateMachine):
    cases = graded = None

    @initialize(system=st.sampled_from(["Brightspace", "Moodle", "Canvas"]))
    def monday(self, system):
        self.system, self.folder = system, Path(tempfile.mkdtemp()).resolve()
        self.out = self.folder / "out"
        (self.out / ".grader").mkdir(parents=True)
        (self.out / ".grader/graded").symlink_to(self.graded)  # so that each piece of work is graded only once
        rosters = {"Brightspace": roster(*NAMES), "Moodle": worksheet(), "Canvas": gradebook()}
        write(self.folder, {"r.csv": rosters[system]})
        self.download, self.mail, self.content_at = {}, [], {}
        self.made, self.in_the_system, self.grades_one_by_one, self.count = {}, {}, False, 0
        for pair in PAIRS:
            self.hand_in(pair, 0, late=False)
        self.grade()

    def teardown(self):
        if hasattr(self, "folder"):
            shutil.rmtree(self.folder)

    def grade(self):
        write(self.folder, {"d.zip": zip_of(self.download)})
        paths = [str(self.folder / name) for name in ("d.zip", *self.mail)]
        typed = dict(paths=paths, roster=[str(self.folder / "r.csv")], cases=str(self.cases), due="2019-02-25")
        self.desk = Desk(open_class(OutFolder(self.out), typed, 1))

    def hand_in(self, pair, work, late):
        self.count += 1
        name, digit, file = NAMES[pair[0]], pair[0][-1], f"a2_{pair[0]}_{pair[1]}.zip"
        if self.system == "Brightspace":
            origin = f"{digit}-900 - {name} - Feb {26 if late else 20}, 2019 9{self.count:02} AM"
            path = f"{origin}/{file}"
        else:  # the others keep only the newest
            self.download = {path: data for path, data in self.download.items() if file not in path}
            origin = f"{name}_50{digit}_assignsubmission_file"
            path = f"{origin}/{file}"
            if self.system == "Canvas":
                origin = path = f"student_{'LATE_' * late}482{digit}_9000{self.count:02}_{file}"
        self.download[path] = zipped_work(pair, WORKS[work])
        self.content_at[origin] = (origin, pair, work)

    def identities(self, uploads):
        """By the model's own record of what lies where."""
        return {self.content_at[upload.attempt.folder if upload.attempt else upload.source] for upload in uploads}

    def teams_of(self, students):
        return [marked.team for key in students for marked in self.desk.standing.row_of[key].teams]

    def as_it_stands(self, entry, students, team=None):
        teams = self.teams_of(students)
        uploads = self.identities(upload for each in teams for upload in each.uploads)
        counted = self.identities(each.counted for each in ([team] if team else teams))
        is_private = team is None or {"hold", "note", "ignore"} & entry.keys()
        own = self.identities(team.uploads) if team else set()
        return Made(entry, set(students), uploads, counted, own, set() if is_private else set(students))

    def drafted(self, whom, what):
        """A ruling on one of the teams on the page, with a reason by which it can be traced."""
        team = pick(whom, self.desk.standing.teams).team
        self.count += 1
        secret = f"secret{self.count}x"
        entry = {"team": team.id, **pick(what, ON_A_TEAM), "reason": secret}
        entry = {key: secret if value == "SECRET" else value for key, value in entry.items()}
        students = team.students
        if "attempt" in entry:
            if team.uploads[0].attempt is None:
                return None
            entry["attempt"] = team.uploads[0].attempt.folder
        if "students" in entry:
            first, second = min(self.identities(team.uploads))[1]
            entry["students"] = [first] if entry["students"] == "THE UPLOADER" else [second, FAY]
            students = entry["students"]
        made = self.as_it_stands(entry, students, team)
        made.uploads |= made.own
        return made

    @rule(pair=st.sampled_from(PAIRS), work=st.integers(0, 2), late=st.booleans())
    def upload(self, pair, work, late):
        self.hand_in(pair, work, late)
        self.grade()

    @rule(pair=st.sampled_from(PAIRS), work=st.integers(0, 2), name=st.sampled_from(["fixed", "mine", "a2_{}_{}"]))
    def email(self, pair, work, name):
        """One with the name of an earlier one is saved over it."""
        file = f"{name.format(*pair)}.zip"
        write(self.folder, {file: zipped_work(pair, WORKS[work])})
        self.mail = list(dict.fromkeys([*self.mail, file]))
        self.content_at[str(self.folder / file)] = (file, pair, work)
        self.grade()

    @rule(which=ANY)
    def drop_an_email(self, which):
        if self.mail:
            self.mail.remove(pick(which, self.mail))
            self.grade()

    @rule(whom=ANY, what=ANY)
    def rule_on_a_team(self, whom, what):
        if self.desk.standing.teams and (made := self.drafted(whom, what)):
            self.made[made.entry["reason"]] = made
            self.save(RulingsEdit([made.entry]))

    @rule(whom=ANY, what=ANY, pair=st.sampled_from(PAIRS), work=st.integers(0, 2))
    def type_a_ruling_as_new_work_arrives(self, whom, what, pair, work):
        made = self.drafted(whom, what) if self.desk.standing.teams else None
        if made and "attempt" not in made.entry:
            self.made[made.entry["reason"]] = made
            file = self.desk.standing.files[0]
            file.path.write_bytes(to_save(edited(file, [made.entry], [])))
            self.upload(pair, work, late=False)

    @rule(student=st.sampled_from(list(NAMES)), what=st.sampled_from(ON_A_STUDENT))
    def rule_on_a_student(self, student, what):
        self.count += 1
        secret = f"secret{self.count}x"
        entry = {key: secret if value == "SECRET" else value for key, value in what.items()}
        self.made[secret] = self.as_it_stands({"student": student, **entry, "reason": secret}, [student])
        self.save(RulingsEdit([self.made[secret].entry]))

    @rule(what=st.sampled_from(ON_EVERYONE))
    def rule_on_everyone(self, what):
        self.save(RulingsEdit([{"team": "all", **what, "reason": "For everyone"}]))

    @rule(which=ANY)
    def undo(self, which):
        if rulings := self.desk.standing.rulings:
            self.remove([pick(which, rulings)], [])

    def save(self, edit):
        self.desk.save(self.desk.preview(edit))

    def remove(self, rulings, add):
        for ruling in rulings if not add else ():
            self.made.pop(ruling.reason, None)
        self.save(RulingsEdit(add, self.desk.entries.ids_of(rulings)))

    @rule(which=ANY)
    def take_an_offer(self, which):
        """Any that keeps a ruling, removes one, or leaves an item as it is."""
        items = [item for items in attention(self.desk.standing).values() for item in items]
        offers = [(item, each) for item in items for each in item.offers if each.remove or "checked" in each.add[0]]
        if not offers:
            return
        item, offer = pick(which, offers)
        self.grades_one_by_one |= "individually" in item.text
        if offer.add and offer.remove:
            self.keep(self.made[offer.remove[0].reason], offer.add[0])
        self.remove(offer.remove, offer.add)

    def keep(self, made, entry):
        if "student" in entry:
            kept = self.as_it_stands(made.entry, made.students)
        elif "ignore" in entry:
            kept = self.as_it_stands(made.entry, made.students)
            kept.own = made.own
        else:
            [team] = [marked.team for marked in self.desk.standing.teams if marked.team.id == entry["team"]]
            kept = self.as_it_stands(made.entry, team.students, team)
        self.made[made.entry["reason"]] = kept

    @rule()
    def publish(self):
        self.in_the_system = self.after_an_import()
        if any(self.cells("grades.csv").values()):
            self.desk.record_publication()

    @rule()
    def publish_by_a_stray_click(self):
        if any(self.cells("grades.csv").values()):
            self.desk.record_publication()
            self.desk.undo_publication()

    @rule()
    def undo_a_publication(self):
        if self.desk.classroom.memory.publications:
            self.desk.undo_publication()

    def cells(self, name):
        header, *rows = csv.reader(io.StringIO((self.out / name).read_text()))
        column = next(index for index, heading in enumerate(header) if re.match("A2|Grade", heading))
        return {f"30000010{row[1 if self.system == 'Canvas' else 0][-1]}": row[column] for row in rows}

    def after_an_import(self):
        marks = dict(self.in_the_system)
        for student, cell in self.cells("changes.csv" if (self.out / "changes.csv").exists() else "grades.csv").items():
            if cell or self.system != "Moodle":  # Moodle skips a blank, and the others erase the mark
                marks[student] = cell
            if self.system == "Canvas" and not self.grades_one_by_one:
                marks |= {partner: cell for team in self.teams_of([student]) for partner in team.students}
        return marks

    def pages_by_reader(self):
        pages = []
        if (self.out / "feedback.zip").exists():
            with zipfile.ZipFile(self.out / "feedback.zip") as feedback:
                for name in feedback.namelist():
                    data = feedback.read(name)
                    if name.endswith(".zip"):
                        data = zipfile.ZipFile(io.BytesIO(data)).read("feedback.html")
                    digit = re.search(r"^(\d)-900|_50(\d)_assign|_482(\d)_", name)
                    pages.append((f"30000010{digit[digit.lastindex]}", data.decode()))
        if (self.out / "to-send.csv").exists():
            for row in csv.DictReader(io.StringIO((self.out / "to-send.csv").read_text())):
                pages.append((row["id"], (self.out / row["report"]).read_text()))
        return pages

    @invariant()
    def no_mark_is_released_on_work_that_a_ruling_was_not_made_for(self):
        released = {student for student, cell in self.cells("grades.csv").items() if cell not in ("", "EX")}
        for made in self.made.values():
            for student in made.students & released:
                teams = self.teams_of([student])
                new = self.identities(upload for team in teams for upload in team.uploads) - made.uploads
                if "ignore" in made.entry:  # a zip that the TA adds is meant to count
                    assert all(origin in self.mail for origin, *_ in new), made
                elif "attempt" in made.entry or "students" in made.entry:
                    assert not new or not self.is_in_force(made), made
                elif "team" in made.entry and self.has_a_mark_of_their_own(student):
                    assert "hold" not in made.entry or not self.is_for(made, student), made
                elif self.is_for(made, student):
                    assert not new and "hold" not in made.entry, made
                    counted = {each[1:] for each in self.identities(team.counted for team in teams)}
                    assert not made.is_about_the_work or counted <= {each[1:] for each in made.counted}, made

    def has_a_mark_of_their_own(self, student):
        """It takes the place of the team's, so of the team's rulings only a hold can touch it."""
        return any(made.entry.get("student") == student and "mark" in made.entry for made in self.made.values())

    def is_in_force(self, made):
        """A ruling on which upload counts, or whose it is, ends with that upload."""
        return made.own & self.identities(each for marked in self.desk.standing.teams for each in marked.team.uploads)

    def is_for(self, made, student):
        """A ruling on a team stays with its work, if the student has been taken out of that team."""
        theirs = self.identities(upload for team in self.teams_of([student]) for upload in team.uploads)
        return "student" in made.entry or (theirs and (theirs & made.own or not self.is_in_force(made)))

    @invariant()
    def work_that_is_left_out_never_counts(self):
        for marked in self.desk.standing.teams:
            for made in self.made.values():
                assert "ignore" not in made.entry or made.own.isdisjoint(self.identities(marked.team.uploads)), made

    @invariant()
    def no_student_reads_what_was_meant_for_another(self):
        for reader, page in self.pages_by_reader():
            assert self.desk.standing.row_of[reader].blank != "held"
            for secret in re.findall(r"secret\d+x", page):
                assert reader in self.made[secret].readers, self.made[secret]

    @invariant()
    def importing_the_changes_leaves_the_system_equal_to_the_grades(self):
        grades, imported = self.cells("grades.csv"), self.after_an_import()
        standing = self.desk.standing
        listed = {row.student.key for row in standing.blanks} | standing.imports.waiting
        for student in NAMES:
            assert imported.get(student, "") == grades.get(student, "") or not grades.get(student), student
            assert grades.get(student) or student in listed


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return tmp_path_factory.mktemp("graded")


def test_random_weeks(cases, graded, same_draws):
    Week.cases, Week.graded = cases, graded
    chosen = settings(
        max_examples=int(os.environ.get("WEEKS", 15)),
        stateful_step_count=25,
        deadline=None,
        derandomize="WEEKS" not in os.environ,
        database=None,
        phases=[Phase.generate],  # shrinking a week takes many minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Week, settings=chosen)
