"""grader new makes a fair exercise from a solution alone, and grader verify proves it."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest
from helpers import assert_one_line_error, grader, write
from plain import EXAMPLES, PlainExercise, made, new

LISTS = """
def evens(numbers: list[int]) -> list[int]:
    "Returns a new list."
    return [number for number in numbers if number % 2 == 0]

def distinct(numbers: list[int]) -> list[int]:
    return list(set(numbers))

def smallest_two(numbers: list[int]) -> list[int]:
    numbers.sort()
    return numbers[:2]

def double_each(numbers: list[int]) -> None:
    for index in range(len(numbers)):
        numbers[index] *= 2

def mean(numbers: list[int]) -> float:
    if not numbers:
        raise ValueError("there are no numbers")
    return _total(numbers) / len(numbers)

def _total(numbers):
    return sum(numbers)
"""
SEARCH = """
def search(x, seq):
    for index in range(len(seq)):
        if x <= seq[index]:
            return index
    return len(seq)
"""
COUNTS_THE_SMALLER = "def search(x, seq):\n    return len([each for each in seq if each < x])\n"
LIBRARY = """
class Book:
    def __init__(self, title: str):
        self._title = title
        self._is_out = False

    def title(self) -> str:
        return self._title

    def is_out(self) -> bool:
        return self._is_out

    def take_out(self) -> None:
        self._is_out = True


class Library:
    def __init__(self):
        self._books = []

    def add(self, title: str) -> None:
        self._books.append(Book(title))

    def lend(self, title: str) -> bool:
        for book in self._books:
            if book.title() == title and not book.is_out():
                book.take_out()
                return True
        return False

    def on_the_shelf(self) -> list[str]:
        return [book.title() for book in self._books if not book.is_out()]

    def copy(self) -> "Library":
        other = Library()
        for book in self._books:
            other._books.append(Book(book.title()))
            other._books[-1]._is_out = book.is_out()
        return other
"""
ACCOUNTS = {
    "Account.java": """public class Account implements Comparable<Account> {
    private static int opened;
    private int id;
    private int balance;
    public Account(int first) {
        if (first < 0) throw new IllegalArgumentException();
        opened++;
        id = opened;
        balance = first;
    }
    public static int count() { return opened; }
    public int getId() { return id; }
    public int getBalance() { return balance; }
    public void deposit(int amount) { balance += amount; }
    public void withdraw(int amount) {
        if (amount > balance) throw new IllegalStateException();
        balance -= amount;
    }
    public void pay(Account other, int amount) { withdraw(amount); other.deposit(amount); }
    public int compareTo(Account other) { return balance - other.balance; }
}""",
    "Savings.java": """public class Savings extends Account {
    public Savings(int first) { super(first); }
    public void addInterest() { deposit(getBalance() / 2); }
}""",
}


def every_file(folder):
    return {path.relative_to(folder): path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["score-list", "word-games"])
def test_an_example_is_what_its_solution_gives_today(tmp_path, name):
    shutil.copytree(EXAMPLES / name, tmp_path / name)
    assert grader("new", tmp_path / name).returncode == 0
    assert every_file(tmp_path / name) == every_file(EXAMPLES / name), f"Run: grader new examples/{name}"


@pytest.mark.parametrize("name", ["score-list", "word-games"])
def test_an_example_is_proved(name):
    run = grader("verify", "--cases", EXAMPLES / name / "cases")
    assert run.returncode == 0, run.stdout
    assert re.search(r"ok +100  the solution\nok +0  the starter\n", run.stdout)
    caught, every = map(int, re.search(r"(\d+)  of (\d+) mutants", run.stdout).groups())
    assert every > 30 and run.stdout.count("Survives") == every - caught <= 5


def test_weak_cases_fail_the_proof_and_each_survivor_has_its_line(tmp_path):
    exercise = made(tmp_path, {"lab.py": "def is_big(n: int) -> bool:\n    return n > 10 and n % 2 == 0\n"})
    weak = "format: 1\ncases:\n  - {id: one, title: One, topic: is-big, share: 1, script: [is_big(3) -> False]}\n"
    write(exercise.cases, {"is-big.yaml": weak})
    run = grader("verify", "--cases", exercise.cases)
    assert run.returncode == 1
    assert "Survives: lab.py:2: `return n > 10 and n % 2 == 0` becomes `return n >= 10 and n % 2 == 0`" in run.stdout


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    return made(tmp_path_factory.mktemp("lists"), {"lists.py": LISTS})


@pytest.mark.parametrize(
    "swap",
    [
        ("there are no numbers", "Empty!"),
        ("_total", "add_up"),
        ("    return _total(numbers) /", "    numbers.sort()\n    return _total(numbers) /"),
        ("list(set(numbers))", "sorted(set(numbers), reverse=True)"),
        ("    numbers.sort()\n    return numbers[:2]", "    return sorted(numbers)[:2]"),
        ("_total(numbers) / len(numbers)", "sum(number / len(numbers) for number in numbers)"),
        ("    return list(set(", "    print('debug', numbers)\n    return list(set("),
        ("def _total", "print(evens([1, 2]))\n\ndef _total"),
    ],
)
def test_nothing_is_asked_that_a_right_answer_may_do_otherwise(lists, swap):
    assert lists.costs(lists.changed(swap)) == {}


@pytest.mark.parametrize(
    ("swap", "cause"),
    [
        (("    return [number for", "    numbers.append(1)\n    return [number for"), "evens"),
        (("    for index in", "    numbers = numbers[:]\n    for index in"), "double_each"),
        (("ValueError", "ZeroDivisionError"), "mean"),
        (("/ len(numbers)", "// len(numbers)"), "mean"),
        (("return list(set(numbers))", "print(list(set(numbers)))"), "distinct"),
    ],
)  # fmt: skip
def test_one_bug_costs_only_its_own_function(lists, swap, cause):
    assert list(lists.costs(lists.changed(swap))) == [cause]


def test_the_cases_are_out_of_100_with_the_smallest_first_and_none_twice(lists):
    assert "total: 100" in (lists.cases / "rubric.yaml").read_text()
    calls = re.findall(r"evens\((\[.*?\])\) ->", (lists.cases / "evens.yaml").read_text())
    assert calls[0] == "[]" and len(calls) == len(set(calls)) > 100
    lengths = [call.count(",") for call in calls]
    assert lengths == sorted(lengths)
    runs = re.findall(r"main\(\).*", (EXAMPLES / "word-games/cases/main.yaml").read_text())
    assert len(runs) == len(set(runs)) > 20


def test_a_copy_that_shares_the_objects_inside_it_loses_marks(tmp_path):
    exercise = made(tmp_path, {"library.py": LIBRARY})
    start = LIBRARY.index("        for book in self._books:\n            other")
    shallow = exercise.changed((LIBRARY[start:], "        other._books = list(self._books)\n        return other\n"))
    assert list(exercise.costs(shallow)) == ["copy"]


@pytest.fixture(scope="module")
def accounts(tmp_path_factory):
    return made(tmp_path_factory.mktemp("accounts"), ACCOUNTS)


def test_a_subclass_is_asked_only_for_what_it_adds(accounts):
    starter = (accounts.folder / "starter/Savings.java").read_text()
    assert re.findall(r"public \w+ (\w+)\(", starter) == ["addInterest"] and "super(first);" in starter
    assert "savings1.getBalance() ->" in (accounts.cases / "add-interest.yaml").read_text()


@pytest.mark.parametrize(
    ("swap", "cause"),
    [
        (("deposit(getBalance() / 2);", ""), "addInterest"),
        (("balance += amount", "balance = amount"), "deposit"),
        (("withdraw(amount); other.deposit(amount);", "other.deposit(amount); withdraw(amount);"), "pay"),
        (("private int id", "private static int id"), "Account.constructor"),
        (("if (first < 0) throw", "if (first < 0 && ++opened > 0) throw"), "Account.constructor"),
        (("        opened++;\n", ""), "Account.constructor"),
        ((" implements Comparable<Account>", ""), "interfaces"),
    ],
)
def test_a_bug_in_a_class_or_its_subclass_is_charged_once(accounts, swap, cause):
    assert [each.split("|")[0] for each in accounts.costs(accounts.changed(swap))] == [cause]


def test_a_refused_object_that_is_counted_is_not_charged_to_the_subclass_too(accounts):
    counts_first = ("        if (first < 0) throw", "        if (++opened < 0 || first < 0) throw")
    costs = accounts.costs(accounts.changed(("        opened++;\n", ""), counts_first))
    assert list(costs) == ["Account.constructor|count"]


def test_an_interface_may_come_through_a_base_class_and_another_interface(accounts):
    files = accounts.changed(("implements Comparable<Account>", "extends Base"))
    files["Base.java"] = "abstract class Base implements Ranked<Account> { }"
    files["Ranked.java"] = "interface Ranked<T> extends Comparable<T> { }"
    assert accounts.costs(files) == {}


def test_a_python_subclass_is_asked_only_for_what_it_adds(tmp_path):
    more = "\nclass Novel(Book):\n    def lend_twice(self) -> None:\n        self.take_out()\n"
    exercise = made(tmp_path, {"books.py": LIBRARY[: LIBRARY.index("class Library")] + more})
    assert (exercise.folder / "starter/books.py").read_text().count("def is_out") == 1
    [cause] = exercise.costs(exercise.changed(("        self.take_out()", "        print(end='')")))
    assert "lend_twice" in cause


def test_a_python_starter_defines_or_imports_each_base_class_first(tmp_path):
    animals = """
class Animal:
    def sound(self) -> str:
        "A Dog and a Fox each have their own."
        return "..."
    def legsHelper(self) -> int:
        return 4

class Dog(Animal):
    def sound(self) -> str:
        return "woof"
"""
    fox = "from animal import Animal\nclass Fox(Animal):\n    def sound(self) -> str:\n        return 'yip'\n"
    starter = made(tmp_path, {"animal.py": animals, "fox.py": fox}).folder / "starter"
    code = "import animal, fox; assert issubclass(fox.Fox, animal.Animal) and issubclass(animal.Dog, animal.Animal)"
    subprocess.run([sys.executable, "-B", "-c", code], cwd=starter, check=True)
    assert "legsHelper" not in (starter / "animal.py").read_text()


def test_a_java_starter_compiles_whatever_its_classes_extend_and_implement(tmp_path):
    solution = {
        "Base.java": "public class Base { public static int one() { return 1; } }",
        "Named.java": "public class Named { protected String name; public Named(String name) { this.name = name; } }",
        "Pet.java": "public class Pet extends Named { public Pet(String name) { super(name); }"
        " public String getName() { return name; } }",
        "Ticks.java": "import java.util.Iterator; public class Ticks extends Base implements Iterator<Integer> {"
        " private int count; public boolean hasNext() { return count < 2; }"
        " public Integer next() { return count++; } }",
    }
    exercise = made(tmp_path, solution)
    subprocess.run(["javac", "-d", tmp_path / "classes", *(exercise.folder / "starter").iterdir()], check=True)


def test_a_class_with_only_fields_is_declared_if_a_method_takes_it(tmp_path):
    solution = {
        "Point.java": "public class Point { public int x; public Point(int x) { this.x = x; } }",
        "Ruler.java": "public class Ruler { public static int gap(Point a, Point b) { return Math.abs(a.x - b.x); } }",
    }
    exercise = made(tmp_path, solution)
    assert (exercise.folder / "starter/Point.java").exists()
    assert list(exercise.costs(exercise.changed(("Math.abs", "")))) == ["gap"]


def test_a_python_starter_names_no_constant_of_the_solution(tmp_path):
    box = "from dataclasses import dataclass\nLIMIT = 3\n@dataclass\nclass Box:\n    size: int = LIMIT\n"
    starter = made(tmp_path, {"box.py": box}).folder / "starter"
    subprocess.run([sys.executable, starter / "box.py"], check=True)


def test_a_function_named_compare_need_not_give_a_number(tmp_path):
    exercise = made(tmp_path, {"lab.py": "def compare(a: int, b: int):\n    return 'less' if a < b else a > b\n"})
    assert list(exercise.costs(exercise.changed(("'less'", "'fewer'")))) == ["compare"]


def test_a_method_that_takes_a_hash_map_has_cases_and_their_order_is_free(tmp_path):
    words = """import java.util.*;
    public class Words {
        public static List<String> keys(HashMap<String, Integer> counts) {
            HashSet<String> keys = new HashSet<>(counts.keySet());
            return new ArrayList<>((HashSet<String>) keys.clone());
        }
    }"""
    exercise = made(tmp_path, {"Words.java": words})
    assert exercise.costs(exercise.changed(("new HashSet<>(", "new LinkedHashSet<>("))) == {}
    assert list(exercise.costs(exercise.changed(("counts.keySet()", "")))) == ["keys"]


def test_each_overload_has_its_own_comment_and_key(tmp_path):
    tally = """public class Tally {
        private int count;
        public Tally(int count) { this.count = count; }
        public Tally(Tally other) { count = other.count; }
        public Tally copy() { return new Tally(this); }
        public int getCount() { return count; }
        /** Does not change the values. */
        public static int sum(int[] values) { return java.util.Arrays.stream(values).sum(); }
        public static int sum(int a, int b) { return a + b; }
    }"""
    exercise = made(tmp_path, {"Tally.java": tally})
    assert list(exercise.costs(exercise.changed(("new Tally(this)", "new Tally(0)")))) == ["copy_2"]
    sorts_them = exercise.changed(("return java.util", "java.util.Arrays.sort(values); return java.util"))
    assert list(exercise.costs(sorts_them)) == ["sum"]


def test_examples_say_which_inputs_are_legal(tmp_path):
    run = new(tmp_path, {"lab.py": SEARCH}, "--example", "search(3, (1, 5, 5, 10))", "--example", "search(-2, [-3, 0])")
    assert "In search, seq always is sorted" in run.stdout
    exercise = PlainExercise(tmp_path / "exercise")
    assert "search(3, (1, 5, 5, 10)) -> 1" in exercise.scripts()
    assert exercise.costs({"lab.py": COUNTS_THE_SMALLER}) == {}
    assert list(exercise.costs(exercise.changed(("<=", "<")))) == ["search"]


@pytest.mark.parametrize(
    ("solution", "right", "wrong"),
    [
        (SEARCH, COUNTS_THE_SMALLER, SEARCH.replace("<=", "<")),
        (
            "def sort_age(people):\n    return sorted(people, key=lambda each: each[1])[::-1]",
            "def sort_age(people):\n    return sorted(people, key=lambda each: -each[1])",
            "def sort_age(people):\n    return sorted(people)[::-1]",
        ),
        (
            "def merge(first, second):\n    both = dict(first)\n    both.update(second.items())\n    return both",
            "def merge(first, second):\n    return first | second",
            "def merge(first, second):\n    return second | first",
        ),
        (
            'def age(ages: dict[str, int], name: str) -> int:\n    "Raises KeyError."\n    return ages[name]',
            "def age(ages, name):\n    return ages[name]",
            "def age(ages, name):\n    return ages.get(name)",
        ),
        (
            "def trio(a=None, b=None, c=None):\n    return [a, b, c]",
            "def trio(a=None, b=None, c=None):\n    return [a] + [b, c]",
            "def trio(a=None, b=None, c=0):\n    return [a, b, c]",
        ),
        (
            "def copy_grid(grid: list[list[int]]) -> list[list[int]]:\n    return [row[:] for row in grid]",
            "import copy\ndef copy_grid(grid):\n    return copy.deepcopy(grid)",
            "def copy_grid(grid):\n    return grid[:]",
        ),
    ],
    ids=[
        "a search takes sorted lists",
        "no ties",
        "a type by its use",
        "a documented exception",
        "defaults",
        "a deep copy",
    ],
)
def test_what_the_solution_shows_of_its_inputs_is_kept_to(tmp_path, solution, right, wrong):
    exercise = made(tmp_path, {"lab.py": solution})
    assert exercise.costs({"lab.py": right}) == {}
    assert exercise.costs({"lab.py": wrong})


def test_a_number_is_typed_on_a_line_of_its_own(tmp_path):
    program = """import java.util.*;
    public class Lab { public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String text = in.nextLine();
        int count = in.nextInt();
        System.out.println((text + "!").substring(1) + " " + count);
    } }"""
    exercise = made(tmp_path, {"Lab.java": program})
    assert exercise.costs(exercise.changed(("in.nextInt()", "Integer.parseInt(in.nextLine())"))) == {}
    assert list(exercise.costs(exercise.changed(("in.nextLine()", "in.next()")))) == ["main"]


def test_tuples_are_asked_for_only_if_an_example_has_one(tmp_path):
    needs_a_list = {"lab.py": "def search(x, seq):\n    return sorted(seq + [x]).index(x)\n"}
    misses_the_empty_tuple = {"lab.py": COUNTS_THE_SMALLER.replace("return", "assert seq == [] or seq\n    return")}
    a_list = ["--example", "search(3, [1, 5, 5, 10])"]
    lists = made(tmp_path / "lists", {"lab.py": SEARCH}, *a_list)
    assert lists.costs(needs_a_list) == {}
    both = made(tmp_path / "both", {"lab.py": SEARCH}, *a_list, "--example", "search(1, (1, 2, 4))")
    assert list(both.costs(needs_a_list)) == list(both.costs(misses_the_empty_tuple)) == ["search"]
    assert both.costs({"lab.py": COUNTS_THE_SMALLER}) == {}


def test_a_few_lines_can_draw_the_inputs(tmp_path):
    exercise = made(tmp_path, {"lab.py": SEARCH})
    lines = "draw:\n  search: |\n    x = randint(500, 509)\n    seq = sorted(choices(range(500, 510), k=size))\n"
    write(exercise.folder, {"inputs.yaml": f"format: 1\n{lines}"})
    assert grader("new", exercise.folder).returncode == 0
    assert set(re.findall(r"search\((\d+)", exercise.scripts())) == {str(x) for x in range(500, 510)}
    assert exercise.costs({"lab.py": COUNTS_THE_SMALLER}) == {}


def test_recording_again_keeps_the_staffs_edits(tmp_path):
    exercise = made(tmp_path, {"lists.py": LISTS})
    evens = exercise.cases / "evens.yaml"
    own_case = "  # Mine.\n  - {id: big, title: Big, topic: evens, share: 1, script: ['evens([1000]) -> [1000]']}\n"
    evens.write_text(evens.read_text().replace("evens, on small inputs", "A title of my own") + own_case)
    starter = exercise.folder / "starter/lists.py"
    starter.write_text("# Good luck.\n" + starter.read_text())
    (exercise.cases / "mean.yaml").write_text((exercise.cases / "mean.yaml").read_text() + "    hint: Divide.\n")

    later = LISTS.replace("[:2]", "[:3]") + "\ndef triple(n: int) -> int:\n    return 3 * n\n"
    exercise = made(tmp_path, {"lists.py": later})
    for edit in ("A title of my own", "# Mine.", "evens([1000]) -> [1000]", "hint: Divide."):
        assert edit in exercise.scripts()
    assert starter.read_text().startswith("# Good luck.")
    assert exercise.costs({"lists.py": later}) == {}
    assert set(exercise.costs({"lists.py": LISTS})) >= {"smallest_two", "triple"}


def test_leaving_a_method_out_renames_no_topic(tmp_path):
    one = "class Lamp:\n    def size(self) -> int:\n        return 1\n"
    exercise = made(tmp_path, {"lab.py": one + one.replace("Lamp", "Desk")})
    path = exercise.cases / "lamp-size.yaml"
    path.write_text(path.read_text() + "    hint: Count it.\n")
    assert grader("new", exercise.folder, "--leave-out", "Desk").returncode == 0
    assert "hint: Count it." in path.read_text()


def test_an_edit_that_the_solution_now_fails_is_kept_and_named(tmp_path):
    exercise = made(tmp_path, {"lab.py": "def twice(n: int) -> int:\n    return 2 * n\n"})
    path = exercise.cases / "twice.yaml"
    path.write_text(path.read_text().replace("twice(1) -> 2", "twice(1000) -> 2000"))
    run = new(tmp_path, {"lab.py": "def twice(n: int) -> int:\n    return 2 * n + 1\n"})
    assert run.returncode == 1 and "The solution fails twice-1" in run.stdout
    assert "twice(1000) -> 2000" in path.read_text()


def test_a_given_file_is_supplied_and_a_method_can_be_left_out(tmp_path):
    solution = {
        "Point.java": "public class Point { public final int x; public Point(int x) { this.x = x; }"
        " public int getX() { return x; } }",
        "Ruler.java": "public class Ruler {"
        " public static int gap(Point a, Point b) { return Math.abs(a.getX() - b.getX()); }"
        " public static int gap(int a, int b) { return Math.abs(a - b); }"
        " public static long now() { return System.nanoTime(); } }",
    }
    exercise = made(tmp_path, solution, "--given", "Point.java", "--leave-out", "now")
    assert (exercise.folder / "starter/Point.java").read_text().strip() == solution["Point.java"]
    assert "now" not in exercise.scripts()
    assert exercise.costs({"Ruler.java": solution["Ruler.java"]}) == {}
    assert list(exercise.costs(exercise.changed(("Math.abs(a - b)", "a - b")))) == ["gap_2"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def halve(n: int) -> int:\n    while n != 1:\n        n //= 2\n    return n", "to an end on: halve(0)"),
        ("import random\ndef roll(n: int) -> float:\n    return random.random()", "answers differently twice"),
        ("def broken(:\n", "does not compile. lab.py:1"),
        ("def _hidden():\n    return 1", "no public method or function"),
        ("def fine(n: int):\n    return n\n1 / 0", "throws ZeroDivisionError"),
    ],
)  # fmt: skip
def test_a_solution_that_cannot_be_recorded_gets_a_clear_error(tmp_path, code, words):
    assert_one_line_error(new(tmp_path, {"lab.py": code}), words)
    assert not (tmp_path / "exercise/cases").exists()


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ("examples: |\n  serch(1, [2])", "inputs.yaml:3"),
        ("draw:\n  search: x = 1 / 0", "ZeroDivisionError"),
        ("given: [lib.py]", "no file 'lib.py'"),
        ("leave_out: [find]", "offers no 'find'"),
    ],
)
def test_a_mistake_in_the_inputs_is_named(tmp_path, inputs, words):
    write(tmp_path, {"exercise/inputs.yaml": f"format: 1\n{inputs}\n"})
    assert_one_line_error(new(tmp_path, {"lab.py": SEARCH}), words)


def test_cases_that_somebody_else_wrote_are_never_replaced(tmp_path):
    write(tmp_path, {"exercise/cases/mine.yaml": "format: 1\n"})
    assert_one_line_error(new(tmp_path, {"lab.py": SEARCH}), "did not write")
    assert every_file(tmp_path / "exercise").keys() == {(tmp_path / "cases/mine.yaml").relative_to(tmp_path)}


def test_the_command_that_it_ends_with_can_be_pasted_whatever_the_folder_is_called(tmp_path):
    run = new(tmp_path / "Ada's lab (3)", {"search.py": SEARCH})
    command = shlex.split(run.stdout.rpartition("with: ")[2])
    assert command == ["grader", "verify", "--cases", str(tmp_path / "Ada's lab (3)/exercise/cases")]


def test_a_java_method_may_have_a_keyword_of_pythons_for_its_name(tmp_path):
    worker = """public class Worker {
        private int pay;
        public void raise(int by) { pay += by; }
        public int getPay() { return pay; }
        public static int not(int[] in) { return -in.length; }
    }"""
    exercise = made(tmp_path, {"Worker.java": worker})
    assert exercise.costs(exercise.solution) == {}
    assert list(exercise.costs(exercise.changed(("-in.length", "in.length")))) == ["not"]
    [cause] = exercise.costs(exercise.changed(("pay += by", "pay = by")))
    assert "raise" in cause
