"""Brings grader/words/fr.po up to date with the English: python tests/french.py"""

import re

from babel.messages import Catalog, pofile
from helpers import ROOT

from grader.lightsout.load_cases import load_rubric
from grader.model.assignment import ASSIGNMENT
from grader.words.of_reports import PLURALS
from grader.words.wording import ENGLISH

PO = ROOT / "grader/words/fr.po"


def english():
    """Every text that needs a translation, and where it is from. A noun that is counted is a pair."""
    texts = {text: id for id, text in ENGLISH.items() if re.search(r"[A-Za-z]", re.sub(r"\{.*?\}", "", text))}
    texts |= {ENGLISH[id]: id for id in ("problem-with", "ruled")}  # French puts a space before a colon
    texts |= {pair: "a count" for pair in PLURALS.items()}
    texts |= {part.title: "assignment.yaml" for part in ASSIGNMENT.parts.values()}
    for case in load_rubric(slow=True).cases.values():
        texts |= {text: f"case {case.id}" for text in (case.title, case.hint, case.source) if text}
    for path in sorted((ROOT / "grader/skeletons").rglob("*.j2")):
        texts |= dict.fromkeys(re.findall(r'\b_\("(.*?)"\)', path.read_text()), "the starter")
    return texts


def french():
    with PO.open("rb") as file:
        return pofile.read_po(file)


def update():
    """New text gets an empty translation, and text that is gone is dropped."""
    old = french()
    new = Catalog("fr_CA", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for text, origin in english().items():
        known = old.get(text)
        entry = new.add(text, known.string if known else None, auto_comments=[origin])
        entry.flags.clear()
    with PO.open("wb") as file:
        pofile.write_po(file, new, width=120)


if __name__ == "__main__":
    update()
