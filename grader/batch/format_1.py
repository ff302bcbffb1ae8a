"""Opens a record that was saved in format 1, which held finished English and no charges. Its marks stay the same."""

from pydantic import BaseModel

from grader.message import verbatim
from grader.model.record import Charge, Grid, Outcome, Record, Verdict

_LABELS = {"Lights on": "grid-lights"}


class OldOutcome(BaseModel):
    verdict: Verdict
    message: str = ""
    code: str = ""
    output: str = ""
    grids: list[Grid] = []
    cause: str | None = None
    explained: bool = False


class OldRecord(BaseModel):
    outcomes: dict[str, OldOutcome]
    served_by: dict[int, str]
    sandbox: str
    strain: float = 0


def migrated(old: OldRecord) -> Record:
    """Format 1 knew no methods, so each cause is the id of the case that first showed it."""
    outcomes: dict[str, Outcome] = {}
    charges: dict[str, Charge] = {}
    for id, each in old.outcomes.items():
        grids = [grid.model_copy(update={"label": _label(grid.label)}) for grid in each.grids]
        outcomes[id] = Outcome(verdict=each.verdict, code=each.code, output=each.output, grids=grids)
        outcomes[id].explained = each.explained
        if each.message:
            outcomes[id].says = [verbatim(each.message)]
        if each.verdict != "passed":
            causes = charges[each.cause].causes if each.cause in charges else [each.cause or id]
            kind = "held" if each.verdict == "review" else "own"
            charges[id] = Charge.model_validate({"causes": causes, "kind": kind})
    return Record(outcomes=outcomes, charges=charges, served_by=old.served_by, sandbox=old.sandbox, strain=old.strain)


def _label(text: str) -> str:
    return _LABELS.get(text, f"grid-{text.lower()}")
