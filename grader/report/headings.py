"""How a finding is introduced and its cost explained, in the page and in the terminal alike."""

from grader.mark.findings import Finding, MarkedCase
from grader.mark.marks import number
from grader.report.wording import method_name
from grader.text import counted


def title(finding: Finding) -> str:
    if finding.method:
        return f"In {method_name(finding.cause)}"
    if finding.cause == f"part-{finding.first.part}":
        return f"Part {finding.first.part} was not attempted"
    return finding.first.case.title


def where(finding: Finding) -> str:
    if finding.place is None:
        return ""
    return f"{finding.place.file}, line {finding.place.line}" if finding.place.line else finding.place.file


def things_wrong(finding: Finding) -> list[MarkedCase]:
    """The cases that are worth showing in full: each that fails in a way of its own."""
    if finding.first.case.topic == "compile":
        return [finding.first]
    distinct: dict[tuple[str, str], MarkedCase] = {}
    for each in finding.own:
        if each.outcome.verdict != "skipped" and not (each.ruling and each.mark >= each.out_of):
            symptom = repr(each.outcome.says[:2]), each.outcome.code if each.outcome.verdict == "failed" else ""
            distinct.setdefault(symptom, each)
    return list(distinct.values())[:3] or [finding.first]


def cost_explained(finding: Finding) -> str:
    """Empty where it is one case, or all of one kind."""
    own, knock_on = (sum(map(finding.share_of, cases)) for cases in (finding.own, finding.knock_on))
    if not own or not knock_on:
        return f"It costs {counted(len(finding.cases), 'case')}." if len(finding.cases) > 1 else ""
    text = f"{number(own)} for its own cases, and {number(knock_on)} for "
    text += f"{counted(len(finding.knock_on), 'case')} that it then spoils."
    if finding.shared_with:
        others = " and ".join(map(method_name, finding.shared_with))
        text += f" Some of those need {others} mended too, so their cost is shared."
    return text
