"""Rounds figures to two decimals so that they still add up to their total."""

import math


def rounded_to_add_up(figures: list[float], total: float) -> list[float]:
    """Each is rounded down, and the hundredths that are left over go to those that lost most by that.

    So three thirds of 1 become 0.34, 0.33 and 0.33.
    """
    exact = [round(100 * figure, 6) for figure in figures]
    hundredths = [math.floor(figure) for figure in exact]
    left_over = max(0, round(100 * total) - sum(hundredths))
    by_loss = sorted(range(len(exact)), key=lambda index: hundredths[index] - exact[index])
    for index in by_loss[:left_over]:
        hundredths[index] += 1
    return [figure / 100 for figure in hundredths]
