"""The solver against brute force that shares no code with it, on every kind of board, and `grader solve` on each."""

import random
from itertools import product

import pytest
from helpers import assert_one_line_error, grader

from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.lightsout.solver.answer import Answer
from grader.lightsout.solver.board_file import read_board
from grader.lightsout.solver.drawing import drawn, in_brackets
from grader.lightsout.solver.puzzle import Puzzle

MOST_BOARDS = 1100
TOUCHES = {
    "plus": lambda x, y, z: abs(x) + abs(y) + abs(z) <= 1,
    "king": lambda x, y, z: True,
    "hex": lambda x, y, z: abs(x) + abs(y) + abs(z) <= 1 or (z == 0 and x == -y),
}


def reach_of(shape, depth, chance):
    """A shape's offsets or, for "offsets", a few drawn at random: lopsided, and perhaps without the cell itself."""
    layers = (-1, 0, 1) if depth > 1 else (0,)
    if shape == "offsets":
        return chance.sample(list(product(range(-2, 3), range(-2, 3), layers)), chance.randint(1, 5))
    return [offset for offset in product((-1, 0, 1), (-1, 0, 1), layers) if TOUCHES[shape](*offset)]


def brute_force(sides, reach, wrap, states, missing):
    """Every position that presses can reach from all off, with all the ways to reach it."""
    places = [(x, y, z) for z in range(sides[2]) for y in range(sides[1]) for x in range(sides[0])]
    effects = []
    for place in places:
        hit = [tuple(a + b for a, b in zip(place, offset, strict=True)) for offset in reach]
        if wrap:
            hit = [tuple(a % side for a, side in zip(each, sides, strict=True)) for each in hit]
        effects.append([light for light, each in enumerate(places) if each in hit and light not in missing])
    ways = {}
    for presses in product(*([0] if cell in missing else range(states) for cell in range(len(places)))):
        lights = [0] * len(places)
        for times, effect in zip(presses, effects, strict=True):
            for light in effect:
                lights[light] = (lights[light] + times) % states
        ways.setdefault(bytes(lights), []).append(bytes(presses))
    return ways


def assert_agrees(puzzle, ways, wanted):
    answer, expected = Answer(puzzle, wanted), ways.get(wanted, [])
    assert answer.count == len(expected), puzzle
    assert sorted(answer.boards()) == expected, puzzle
    if expected:
        assert answer.fewest() in expected and sum(answer.fewest()) == min(map(sum, expected))
        assert bytes(times % puzzle.states for times in puzzle.toggles(expected[0])) == wanted
        return
    proof = answer.proof()
    sums = [sum(a * b for a, b in zip(proof, lights, strict=True)) % puzzle.states for lights in (wanted, *ways)]
    assert sums[0] and not any(sums[1:])


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("states", [2, 3, 5])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("shape", ["plus", "king", "hex", "offsets"])
def test_every_small_board_agrees_with_brute_force(shape, wrap, states, gaps):
    chance = random.Random(f"{shape} {wrap} {states} {gaps}")
    for sides in product(range(1, 11), repeat=3):
        cells = sides[0] * sides[1] * sides[2]
        missing = frozenset(chance.sample(range(cells), cells // 3) if gaps else ())
        if states ** (cells - len(missing)) > MOST_BOARDS:
            continue
        reach = reach_of(shape, sides[2], chance)
        rule = Rule(neighbours=reach if shape == "offsets" else shape, wrap=wrap)
        puzzle = Puzzle(Size(*sides[:2]), rule, sides[2], states, missing)
        ways = brute_force(sides, reach, wrap, states, missing)
        present = [cell not in missing for cell in range(cells)]
        at_random = bytes(chance.randrange(states) * each for each in present)
        for wanted in (bytes(present), at_random, chance.choice(list(ways))):
            assert_agrees(puzzle, ways, wanted)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(Size(50, 50), Rule(wrap=True)),
        Puzzle(Size(64, 40), Rule(neighbours="hex"), states=127),
        Puzzle(Size(14, 14), Rule(), 13, 3),
        Puzzle(Size(50, 50), Rule(neighbours="king"), missing=frozenset(range(0, 2500, 7))),
    ],
    ids=["torus", "hex", "cube", "gaps"],
)
def test_a_scrambled_board_of_2500_cells_is_solved_and_reads_back_as_drawn(tmp_path, puzzle):
    def lit_by(presses):
        return bytes(times % puzzle.states for times in puzzle.toggles(presses))

    chance = random.Random(1)
    wanted = lit_by(bytes(chance.randrange(puzzle.states) for _ in range(puzzle.cells)))
    presses = next(Answer(puzzle, wanted).boards())
    assert lit_by(presses) == wanted
    for text in (drawn(puzzle, presses), in_brackets(puzzle, presses)):
        (tmp_path / "board").write_text(text)
        assert read_board(tmp_path / "board", puzzle) == [
            None if cell in puzzle.missing else times for cell, times in enumerate(presses)
        ]


def test_a_solution_that_is_drawn_can_be_explained_under_the_same_options(tmp_path):
    (tmp_path / "ring").write_text("####\n#..#\n####\n")
    for options in ("4x3x2 --states 3 --neighbours hex --wrap", f"4 3 --shape {tmp_path / 'ring'} --neighbours king"):
        solved = grader("solve", *options.split(), "--fewest")
        assert solved.returncode == 0 and "the fewest possible" in solved.stdout
        explained = grader("solve", *options.split(), "--explain", "-", input=solved.stdout)
        assert explained.returncode == 0 and "It works" in explained.stdout, explained.stderr


def test_all_count_and_from_on_other_boards():
    assert grader("solve", "5x5", "--wrap", "--count").stdout == "256\n"
    assert grader("solve", 1, 1, "--depth", 3, "--all").stdout.startswith(
        "****\n[[[false]],\n\n[[true]],\n\n[[false]]]\n"
    )
    assert grader("solve", 3, 1, "--from", "-", input="# - .").stdout.startswith(". - #\nPress each #: 1 press.")
    stuck = grader("solve", 2, 1, "--states", 3, "--from", "-", "--to", "off", input="1 2")
    assert stuck.returncode == 1 and "modulo 3" in stuck.stdout


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        ("65 64 --wrap", "4,096 cells"),
        ("3 3 --depth 1000000000", "4,096 cells"),
        ("3 3 --states 4", "prime"),
        ("3 3 --neighbours hexx", "Did you mean 'hex'"),
        ("3x3x2 --depth 3", "depth of 2"),
        ("8 8 --neighbours king --states 7 --fewest", "too many"),
        ("3", "WIDTH"),
    ],
)
def test_solve_refuses_what_it_cannot_do(arguments, word):
    assert_one_line_error(grader("solve", *arguments.split()), word)
