"""The source pages and the similar pairs. They depend on the code alone, so only what has changed is written."""

import hashlib
import json
from collections.abc import Callable
from functools import cache, partial

from grader.batch.out_folder import STATE, OutFolder
from grader.report import pages
from grader.resources import PACKAGE, TEMPLATES
from grader.teams.similarity import ComparedWork, Pair, similar_pairs

_COMPARED = f"{STATE}/compared.json"


def source_name(id: str) -> str:
    return f"source/{id}.html"


def pair_names(pairs: list[Pair]) -> list[str]:
    return [f"similar/{rank}.html" for rank in range(1, len(pairs) + 1)]


def publish_code(out: OutFolder, works: list[ComparedWork], starters: list[dict[str, str]]) -> list[Pair]:
    try:
        kept = json.loads(out.read(_COMPARED) or b"{}")
    except ValueError:
        kept = {}
    key = _key([(work.id, work.submission.digest, sorted(work.students)) for work in works], starters)
    pairs = [Pair(**pair) for pair in kept["pairs"]] if kept.get("key") == key else similar_pairs(works, starters)
    out.claim(pair_names(pairs))
    wanted = _pages(works, pairs)
    keys, written = {name: page_key for name, (page_key, _) in wanted.items()}, kept.get("pages", {})
    if stale := [name for name in wanted if written.get(name) != keys[name] or not (out.path / name).exists()]:
        out.write(_COMPARED, "{}")  # the pages are about to change, and the run may be interrupted
    for name in stale:
        out.write(name, wanted[name][1]())
    out.write(_COMPARED, json.dumps({"key": key, "pairs": [vars(pair) for pair in pairs], "pages": keys}))
    return pairs


def _pages(works: list[ComparedWork], pairs: list[Pair]) -> dict[str, tuple[str, Callable[[], str]]]:
    """By name: a key that changes when the page would, and how to make it."""
    by_id = {work.id: work for work in works}
    wanted: dict[str, tuple[str, Callable[[], str]]] = {}
    for name, pair in zip(pair_names(pairs), pairs, strict=True):
        first, second = by_id[pair.first], by_id[pair.second]
        key = _key(pair, first.submission.digest, second.submission.digest)
        wanted[name] = key, partial(pages.pair_page, pair, first, second)
    for work in works:
        if not work.earlier_term:
            wanted[source_name(work.id)] = (
                _key(work.submission.digest),
                partial(pages.source_page, work.id, work.submission),
            )
    return wanted


def _key(*inputs: object) -> str:
    return hashlib.sha256(repr([inputs, _makers()]).encode(errors="replace")).hexdigest()[:16]


@cache
def _makers() -> str:
    files = sorted([*TEMPLATES.glob("*.*"), *PACKAGE.rglob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
