"""Shares the marks of an exercise out between its topics."""

from grader.authoring.topics import Topic

TOTAL = 100
_MARKS_FOR_BASICS = {"compile": 4, "signature": 2}
_HUNDREDTH = 0.01


def marks_for(topics: list[Topic]) -> dict[str, float]:
    """The basic topics have fixed marks, and the methods share the rest by their weights."""
    fixed: dict[str, float] = {}
    weights: dict[str, float] = {}
    for topic in topics:
        if topic.key is None:
            fixed[topic.name] = _MARKS_FOR_BASICS[topic.name]
        else:
            weights[topic.name] = float(topic.weight)
    return fixed | shared_out(TOTAL - sum(fixed.values()), weights)


def shared_out(total: float, weights: dict[str, float]) -> dict[str, float]:
    """Marks in proportion to the weights, adding up exactly. They are whole if there are enough to go round."""
    smallest_share = total * min(weights.values()) / sum(weights.values())
    if smallest_share >= 1 and float(total).is_integer():
        return dict(_units_for_each(total, weights, unit=1.0))
    hundredths = _units_for_each(total, weights, unit=_HUNDREDTH)
    return {name: round(count * _HUNDREDTH, 2) for name, count in hundredths.items()}


def _units_for_each(total: float, weights: dict[str, float], unit: float) -> dict[str, int]:
    """Rounds each share down, and gives the units left over to those that lost the most by it."""
    all_weights = sum(weights.values())
    units = {}
    lost = {}
    for name, weight in weights.items():
        exact = total * weight / all_weights / unit
        units[name] = int(exact)
        lost[name] = exact - units[name]

    left_over = round(total / unit) - sum(units.values())
    most_lost_first = sorted(lost, key=lambda name: -lost[name])
    for name in most_lost_first[:left_over]:
        units[name] += 1
    return units
