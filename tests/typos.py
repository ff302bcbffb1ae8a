"""Makes seeded slips of the pen: one punctuation mark or word dropped, doubled or mistyped, or a line misindented."""

import random
import re
from typing import NamedTuple

from grader.lexer import tokens

PUNCTUATION = set(';:,.(){}[]="')
NEXT_KEY = {";": ":,", ":": ";", ",": ".", ".": ",", "(": "[{", ")": "]}", "[": "(", "]": ")", "{": "(", "}": ")"}


class Slip(NamedTuple):
    kind: str
    file: str
    line: int
    text: str
    """The whole file, with the slip in it."""

    def __str__(self):
        return f"{self.kind}, {self.file}:{self.line}: {self.text.splitlines()[self.line - 1].strip()}"


def misspelt(word, draw):
    at = draw.randrange(len(word) - 1)
    return draw.choice(
        [
            word[0].swapcase() + word[1:],
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        ]
    )


def slip_in(file, text, draw):
    """It may well compile still, and is then no slip of the kind that is mended."""
    suffix = file[file.rindex(".") :]
    found = [each for each in tokens(text, suffix) if each[0] != "comment"]
    marks = [(word, start) for kind, word, start in found if word in PUNCTUATION]
    marks += [('"', start + end) for kind, word, start in found if kind == "string" for end in (0, len(word) - 1)]
    words = [(word, start) for kind, word, start in found if kind in ("name", "keyword") and len(word) > 1]
    kinds = ["mark dropped"] * 3 + ["mark doubled", "mark mistyped", "word doubled"] + ["word misspelt"] * 2
    kind = draw.choice(kinds + ["misindented"] * 2 * (suffix == ".py"))
    if kind == "misindented":
        starts = [start for _, _, start in found if not text[text.rfind("\n", 0, start) + 1 : start].strip()]
        start = draw.choice(starts)
        margin = re.search(r" *\Z", text[:start])[0]
        old, start = margin, start - len(margin)
        new = draw.choice([margin + " ", margin[:-1], margin + "  ", margin + "    ", margin.replace("    ", "\t")])
    else:
        old, start = draw.choice(words if kind.startswith("word") else marks)
        new = {
            "mark dropped": lambda: "",
            "mark doubled": lambda: old * 2,
            "mark mistyped": lambda: draw.choice(NEXT_KEY.get(old, old)),
            "word doubled": lambda: f"{old} {old}",
            "word misspelt": lambda: misspelt(old, draw),
        }[kind]()
    return Slip(kind, file, text.count("\n", 0, start) + 1, text[:start] + new + text[start + len(old) :])


def slips_in(files, seed):
    """An endless supply. A longer file gets more of them."""
    draw = random.Random(seed)
    names = sorted(name for name in files if name.endswith((".java", ".py")))
    while True:
        [file] = draw.choices(names, [len(files[name]) for name in names])
        yield slip_in(file, files[file], draw)
