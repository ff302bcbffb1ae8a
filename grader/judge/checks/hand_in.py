"""Checks of what was handed in: the names, the folders and the README."""

from grader.intake.readme import is_placeholder, numbers_in, rightly_named
from grader.judge.check import ANY_ATTEMPT, COMMON_CHECKS, NOTHING, Context, failed, passed
from grader.message import say
from grader.model.record import Outcome, Place


@COMMON_CHECKS.add(NOTHING)
def folder_name(context: Context) -> Outcome:
    names = context.work.submission.zipped_as
    if names is None:
        return passed(say("name-not-judged"))
    if any(rightly_named(name, context.assignment) for name in names):
        return passed()
    if not names:
        return failed(say("no-top-folder"))
    if any(map(is_placeholder, numbers_in(names[-1]))):
        return failed(say("name-has-placeholder", name=names[-1]))
    return failed(say("name-wrong", name=names[-1], prefix=context.assignment.prefix))


@COMMON_CHECKS.add(ANY_ATTEMPT)
def part_folders(context: Context) -> Outcome:
    problems = []
    for number, part in context.work.parts.items():
        path, wanted = part.own.folder.path, context.assignment.parts[number].folder
        if path == ".":
            problems.append(say("part-in-top-folder", part=number, wanted=wanted))
        elif path != wanted:
            problems.append(say("part-elsewhere", part=number, wanted=wanted, folder=path))
    submission = context.work.submission
    if submission.readme is not None and submission.readme_path.lower() not in ("readme.txt", "readme.txt.txt"):
        problems.append(say("readme-misplaced", path=submission.readme_path))
    return failed(*problems) if problems else passed()


@COMMON_CHECKS.add(ANY_ATTEMPT)
def required_files(context: Context) -> Outcome:
    folders = {part.own.folder.path: part.own for part in context.work.parts.values() if part.own.missing}
    if not folders:
        return passed()
    outcome, nowhere = failed(), set()
    for path, built in folders.items():
        outcome.says.append(say("files-missing", folder=path, files=list(built.missing.values())))
        nowhere |= built.missing.keys() - built.survey.homes.keys()
    # A class that is nowhere at all is one fault, together with all that its own cases lose.
    outcome.suspects = [owner.first_member.key for owner in context.assignment.classes[1:] if owner.name in nowhere]
    return outcome


@COMMON_CHECKS.add(NOTHING)
def readme(context: Context) -> Outcome:
    submission = context.work.submission
    if submission.readme is None:
        return failed(say("no-readme"))
    if all(map(is_placeholder, numbers_in(submission.readme))):
        outcome = failed(say("readme-no-number"))
    elif "<your names>" in submission.readme or "<vos noms>" in submission.readme:
        outcome = failed(say("readme-no-names"))
    else:
        return passed()
    outcome.place = Place(file=submission.readme_path)
    return outcome
