"""The checks that cases name. Each is a short function, written once for both languages."""

from grader.lightsout.checks import (  # noqa: F401 (importing a module registers its checks)
    algorithm,
    copy,
    equals,
    finish,
    hand_in,
    is_successful,
    overflow,
    program,
    pruning,
    queue,
    script,
    set_next,
    shape,
    solve,
    source,
    to_string,
)
from grader.lightsout.context import CHECKS

__all__ = ["CHECKS"]
