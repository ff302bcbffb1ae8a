"""The command line. Each command imports its work only when it runs, so that --help is instant."""

import gc
import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from grader.words.lang import LANGS, language_of_the_locale

_FOR_STUDENTS = ["starter", "check", "pack", "solve", "doctor"]
_PATH = click.Path(path_type=Path)
_FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)
_cases = click.option("--cases", type=_FOLDER, help="A folder of cases to use instead of the built-in one.")
_seed = click.option("--seed", type=int, default=0, help="Redraws the board sizes that the cases do not list.")
_jobs = click.option("--jobs", type=click.IntRange(1), help="How many to grade at once. Default: one per core.")
_slow = click.option("--slow", is_flag=True, help="Also run the appendices' long runs, which carry no marks.")
_no_sandbox = click.option("--no-sandbox", is_flag=True, help="Run the code unprotected. Limits still apply.")
_reference = click.option("--reference", type=_PATH, help="Default: the folder named reference beside the cases.")
_wrap = click.option("--wrap/--no-wrap", default=None, help="Join each edge to the opposite one.")
_neighbours = click.option(
    "--neighbours", metavar="RULE", help='What a press switches: plus, king, hex, or offsets such as "0,0 1,0 -1,0".'
)


def _lang(what: str, *, from_locale: bool) -> Callable[[Any], Any]:
    """The --lang option. `what` completes "The language ..." in its help."""
    choices = click.Choice(LANGS, case_sensitive=False)
    if from_locale:
        text = f"The language {what}. Default: that of your locale."
        return click.option("--lang", type=choices, default=language_of_the_locale, help=text)
    return click.option("--lang", type=choices, default="en", help=f"The language {what}. Default: en.")


def _run(command: str, **options: Any) -> None:
    """Calls `run` in the command's own module, and exits with the status that it returns."""
    from grader.errors import NoMark, UserError

    try:
        module = importlib.import_module(f"grader.commands.{command}")
        sys.exit(module.run(**options))
    except (UserError, NoMark) as error:
        from grader.words.wording import worded

        raise click.ClickException(worded(error.message, options.get("lang", "en"))) from error


class _Commands(click.Group):
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        """Students are shown theirs apart from the staff's."""
        for_staff = [name for name in self.list_commands(context) if name not in _FOR_STUDENTS]
        for heading, names in (("For students", _FOR_STUDENTS), ("For staff", for_staff)):
            with formatter.section(heading):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(limit=120)) for name in names])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True)
@click.version_option(package_name="lightsout-grader")
@click.pass_context
def grader(context: click.Context) -> None:
    """Grades Lights Out, and any small exercise in Java or Python."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@grader.command()
@click.argument("paths", nargs=-1, type=_PATH)
@click.option(
    "--out", required=True, type=_PATH, help="The folder for the results. With no PATHS, repeats its last run."
)
@click.option("--roster", multiple=True, type=_PATH, help="The gradebook's export, as CSV or .xlsx. Several merge.")
@click.option("--grade-item", help="The grade item to fill, if the roster has several.")
@click.option("--due", metavar="WHEN", help='The deadline, such as "2019-02-25 23:30".')
@click.option(
    "--adjustments", multiple=True, type=_PATH, help="Rulings. Several merge. Default: adjustments.yaml in --out."
)
@click.option("--only", multiple=True, metavar="TEAM", help="Regrade this team, and keep the others' results.")
@click.option("--starter", multiple=True, type=_FOLDER, help="Starter code, to discount in comparing teams.")
@click.option("--previous", multiple=True, type=_PATH, help="An earlier term's work, to compare with.")
@click.option("--sandbox", type=click.Choice(["bubblewrap", "landlock"]), help="Default: the first that works.")
@_no_sandbox
@_cases
@_seed
@_jobs
@_slow
@_lang("that the reports open in", from_locale=False)
@click.pass_context
def grade(context: click.Context, /, out: Path, only: tuple[str, ...], jobs: int | None, **options: Any) -> None:
    """Grade a class: a Brightspace, Moodle or Canvas download, a folder of submissions, or one."""
    _run("grade", out=out, only=only, jobs=jobs, given=_typed_options(context, options))


def _typed_options(context: click.Context, options: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed, and not left to their defaults. Paths become text."""
    given: dict[str, Any] = {}
    for name, value in options.items():
        was_typed = context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE
        if not was_typed or value == ():
            continue
        if isinstance(value, tuple):
            given[name] = [str(item) for item in value]
        elif name == "cases":
            given[name] = str(value)
        else:
            given[name] = value
    return given


@grader.command()
@click.argument("folder", type=_FOLDER)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: the last one, or any free one.")
def review(**options: Any) -> None:
    """Open the desk on a graded FOLDER, to rule and comment in the browser."""
    _run("review", **options)


@grader.command()
@click.argument("folder", type=_FOLDER)
@click.option("--preview", is_flag=True, help="Only list the marks that would be recorded.")
@click.option("--undo", is_flag=True, help="Take back the last record.")
def published(**options: Any) -> None:
    """Record that the marks in FOLDER were published, and start changes.csv."""
    _run("published", **options)


@grader.command()
@click.argument("path", default=".", type=_PATH)
@click.option("--part", type=click.IntRange(1), help="Show only this part.")
@click.option("--only", multiple=True, metavar="NAME", help="Show only this method, topic or case, such as equals.")
@click.option("--all", "every_card", is_flag=True, help="Show every problem, and not only the next one to mend.")
@click.option("--so-far", is_flag=True, help="Exit 0 if nothing that you have written is wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON instead.")
@click.option("--junit", type=_PATH, metavar="FILE", help="Also write the cases as JUnit XML.")
@click.option("--html", type=_PATH, metavar="FILE", help="Also write the report that the TA will see.")
@click.option("--watch", is_flag=True, help="Check again on each save, and say what changed. Ctrl-C stops it.")
@_cases
@_seed
@_slow
@_lang("of the feedback", from_locale=True)
def check(**options: Any) -> None:
    """Check your own work: its folder, one part's folder, or the zip."""
    _run("check", **options)


@grader.command()
@click.argument("numbers", nargs=-1, required=True)
@click.option("--from", "source", default=".", type=_FOLDER, help="Your work. Default: this folder.")
@click.option("--out", default=".", type=_PATH, help="The folder to put the zip in. Default: this one.")
@_cases
@_lang("of the messages", from_locale=True)
def pack(**options: Any) -> None:
    """Build the zip to hand in, from one or two student NUMBERS."""
    _run("pack", **options)


@grader.command()
@click.argument("folder", type=_PATH)
@click.option("--language", type=click.Choice(["java", "python"]), help="Default: the rubric's first.")
@_cases
@_lang("of the comments", from_locale=True)
def starter(**options: Any) -> None:
    """Write a skeleton of the assignment into FOLDER."""
    _run("starter", **options)


@grader.command()
@click.argument("size", nargs=-1, metavar="WIDTH HEIGHT")
@_wrap
@_neighbours
@click.option("--depth", type=click.IntRange(1), help="The number of layers, for a 3-D board.")
@click.option("--states", type=int, default=2, help="A prime. Each press advances a light by one, and on is state 1.")
@click.option("--shape", type=_PATH, metavar="FILE", help="The cells that the board has: # for a cell, . for a gap.")
@click.option("--all", "every", is_flag=True, help="List every solution, in the handout's format.")
@click.option("--count", is_flag=True, help="Print only the number of solutions.")
@click.option("--fewest", is_flag=True, help="Find a solution with the fewest presses.")
@click.option("--from", "start", type=_PATH, metavar="FILE", help="The lights that are on. Default: none.")
@click.option("--to", "goal", type=click.Choice(["on", "off"]), default="on", show_default=True)
@click.option("--explain", type=_PATH, metavar="FILE", help="Show what these presses do to each light.")
@_cases
def solve(**options: Any) -> None:
    """Solve a board by linear algebra. Give its size as 5 5 or 5x5."""
    _run("solve", **options)


@grader.command()
@click.argument("folder", type=_PATH)
@click.option("--reference", type=_PATH, help="The folder with the solution. Default: FOLDER/reference.")
@click.option("--example", "examples", multiple=True, metavar="CALL", help='A legal call, such as "find(3, [1, 5])".')
@click.option("--ban", "banned", multiple=True, metavar="NAME", help="A name that students may not use.")
@click.option("--given", multiple=True, metavar="FILE", help="A file of the solution that students are handed.")
@click.option("--leave-out", multiple=True, metavar="NAME", help="A method that students are not asked for.")
@_no_sandbox
def new(**options: Any) -> None:
    """Make an exercise in FOLDER from its solution, or record it again."""
    _run("new", **options)


@grader.command()
@_reference
@click.option("--only", multiple=True, metavar="NAME", help="Try only the entries whose names hold this.")
@click.option("--pin", is_flag=True, help="Write today's costs into the catalogue, after a change of weights.")
@_no_sandbox
@_cases
@_seed
@_jobs
def verify(**options: Any) -> None:
    """Prove the cases on the reference, and on its catalogue of faults or else its mutants."""
    _run("verify", **options)


@grader.command()
@click.argument("folder", type=_PATH)
@_wrap
@_neighbours
@click.option("--rename", multiple=True, metavar="OLD=NEW", help="Give a class or a method another name.")
@_reference
@_no_sandbox
@_cases
def variant(**options: Any) -> None:
    """Write another term's cases, reference and handout changes into FOLDER."""
    _run("variant", **options)


@grader.command()
@click.option("--out", default="dist", type=_PATH, show_default=True, help="The folder to put it in.")
@_cases
def wheel(**options: Any) -> None:
    """Build the wheel that students install. It holds the cases, and not the reference solution."""
    _run("wheel", **options)


@grader.command()
def doctor() -> None:
    """Show the JDK and the sandbox, and how to mend what is missing."""
    _run("doctor")


@grader.command()
@click.option("--out", default="autograder.zip", type=_PATH, show_default=True)
@_cases
@_seed
@_lang("of the feedback", from_locale=False)
def gradescope(**options: Any) -> None:
    """Build the autograder zip for Gradescope."""
    _run("gradescope", **options)


def main() -> None:
    gc.set_threshold(50_000)  # at the default, a tenth of the time goes on looking for garbage
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(grader(standalone_mode=False))
    except click.Abort:
        click.echo("Stopped. What was graded is kept: the same command goes on from there.", err=True)
        sys.exit(130)
    except (click.ClickException, OSError) as error:
        from grader.text import printable

        text = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"grader: {' '.join(printable(text).split())}", err=True)
        sys.exit(2)
    finally:
        gc.freeze()  # or Python would look for garbage once more as it exits
