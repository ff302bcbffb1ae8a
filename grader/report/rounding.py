"""Figures that still add up once they are shown to two decimals."""

import math


def rounded_to_add_up(figures: list[float], total: float) -> list[float]:
    """Each is rounded down, and the hundredths that are left over go to those that lost most by it."""
    exact = [round(100 * figure, 6) for figure in figures]
    hundredths = list(map(math.floor, exact))
    left_over = max(0, round(100 * total) - sum(hundredths))
    by_loss = sorted(range(len(exact)), key=lambda index: hundredths[index] - exact[index])
    for index in by_loss[:left_over]:
        hundredths[index] += 1
    return [each / 100 for each in hundredths]
