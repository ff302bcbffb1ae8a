"""Converts a record that an earlier release saved to the present format. Its marks stay the same."""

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
    for case_id, outcome in old.outcomes.items():
        outcomes[case_id] = _converted_outcome(outcome)
        if outcome.verdict != "passed":
            charges[case_id] = _charge_for(case_id, outcome, charges)
    return Record(outcomes=outcomes, charges=charges, served_by=old.served_by, sandbox=old.sandbox, strain=old.strain)


def _converted_outcome(old: OutcomeInFormat1) -> Outcome:
    grids = [grid.model_copy(update={"label": _label(grid.label)}) for grid in old.grids]
    outcome = Outcome(verdict=old.verdict, code=old.code, output=old.output, grids=grids)
    outcome.explained = old.explained
    if old.message:
        outcome.says = [verbatim(old.message)]
    return outcome


def _charge_for(case_id: str, outcome: OutcomeInFormat1, earlier_charges: dict[str, Charge]) -> Charge:
    if outcome.cause in earlier_charges:
        causes = earlier_charges[outcome.cause].causes
    else:
        causes = [outcome.cause or case_id]
    kind = "held" if outcome.verdict == "review" else "own"
    return Charge.model_validate({"causes": causes, "kind": kind})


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
