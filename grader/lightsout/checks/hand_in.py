"""Names, folders and the README."""

from grader.intake.readme import is_placeholder, numbers_in, rightly_named
from grader.lightsout.context import ANY_ATTEMPT, Context, check, failed, passed
from grader.model.record import Outcome


@check(None)
def folder_name(context: Context) -> Outcome:
    names = context.progress.submission.zipped_as
    if names is None:
        return passed("The name is judged only in an archive.")
    if any(map(rightly_named, names)):
        return passed()
    if not names:
        return failed("The archive has no top folder.")
    if any(map(is_placeholder, numbers_in(names[-1]))):
        return failed(f"The top folder, {names[-1]}, still has placeholder numbers in its name.")
    return failed(f"The top folder is named '{names[-1]}', not a2_<number>_<number>.")


@check(ANY_ATTEMPT)
def part_folders(context: Context) -> Outcome:
    problems = []
    for number, part in context.progress.parts.items():
        path = part.own.folder.path
        if path != f"0{number}":
            where = "the top folder" if path == "." else f"{path}/"
            problems.append(f"Part {number} belongs in 0{number}/. It was graded from {where}.")
    return failed(*problems) if problems else passed()


@check(ANY_ATTEMPT)
def required_files(context: Context) -> Outcome:
    folders = {part.own.folder.path: part.own.missing for part in context.progress.parts.values()}
    problems = [f"{path}/ has no {', '.join(missing)}." for path, missing in folders.items() if missing]
    return failed(*problems) if problems else passed()


@check(None)
def readme(context: Context) -> Outcome:
    submission = context.progress.submission
    if submission.readme is None:
        return failed("There is no README.txt.")
    if submission.readme_path.lower() not in ("readme.txt", "readme.txt.txt"):
        return failed(f"The README is {submission.readme_path}. It should be README.txt, in the top folder.")
    if all(map(is_placeholder, numbers_in(submission.readme))):
        return failed("README.txt gives no student number, or only a placeholder.")
    if "<your names>" in submission.readme:
        return failed("README.txt still has a placeholder for your names.")
    return passed()
