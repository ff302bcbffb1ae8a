"""Opens a record that an earlier release saved. Its marks stay the same."""

from pydantic import BaseModel

from grader.message import verbatim
from grader.model.record import Charge, Grid, Outcome, Record, Verdict
from grader.model.symptom import Symptom

_LABELS = {"Lights on": "grid-lights"}
_SYMPTOM_OF_MESSAGE = {
    "does-not-compile": Symptom.DOES_NOT_COMPILE,
    "class-missing": Symptom.MISSING,
    "call-absent": Symptom.MISSING,
    "constructor-absent": Symptom.MISSING,
    "not-written": Symptom.NOT_WRITTEN,
    "signature-differs": Symptom.WRONG_DECLARATION,
    "call-threw": Symptom.THROWS,
    "call-exited": Symptom.STOPS_THE_PROGRAM,
    "call-timed-out": Symptom.DOES_NOT_END,
    "call-out-of-memory": Symptom.OUT_OF_MEMORY,
    "wrong-result": Symptom.WRONG_ANSWER,
}


class OutcomeInFormat1(BaseModel):
    verdict: Verdict
    message: str = ""
    code: str = ""
    output: str = ""
    grids: list[Grid] = []
    cause: str | None = None
    explained: bool = False


class RecordInFormat1(BaseModel):
    outcomes: dict[str, OutcomeInFormat1]
    served_by: dict[int, str]
    sandbox: str
    strain: float = 0


def from_format_1(old: RecordInFormat1) -> Record:
    """Format 1 held finished English, and knew no methods. Each cause is the id of the case that first showed it."""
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


def from_format_2(record: Record) -> Record:
    """Format 2 showed only by its messages how a case had failed, and that it was not charged."""
    for outcome in record.outcomes.values():
        ids = [message.id for message in outcome.says]
        outcome.not_charged = any(id.startswith("not-charged") for id in ids)
        if ids:
            outcome.symptom = _SYMPTOM_OF_MESSAGE.get(ids[0])
    return record
