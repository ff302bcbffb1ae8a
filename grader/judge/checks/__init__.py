"""The checks that any exercise can use: of the files, of the source, and of a case's own script."""

from grader.judge.checks import declarations, hand_in, script  # noqa: F401 (importing a module adds its checks)
