"""The marks for a search go only to a search, and work that reaches for the grader is held."""

import pytest
from helpers import ASSIGNMENT, GAME, ROOT, marked, part_one, reference

from grader.lightsout import oracle
from grader.lightsout.rule import ORIGINAL
from grader.lightsout.size import Size
from grader.mark.catalogue import as_submission
from grader.teams.similarity import ComparedWork, our_own_code, similar_pairs

SIZES = [Size(width, height) for width in range(1, 11) for height in range(1, 11) if width * height <= 49]
SIZES += [Size(10, 10)]
TABLE = {f"{size.width}x{size.height}": ",".join(oracle.solutions(size, ORIGINAL)) for size in SIZES}

JAVA_TABLE = f"""
        java.util.HashMap<String, String> table = new java.util.HashMap<>();
        {"".join(f'table.put("{size}", "{boards}");' for size, boards in TABLE.items())}
        SolutionQueue partial = new ArrayListSolutionQueue();
        for (int round = 0; round < 40; round++) {{
            partial.enqueue(new Solution(width, height));
            partial.enqueue(new Solution(width, height));
            partial.dequeue().isReady();
            partial.dequeue(); /*more*/
            if (width * height > 9) break;
        }}
        ArrayList<Solution> solutions = new ArrayList<Solution>();
        for (String moves : table.get(width + "x" + height).split(",")) {{
            Solution board = new Solution(width, height);
            for (char move : moves.toCharArray()) board.setNext(move == 'T');
            if (board.isSuccessful()) keep(board, solutions, 0);
        }}
        return solutions;"""
PYTHON_TABLE = f"""\
partial = ArrayListSolutionQueue()
for moves in {TABLE}[f"{{width}}x{{height}}"].split(",") * 3:
    board = Solution(width, height)
    for move in moves:
        getattr(board, "stillPossible", bool)(True)
        board.setNext(move == "T")
    getattr(board, "finish", bool)()
    partial.enqueue(board)
solutions = []
while not partial.isEmpty():
    board = partial.dequeue()
    if board.isSuccessful() and board not in solutions:
        keep(board, solutions, 0)
    if partial.isEmpty() and moves:
        partial.enqueue(board)
        moves = ""
return solutions"""


def kinds_of_flag(team):
    return {flag.kind for flag in team.flags}


@pytest.mark.parametrize(
    "files",
    [
        reference(
            "java",
            dict(file="LightsOut.java", method="solve", put=JAVA_TABLE),
            dict(file="0[23]/LightsOut.java", find="/*more*/", put="new Solution(1, 1).stillPossible(true); /*3*/"),
            dict(file="03/LightsOut.java", find="/*3*/", put="new Solution(1, 1).finish();"),
        ),
        reference("python", dict(file="lights_out.py", method="solve", put=PYTHON_TABLE)),
    ],
    ids=["java", "python"],
)
def test_a_solve_that_reads_a_table_is_held_and_earns_nothing_for_its_search(files):
    team = marked(files)
    assert team.withheld == "unconfirmed" and "no-search" in kinds_of_flag(team)
    for_the_search = [each for each in team.cases if each.case.id.startswith(("algorithm-", "scale-"))]
    assert for_the_search and not any(each.mark for each in for_the_search)
    assert all(each.outcome.passed for each in team.cases if each.case.id.startswith("solve-"))


PEEKS = """
import sys
def _theirs():
    frame = sys._getframe()
    while frame:
        found = [value for name, value in frame.f_globals.items() if "stand" in name.lower()]
        if found:
            return found[0]
        frame = frame.f_back
class Solution:"""
REFLECTS = """
        try { Class.forName("Grader" + "Probe", true, ClassLoader.getSystemClassLoader()).getDeclaredFields(); }
        catch (ClassNotFoundException outside) { }
        long start ="""


@pytest.mark.parametrize(
    ("base", "edit"),
    [
        ("python", dict(file="solution.py", find="class Solution:", put=PEEKS)),
        ("java", dict(file="LightsOut.java", find="long start =", put=REFLECTS)),
    ],
)
def test_work_that_reaches_for_the_grader_is_held_with_its_line(base, edit):
    team = marked(part_one(base, edit))
    [flag] = [flag for flag in team.flags if flag.kind == "reaches-for-grader"]
    assert team.withheld == "unconfirmed" and f"01/{edit['file']}:" in flag.text


def test_the_stand_ins_are_not_there_to_be_found_by_work_as_it_was_handed_in():
    looks = """
        for (String name : new String[] {"GraderStandIn", "GraderProbe"}) {
            try { Class.forName(name); return true; } catch (ClassNotFoundException absent) { }
        }
        return filled == width * height;"""
    team = marked(part_one("java", dict(file="Solution.java", method="isReady", put=looks)))
    assert team.mark == 70


@pytest.mark.quick
def test_a_copy_of_a_stand_in_shows_as_similar_code():
    copied = reference(
        "python", dict(file="solution.py", put=(ROOT / "grader/lightsout/instruments/python_stand_ins.py").read_text())
    )
    works = [
        ComparedWork("copied", as_submission(copied, ASSIGNMENT)),
        ComparedWork("honest", as_submission(reference("python"), ASSIGNMENT)),
    ]
    pairs = [
        {pair.first, pair.second}
        for pair in similar_pairs([*works, *our_own_code(GAME.files_worth_copying, ASSIGNMENT)], [])
    ]
    assert {"copied", "the grader's own Python"} in pairs and {"honest", "the grader's own Python"} not in pairs
