"""One pytest item per case. The submission is graded once, when the first item runs."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pytest

from grader.commands.exercises import load_exercise
from grader.commands.grade_alone import grade_alone
from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.judge.exercise import Exercise
from grader.judge.load_cases import case_files, read_case_file
from grader.mark.marks import MarkedTeam
from grader.report.story import story_of
from grader.report.terminal import case_as_text
from grader.words.wording import worded, wording
from grader.yaml_file import YamlFile


def collect(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if path not in case_files(path.parent):
        return None
    return Cases.from_parent(parent, path=path)


@cache
def _exercise(config: pytest.Config, folder: Path) -> Exercise:
    return load_exercise(folder, slow=config.getoption("submission_slow"))


@cache
def _graded(config: pytest.Config, folder: Path) -> MarkedTeam:
    try:
        exercise = _exercise(config, folder)
        entry, _ = own_work(config.invocation_params.dir / config.getoption("submission"), exercise.assignment)
        insist = not config.getoption("submission_no_sandbox")
        marked = grade_alone(entry, exercise, config.getoption("submission_seed"), insist_on_sandbox=insist)
    except UserError as error:
        pytest.exit(worded(error.message).replace("--no-sandbox", "--submission-no-sandbox"), returncode=2)
    return marked


class Cases(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            exercise = _exercise(self.config, self.path.parent)
        except UserError as error:
            pytest.exit(worded(error.message), returncode=2)
        for case in read_case_file(YamlFile(self.path), exercise.case_type).cases:
            item = CaseItem.from_parent(self, name=case.id)
            item.extra_keyword_matches.add(case.topic)
            if case.id not in exercise.rubric.cases:
                item.add_marker(pytest.mark.skip(reason="a long run: ask for it with --submission-slow"))
            yield item


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        marked = _graded(self.config, self.path.parent)
        [result] = [result for result in marked.cases if result.case.id == self.name]
        if result.outcome.verdict == "skipped":
            pytest.skip(wording(marked.assignment).what_was_seen(result.outcome))
        if result.outcome.verdict != "passed":
            text = case_as_text(story_of(marked), result, "en")
            pytest.fail(f"{result.case.title}: {result.outcome.verdict}\n{text}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
