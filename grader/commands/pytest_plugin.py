"""Collects the YAML cases as tests: `pytest cases --submission PATH`. Without that option it does nothing."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lightsout-grader")
    group.addoption("--submission", metavar="PATH", help="run the cases on this folder or zip")
    group.addoption("--submission-seed", type=int, default=0, help="redraws the unlisted board sizes")
    group.addoption("--submission-slow", action="store_true", help="also run the appendices' long runs")
    group.addoption("--submission-no-sandbox", action="store_true", help="go on if no sandbox works")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if parent.config.getoption("submission") and (file_path.parent / "rubric.yaml").is_file():
        from grader.commands.pytest_items import collect  # not at the top, since every run of pytest loads this file

        return collect(file_path, parent)
    return None
