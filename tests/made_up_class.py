"""Makes up the classes that the benchmark grades. The same count always gives the same class."""

import random
import re
from contextlib import suppress

from helpers import ASSIGNMENT, ROOT, catalogue_edits, reference, write
from typos import slips_in

from grader.mark.catalogue_edits import Edit, edited

WORD_GAMES = ROOT / "examples/word-games"

# Entries of the catalogue, each with how many of twelve real teams had a bug of that kind.
COMMON_BUGS = {
    "isSuccessful is true on an unfinished board": 5,
    "isSuccessful throws on an unfinished board": 1,
    "isSuccessful answers differently the second time": 2,
    "isSuccessful is wrong on a full one-row board": 1,
    "overflow prints nothing": 5,
    "overflow overwrites the last cell": 3,
    "overflow changes something that only equals shows": 1,
    "equals ignores the size": 5,
    "equals ignores progress": 4,
    "equals skips the last value": 1,
    "equals compares the lights": 1,
    "equals compares references": 1,
    "equals is false for identical oblong boards": 1,
    "equals throws on another type": 2,
    "equals throws on null": 1,
    "the copy is wrong on boards that are not square": 1,
    "the copy of a full board is not ready": 1,
    "the board fills column by column": 1,
    "one-row boards crash": 3,
    "toString uses other brackets": 4,
    "main crashes on words": 8,
    "main accepts zero and negative sizes": 5,
    "main crashes with no arguments": 2,
    "main crashes with one argument": 2,
    "main ignores its arguments": 1,
    "there is no progress line": 1,
    "the separator has ten stars": 4,
    "finish works on a copy": 2,
    "finish is wrong, and solve never reaches it": 1,
}
RUNAWAYS = ["dequeue does not remove, so solve floods the output", "isSuccessful never returns"]
SECOND_ARRAY = [
    Edit(file="Solution.java", find="private int filled;", put="private int filled;\n    private boolean[][] given;"),
    Edit(
        file="Solution.java",
        find="this.height = height;",
        put="this.height = height;\n        given = new boolean[height][width];",
    ),
    Edit(
        file="Solution.java",
        find="height = other.height;",
        put="""height = other.height;
        given = new boolean[height][width];
        for (int i = 0; i < height; i++) {
            for (int j = 0; j < width; j++) {
                given[i][j] = other.given[i][j];
            }
        }""",
    ),
    Edit(
        file="Solution.java", find="filled++;", put="given[filled / width][filled % width] = true;\n        filled++;"
    ),
]
# What students get wrong in the word games: the text in the solution, and what takes its place.
WORD_GAME_BUGS = [
    ("word.lower()", "word"),
    ("counts.get(word, 0) + 1", "1"),
    ("counts.get(word, 0)", "counts[word]"),
    ("len(word) > len(best)", "len(word) >= len(best)"),
    ("while left and ", "while "),
    ("< how_many", "<= how_many"),
    ("words = 0", "words = 1"),
]


def right_teams(folder, count):
    return [_hand_in(folder, number, reference("java")) for number in range(count)]


def real_teams(folder, count):
    return [_hand_in(folder, number, _real_work(number)) for number in range(count)]


def traits_of(number):
    """What a team has besides its bugs. Every fourth team prunes late, for example."""
    traits = []
    if number % 4 == 0:
        traits.append("prunes late")
    if number % 5 == 1:
        traits.append("second array")
    if number % 6 == 3:
        traits.append("slip")
    if number % 12 == 7:
        traits.append("runaway")
    return traits


def _real_work(number):
    draw = random.Random(number)
    traits = traits_of(number)
    files = reference("java")
    if "prunes late" in traits:
        [edit] = catalogue_edits(f"stillPossible prunes {draw.choice(['two', 'three'])} cells late")
        files = _with(files, [edit.model_copy(update={"file": "Solution.java"})])
    if "second array" in traits:
        files = _with(files, SECOND_ARRAY)
    if "runaway" in traits:
        files = _with(files, catalogue_edits(RUNAWAYS[number // 12 % len(RUNAWAYS)]))
    files = _with_bugs(files, draw.randint(3, 6), draw)
    if "slip" in traits:
        slip = next(slip for slip in slips_in(files, number) if slip.kind == "mark dropped")
        files[slip.file] = slip.text
    return files


def _with_bugs(files, count, draw):
    untried = dict(COMMON_BUGS)
    while count:
        [name] = draw.choices(list(untried), list(untried.values()))
        del untried[name]
        with suppress(ValueError):  # an earlier bug has taken the line that this one needs
            files = _with(files, catalogue_edits(name))
            count -= 1
    return files


def _with(files, edits):
    for edit in edits:
        files = edited(files, edit, ASSIGNMENT)
    return files


def _hand_in(folder, number, files):
    """Writes the work with names of the team's own, so that no file is the same as another team's."""
    first, second = 300000001 + 2 * number, 300000002 + 2 * number
    new_words = {"300000001": str(first), "300000002": str(second)}
    for word in ("filled", "pressed", "partial", "value"):
        new_words[word] = f"{word}{number}"
    renamed = {name: _with_words(text, new_words) for name, text in files.items()}
    return write(folder / f"a2_{first}_{second}", renamed)


def _with_words(text, new_words):
    for old, new in new_words.items():
        text = re.sub(rf"\b{old}\b", new, text)
    return text


def word_games(folder, count):
    """Submissions of the Python example, no two alike. Every second one has a bug."""
    solution = (WORD_GAMES / "reference/word_games.py").read_text()
    submissions = []
    for number in range(count):
        text = solution
        if number % 2:
            text = text.replace(*random.Random(number).choice(WORD_GAME_BUGS))
        text = _with_words(text, {word: f"{word}{number}" for word in ("letters", "counts", "chosen")})
        submissions.append(write(folder / str(300000001 + number), {"word_games.py": text}))
    return submissions
