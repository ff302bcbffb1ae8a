"""What a card says that a fault cost, and what mending it returns."""

from claims.sentence import checks

_ROUNDING = 0.011


def _lost_in(cases):
    return sum((case.out_of - case.mark) / len(case.causes) for case in cases)


def _is_knock_on(case):
    return case.charge.kind in ("knock-on", "unproven")


def _own_and_knock_on(said, part):
    cases = [case for case in said.cases_charged_to(said.cause) if case.part == part]
    knock_on = _lost_in(filter(_is_knock_on, cases))
    return _lost_in(cases) - knock_on, knock_on


@checks("cost", "gain", "cost-held")
def it_is_the_whole_cost_or_one_from_the_table(said):
    figures = [_lost_in(said.cases_charged_to(said.cause))]
    if said.message != said.card.cost:
        figures = []
        for part in said.team.assignment.parts:
            figures += _own_and_knock_on(said, part)
    assert said.id != "gain"
    assert any(abs(said["marks"] - figure) < 2 * _ROUNDING for figure in figures)
    if said.id == "cost-held":
        assert said.outcome.verdict == "review"


@checks("split")
def the_part_lost_that_much(said):
    own, knock_on = _own_and_knock_on(said, said["part"])
    assert abs(said["own"] - own) < 2 * _ROUNDING
    assert abs(said["knock_on"] - knock_on) < 2 * _ROUNDING


@checks("cases-it-costs")
def so_many_cases_are_charged(said):
    assert said["count"] == len(said.cases_charged_to(said.cause))


@checks("knock-on-means")
def there_is_knock_on(said):
    assert any(map(_is_knock_on, said.cases_charged_to(said.cause)))


@checks("mending-returns")
def nothing_else_keeps_its_cases_failing(said):
    """The law on pairs also mends the fault, and compares what comes back."""
    cases = said.cases_charged_to(said.cause)
    assert abs(said["marks"] - _lost_in(cases)) < _ROUNDING
    for case in cases:
        assert case.causes == [said.cause]
        if _is_knock_on(case) and case.lost:
            assert case.outcome.mended_by == [said.cause]


@checks("marks-not-judged")
def that_much_was_never_tried(said):
    untried = []
    for case in said.cases_charged_to(said.cause):
        never_ran = case.outcome.unmet_need and not case.outcome.mended_by
        if _is_knock_on(case) and (never_ran or case.outcome.blocked_by):
            untried.append(case)
    assert abs(said["marks"] - _lost_in(untried)) < _ROUNDING


@checks("mend-others-too")
def those_are_at_fault_too(said):
    assert set(said["methods"]) <= said.causes - {said.cause}
