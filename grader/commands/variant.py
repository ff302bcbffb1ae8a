"""grader variant: another term's assignment, made from this one."""

import tempfile
from pathlib import Path

from grader.commands.exercises import load_game
from grader.errors import UserError
from grader.judge.load_cases import RUBRIC
from grader.lightsout.rule import rule_from_options
from grader.lightsout.variant.cases import case_texts, french_text, new_cases, runs_to_measure
from grader.lightsout.variant.handout import handout_page
from grader.lightsout.variant.measure import Measurement, measure
from grader.lightsout.variant.programs import reference_for_term
from grader.lightsout.variant.renaming import Renaming
from grader.lightsout.variant.settings import assignment_text, rubric_text
from grader.lightsout.variant.term import Term
from grader.mark.catalogue import reference_for
from grader.model.assignment_file import FILE_NAME
from grader.text import as_an_argument

_PAGE = "handout-changes.md"


def run(
    folder: Path,
    wrap: bool | None,
    neighbours: str | None,
    rename: tuple[str, ...],
    reference: Path | None,
    no_sandbox: bool,
    cases: Path | None,
) -> int:
    for name in ("cases", "reference", _PAGE):
        if (folder / name).exists():
            raise UserError(f"{folder / name} already exists, so nothing was written. Name a new folder.")
    game = load_game(cases, slow=True)
    rule = rule_from_options(game.rule, neighbours, wrap)
    renaming = Renaming(rename, game.assignment)
    assignment_text(Term(game, rule, renaming))  # so that a bad option is refused before anything is worked out from it
    term = Term.planned(game, rule, renaming)

    new_reference = reference_for_term(term, reference or reference_for(cases))
    texts = {f"reference/{name}": text for name, text in new_reference.files.items()}
    texts[f"cases/{FILE_NAME}"] = assignment_text(term)
    texts[f"cases/{RUBRIC}"] = rubric_text(term)
    changed = new_cases(term, _measure_in_a_draft(term, texts, no_sandbox))
    for name, text in case_texts(term, changed).items():
        texts[f"cases/{name}"] = text
    texts["cases/fr.po"] = french_text(term, changed)
    texts[_PAGE] = handout_page(term, changed, folder)
    _write(folder, texts)

    for part, why in term.left_out.items():
        print(f"Part {part} is left out. {why}")
    for name in new_reference.clashing_entries:
        print(f"Left out of the catalogue, since it has its own use for a new name: {name}")
    print(f"Wrote cases, reference and {_PAGE} in {folder}. It holds the solutions, so keep it from students.")
    print(f"Prove it with: grader verify --cases {as_an_argument(folder / 'cases')}")
    return 0


def _measure_in_a_draft(term: Term, texts: dict[str, str], no_sandbox: bool) -> dict[Measurement, int]:
    """The new references run in a temporary folder, so that nothing is written if they fail."""
    runs = runs_to_measure(term)
    if not runs:
        return {}
    with tempfile.TemporaryDirectory(prefix="grader-") as draft:
        _write(Path(draft), texts)
        return measure(Path(draft), runs, no_sandbox)


def _write(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
