"""The game's own checks. Each is a short function, written once for both languages."""

from grader.lightsout.checks import (  # noqa: F401 (importing a module registers its checks)
    algorithm,
    copy,
    equals,
    finish,
    is_successful,
    output,
    output_format,
    overflow,
    pruning,
    queue,
    script,
    set_next,
    signatures,
    solve,
    to_string,
)
