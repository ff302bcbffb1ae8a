"""Writes the pages that show each team's source, and those that show similar work side by side.

They are slow to make and depend only on the code, not on the marks. So a file remembers a hash of what each page was
made from, and a page is written again only when that hash changes.
"""

import hashlib
import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from grader.batch.out_folder import STATE, OutFolder
from grader.report import integrity
from grader.report.pair_page import pair_page
from grader.report.source_page import source_page
from grader.report.standing import Standing
from grader.resources import PACKAGE, TEMPLATES
from grader.teams.similarity import ComparedWork, Pair, similar_pairs

_COMPARED = f"{STATE}/compared.json"


class _CodePage(NamedTuple):
    name: str
    key: str
    """A hash that changes whenever the page would."""
    render: Callable[[], str]


def source_name(id: str) -> str:
    return f"source/{id}.html"


def pair_names(pairs: list[Pair]) -> list[str]:
    return [f"similar/{rank}.html" for rank in range(1, len(pairs) + 1)]


def publish_code(
    out: OutFolder, works: list[ComparedWork], starters: list[dict[str, str]], standing: Standing
) -> list[Pair]:
    """Brings the pages up to date, and returns the similar pairs."""
    last_run = _read_last_run(out)
    key = _key([(work.id, work.submission.digest, sorted(work.students)) for work in works], starters)
    if last_run.get("key") == key:
        pairs = [Pair(**pair) for pair in last_run["pairs"]]
    else:
        pairs = similar_pairs(works, starters)
    out.claim(pair_names(pairs))
    wanted = _pair_pages(works, pairs, standing) + _source_pages(works)
    _write_stale_pages(out, wanted, last_run.get("pages", {}))
    _write_new_case_files(out, works, pairs, standing)
    page_keys = {page.name: page.key for page in wanted}
    pair_fields = [vars(pair) for pair in pairs]
    out.write(_COMPARED, json.dumps({"key": key, "pairs": pair_fields, "pages": page_keys}))
    return pairs


def _read_last_run(out: OutFolder) -> Any:
    try:
        return json.loads(out.read(_COMPARED) or b"{}")
    except ValueError:
        return {}


def _write_stale_pages(out: OutFolder, wanted: list[_CodePage], keys_on_disk: dict[str, str]) -> None:
    stale = []
    for page in wanted:
        if keys_on_disk.get(page.name) != page.key or not (out.path / page.name).exists():
            stale.append(page)
    if stale:
        out.write(_COMPARED, "{}")  # the pages are about to change, and the run may be interrupted
    for page in stale:
        out.write(page.name, page.render())


def _pair_pages(works: list[ComparedWork], pairs: list[Pair], standing: Standing) -> list[_CodePage]:
    by_id = {work.id: work for work in works}
    wanted = []
    for name, pair in zip(pair_names(pairs), pairs, strict=True):
        first, second = by_id[pair.first], by_id[pair.second]
        facts = integrity.facts_of(pair, pairs, standing)
        key = _key(pair, first.submission.digest, second.submission.digest, facts)
        wanted.append(_CodePage(name, key, partial(pair_page, pair, first, second, facts, stands_alone=False)))
    return wanted


def _write_new_case_files(out: OutFolder, works: list[ComparedWork], pairs: list[Pair], standing: Standing) -> None:
    """A referred pair's file is written once, so that it keeps the evidence even if one of them uploads again."""
    by_id = {work.id: work for work in works}
    for pair in pairs:
        holds = integrity.holds_on(pair, standing)
        if not holds:
            continue
        name = integrity.case_file_name(holds[-1])
        out.claim([name])
        if not (out.path / name).exists():
            facts = integrity.facts_of(pair, pairs, standing)
            out.write(name, pair_page(pair, by_id[pair.first], by_id[pair.second], facts, stands_alone=True))


def _source_pages(works: list[ComparedWork]) -> list[_CodePage]:
    wanted = []
    for work in works:
        if not work.earlier_term:
            render = partial(source_page, work.id, work.submission, {})
            wanted.append(_CodePage(source_name(work.id), _key(work.submission.digest), render))
    return wanted


def _key(*inputs: object) -> str:
    return hashlib.sha256(repr([inputs, _hash_of_the_grader()]).encode(errors="replace")).hexdigest()[:16]


@cache
def _hash_of_the_grader() -> str:
    """A change to the grader's own code or templates may change any page."""
    files = sorted([*TEMPLATES.glob("*.*"), *PACKAGE.rglob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
