import gc
import importlib
import os
import pkgutil

import pytest
from helpers import ROOT, chrome, grader, quick_cases
from small_class import SmallClass

import grader as package


def pytest_collection_finish():
    """As the command does. Many tests grade in this process, and would spend their time looking for garbage."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share its fixtures, so one worker runs them all. The catalogue's go to whichever is free."""
    for item in items:
        if item.path.name != "test_catalogue.py":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture(scope="session", autouse=True)
def cache_of_its_own(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def same_draws():
    """Hypothesis also draws the constants of whichever of our modules are loaded, and that depends on earlier tests."""
    for module in pkgutil.walk_packages(package.__path__, "grader."):
        if module.name != "grader.system.windows" and ".probe." not in module.name:
            importlib.import_module(module.name)


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    return quick_cases(tmp_path_factory.mktemp("cases"))


@pytest.fixture(scope="session")
def sample_class(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    run = grader("grade", "submissions", "--out", out, cwd=ROOT)
    assert run.returncode == 0, run.stderr
    return out


@pytest.fixture(scope="session")
def graded_small_class(tmp_path_factory, cases):
    return SmallClass.graded_in(tmp_path_factory.mktemp("small"), cases)


@pytest.fixture
def small(graded_small_class, tmp_path):
    return graded_small_class.copy(tmp_path / "small")


@pytest.fixture(scope="session")
def browser():
    with chrome() as driver:
        yield driver
