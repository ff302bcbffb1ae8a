"""Brings the two fr.po files up to date with the English: python tests/french.py"""

import re

from babel.messages import Catalog, pofile
from helpers import ASSIGNMENT, ROOT, load_rubric

from grader.lightsout import words
from grader.lightsout.assignment_file import STARTER_COMMENTS
from grader.words import of_reports, without_parts, wording

ENGINE, GAME = ROOT / "grader/words/fr.po", ROOT / "grader/lightsout/fr.po"


def _texts(sentences, plurals):
    texts = {text: id for id, text in sentences.items() if re.search(r"[A-Za-z]", re.sub(r"\{.*?\}", "", text))}
    return texts | {pair: "a count" for pair in plurals.items()}


def english(po):
    """Every text that this file must translate, and where it is from. A noun that is counted is a pair."""
    if po == ENGINE:
        texts = _texts(wording.ENGLISH, of_reports.PLURALS) | _texts(without_parts.ENGLISH, {})
        return texts | {wording.ENGLISH[id]: id for id in ("problem-with", "ruled")}  # French spaces its colons
    texts = _texts(words.ENGLISH, words.PLURALS)
    texts |= {part.title: "assignment.yaml" for part in ASSIGNMENT.parts.values()}
    for case in load_rubric(slow=True).cases.values():
        texts |= {text: f"case {case.id}" for text in (case.title, case.hint, case.source) if text}
    return texts | dict.fromkeys(STARTER_COMMENTS.values(), "the starter")


def french(po):
    with po.open("rb") as file:
        return pofile.read_po(file)


def update(po):
    """New text gets an empty translation, and text that is gone is dropped."""
    old = french(po)
    new = Catalog("fr_CA", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for text, origin in english(po).items():
        known = old.get(text)
        entry = new.add(text, known.string if known else None, auto_comments=[origin])
        entry.flags.clear()
        if not known:
            print(f"To translate, in {po.relative_to(ROOT)}: {text}")
    with po.open("wb") as file:
        pofile.write_po(file, new, width=120)


if __name__ == "__main__":
    update(ENGINE)
    update(GAME)
