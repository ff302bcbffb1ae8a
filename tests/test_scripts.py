"""How a script's lines are read, and how values and output are compared with what it expects."""

import pytest
from helpers import write
from plain import PlainExercise

from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.model.printed import READ, is_the_output, without_prompts

IN_JAVA = """
format: 1
kind: plain
title: Things
classes:
  Things:
    methods:
      group: {static: true, takes: ["List<String> words"], returns: "Map<Character, Set<String>>"}
      flip: {static: true, takes: ["int[][] grid"], returns: void}
      first: {static: true, generic: <T>, takes: ["List<T> items"], returns: T}
      half: {static: true, takes: [long number], returns: double}
      greet: {static: true, takes: [String name], returns: void}
      main: {static: true, takes: ["String[] args"], returns: void}
topics:
  all: {about: group}
"""
THINGS = """
import java.util.*;

public class Things {
    public static Map<Character, Set<String>> group(List<String> words) {
        Map<Character, Set<String>> groups = new HashMap<>();
        for (String word : words) groups.computeIfAbsent(word.charAt(0), key -> new HashSet<>()).add(word);
        return groups;
    }
    public static void flip(int[][] grid) { Collections.reverse(Arrays.asList(grid)); }
    public static <T> T first(List<T> items) { return items.isEmpty() ? null : items.get(0); }
    public static double half(long number) { return number / 2.0; }
    public static void greet(String name) { System.out.println("Hello, " + name.trim() + "!"); }
    public static void main(String[] args) {
        System.out.print("Number: ");
        System.out.println("Sum: " + (Integer.parseInt(args[0]) + new Scanner(System.in).nextInt()));
    }
}
"""
RIGHT_LINES = """\
group(["ant", "bee", "ape"]) -> {"b": {"bee"}, "a": {"ape", "ant"}}
group([""]) throws IndexOutOfBoundsException
int[][] grid = [[1, 2], [3, 4]]
flip(grid)
grid -> [[3, 4], [1, 2]]
first([7, 8]) -> 7
first([]) -> null
half(10000000001) -> 5000000000.5
greet("Ada") prints "hello ada"
greet("Ada") prints exactly "Hello, Ada!"
main("2") typing "3\\n" prints "Sum: 5"
"""


def things(folder, script):
    lines = "".join(f"      {line}\n" for line in script.splitlines())
    case = f"  - id: all\n    title: All\n    topic: all\n    share: 1\n    script: |\n{lines}"
    files = {
        "cases/assignment.yaml": IN_JAVA,
        "cases/rubric.yaml": "format: 1\nlanguages: [java]\ntotal: 100\ntopics: {all: 100}\n",
        "cases/all.yaml": f"format: 1\ncases:\n{case}",
        "reference/Things.java": THINGS,
    }
    return PlainExercise(write(folder, files))


def test_each_form_of_line_passes_on_right_work(tmp_path):
    exercise = things(tmp_path, RIGHT_LINES)
    assert exercise.costs(exercise.solution) == {}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('group(["ant", "ape"]) -> {"a": {"ant"}}', "group"),
        ('group([""]) throws IllegalArgumentException', "group"),
        ("int[][] grid = [[1], [2]]\nflip(grid)\ngrid -> [[1], [2]]", "flip"),
        ('greet("Ada") prints exactly "hello ada"', "greet"),
        ('main("2") typing "3\\n" prints "Sum: 6"', "main"),
    ],
)
def test_each_form_of_line_can_fail(tmp_path, script, cause):
    exercise = things(tmp_path, script)
    assert exercise.costs(exercise.solution) == {cause: 100}


@pytest.mark.quick
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("grop([]) -> {}", "no method 'grop'"),
        ("half(1, 2) -> 1", "takes (long)"),
        ('half("1") -> 1', "not of the type long"),
        ("flip(grid)", "not of the type int[][]"),
        ('greet("Ada") -> 1', "returns nothing"),
        ('greet("Ada") prints Ada', "Put text in quotes"),
        ("half(__import__('os')) -> 1", "as a value"),
    ],
)
def test_a_mistake_in_a_script_is_named_with_its_line(tmp_path, line, words):
    with pytest.raises(UserError) as error:
        load_exercise(things(tmp_path, f"half(2) -> 1\n{line}").cases)
    assert "all.yaml:9" in str(error.value) and words in str(error.value)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("expected", "printed", "is_right"),
    [
        ("Total: 2.5", "  total 2.50\n\n", True),
        ("Total: 2.5", "Total: -2.5", False),
        ("Total: 2", "Total: 2.4", False),
        ("Total: 2", "Total: 2\nTotal: 2", False),
        ("Total: 2", f"A number, please? {READ}Total: 2", True),
        ("Total: 2", f"1. Add\n2. Stop\n> {READ}Total: 2", True),
        ("Got 1\nGot 2", f"{READ}Got 1\nGot 9\nNext: {READ}Got 2", False),
        ("Got 1\nGot 2", f"{READ}Got 1\n{READ}Got 2", True),
        ("a\nb", "b\na", False),
        ("Total: 2", "", False),
    ],
)
def test_output_is_compared_leniently(expected, printed, is_right):
    assert is_the_output(expected, printed, exactly=False) == is_right


@pytest.mark.quick
def test_a_solutions_prompts_are_not_asked_of_others():
    assert without_prompts(f"Enter a number\n{READ}Too high\nAgain: {READ}Right\n") == "Too high\nRight"
