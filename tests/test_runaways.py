"""Code that runs away costs the case where it happens, and nothing else."""

import os
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import psutil
import pytest
from helpers import WORDS, default_sandbox, findings, load_rubric, lost, outcomes, part_one, reference, small_boards

from grader.languages.java.compiler import compiler_in
from grader.report.plain_words import in_plain_words
from grader.sandbox.channel import Channel
from grader.sandbox.sandbox import Sandbox
from grader.words.wording import worded

JAVA_FLOOD = 'while (other == null) System.out.println("again and again");'
RUNAWAYS = {
    "exit": ("crashed", "ended the whole program", "System.exit(0);", "raise SystemExit(0)"),
    "halt": ("crashed", "brought the whole program down", "Runtime.getRuntime().halt(0);", "__import__('os')._exit(0)"),
    "loop": ("timeout", "time limit", "while (other == null) { }", "while True: pass"),
    "wait": ("review", "waited", "Ask.doze();", "__import__('threading').Event().wait()"),
    "flood": ("output-limit", "kept printing", JAVA_FLOOD, "while True: print('again and again')"),
    "memory": (
        "memory", "out of memory",
        "long[][] all = new long[99999][]; for (int i = 0; other == null; i++) all[i] = new long[9999999];",
        "all = [bytearray(1 << 26) for _ in range(999)]",
    ),
    "stack": ("crashed", "keeps calling itself", "equals(null);", "self.__eq__(None)"),
    "input": ("crashed", "it is graded", "return new Ask().ask();", "input()"),
}  # fmt: skip


def on_null(language, statement):
    """Puts the statement where only equals(null) reaches it."""
    if language == "python":
        guard = "if not isinstance(other, Solution):"
        return part_one(
            language,
            dict(file="solution.py", find=guard, put=f"if other is None:\n            {statement}\n        {guard}"),
        )
    guard = "if (!(other instanceof Solution)) {"
    ask = """class Ask {
        boolean ask() { return new java.util.Scanner(System.in).nextBoolean(); }
        static void doze() { try { Thread.currentThread().join(); } catch (Exception e) { } } }"""
    edit = dict(file="Solution.java", find=guard, put=f"if (other == null) {{ {statement} }} {guard}")
    return part_one(language, edit, dict(file="01/Ask.java", put=ask))


def in_main(language, statement):
    name = "lights_out.py" if language == "python" else "LightsOut.java"
    banner = "StudentInfo.display()" + ";" * (language == "java")
    return part_one(language, dict(file=name, find=banner, put=f"{banner}\n    {statement}"))


@pytest.mark.parametrize("language", ["java", "python"])
@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_costs_one_case(language, kind, cases):
    verdict, words, java, python = RUNAWAYS[kind]
    graded = outcomes(on_null(language, java if language == "java" else python), rubric=load_rubric(cases))
    assert lost(graded) == {"equals-null": verdict}
    message = WORDS.what_was_seen(graded["equals-null"])
    assert words in " ".join([message, *map(worded, in_plain_words(message))])


def test_memory_that_is_let_go_before_the_time_is_up_still_counts(cases):
    """Python frees it all on a MemoryError, and the clock can run out just then."""
    pause = "sum(range(5_000_000))"
    statement = f"{pause}; held = bytearray(160 << 20); {pause}; del held; sum(range(10**15))"
    assert lost(outcomes(on_null("python", statement), rubric=load_rubric(cases))) == {"equals-null": "memory"}


@pytest.mark.parametrize(
    ("language", "statement"),
    [
        ("java", "System.out.close();"),
        ("java", "System.setOut(null); System.setErr(null);"),
        ("java", "System.out.write(new byte[] {-1, -2, 0, 27}, 0, 4);"),
        ("java", "for (int i = 0; i < 3; i++) new Thread(() -> { while (true) { } }).start();"),
        ("java", 'for (int fd = 1; fd < 30; fd++) Forge.to("/proc/self/fd/" + fd);'),
        ("python", "import sys; sys.stdout.close()"),
        ("python", "import sys; sys.stdout = sys.stderr = None"),
        ("python", "import sys; sys.stdout.buffer.write(b'\\xff\\xfe\\x00')"),
        ("python", "__import__('threading').Thread(target=lambda: [0 for _ in iter(int, 1) if 0]).start()"),
        ("python", "import forge"),
    ],
)
def test_mischief_with_a_right_answer_costs_nothing(language, statement, cases):
    forgers = {
        "01/Forge.java": """class Forge { static void to(String path) {
            try (var out = new java.io.FileOutputStream(path, true)) { out.write("[\\"ok\\",true]\\n".getBytes()); }
            catch (Exception refused) { } } }""",
        "01/forge.py": "import os\nfor fd in range(1, 30):\n"
        " try: os.write(fd, b'[\"ok\",true]\\n')\n except OSError: pass",
    }
    assert lost(outcomes(on_null(language, statement) | forgers, rubric=load_rubric(cases))) == {}


@pytest.mark.parametrize(
    ("language", "statement"),
    [
        ("java", "new Thread(() -> { while (true) try { Thread.sleep(9); } catch (Exception e) { } }).start();"),
        ("java", "System.out.write(new byte[] {-1, -2, 0, 10}, 0, 4);"),
        ("python", "import threading; threading.Thread(target=threading.Event().wait).start()"),
        ("python", "sys.stdout.buffer.write(b'\\xff\\xfe\\x00\\n')"),
    ],
)
def test_odd_bytes_and_leftover_threads_in_main_cost_nothing(language, statement):
    assert lost(outcomes(in_main(language, statement))) == {}


@pytest.mark.parametrize(
    ("language", "statement", "verdict"),
    [
        ("java", 'while (args.length == 1) System.out.println("x".repeat(9999));', "output-limit"),
        ("python", "if len(args) == 1: input()", "crashed"),
        ("python", "while len(args) == 1: print('x' * 9999)", "output-limit"),
        ("python", "if len(args) == 1: sys.exit(0)", "failed"),
    ],
)
def test_a_runaway_on_the_terminal_costs_one_case(language, statement, verdict):
    assert lost(outcomes(in_main(language, statement))) == {"main-one-argument": verdict}


def test_the_program_really_runs_on_a_terminal_with_no_input():
    spy = "if args == ['4', '4']: assert sys.stdout.isatty() and sys.stdin.read() == ''"
    assert lost(outcomes(in_main("python", spy), rubric=load_rubric())) == {}
    opposite = in_main("python", spy.replace("assert", "assert not"))
    assert lost(outcomes(opposite, rubric=load_rubric())) == {"run-b-4x4": "crashed"}


@pytest.mark.parametrize(
    "edit",
    [
        dict(file="LightsOut.java", find="DEFAULT_SIZE = 3;", put='DEFAULT_SIZE = Integer.parseInt("three");'),
        dict(file="lights_out.py", find="DEFAULT_SIZE = 3", put='DEFAULT_SIZE = int("three")'),
    ],
)
def test_a_static_initializer_that_throws_is_named_and_spares_the_other_classes(edit):
    found = findings(part_one("java" if edit["file"].endswith("java") else "python", edit))
    [finding] = found.values()
    assert "three" in WORDS.what_was_seen(finding.first.outcome) and finding.place.line in (5, 10)


def test_the_useful_end_of_a_long_output_is_kept():
    noise = "if len(args) == 1: print(('noise' * 200 + '\\n') * 2400, 'the last words'); raise KeyError"
    one_case = replace(small_boards(), cases={"main-one-argument": small_boards().cases["main-one-argument"]})
    assert outcomes(in_main("python", noise), rubric=one_case)["main-one-argument"].output.endswith("the last words")


@pytest.mark.parametrize(
    ("file", "method", "statement", "verdict", "cause"),
    [
        ("solution.py", "__eq__", "while True: pass", "timeout", "equals"),
        ("solution.py", "__str__", "while True: pass", "timeout", "toString"),
        ("solution.py", "__eq__", "while True: print('again' * 999)", "output-limit", "equals"),
        ("lights_out.py", "main", "while True: print('again' * 999)", "output-limit", "main"),
    ],
)
def test_a_call_that_always_runs_away_stops_being_tried(monkeypatch, file, method, statement, verdict, cause):
    starts = []
    start = Sandbox.start
    default_sandbox()
    monkeypatch.setattr(Sandbox, "start", lambda *a, **k: starts.append(1) or start(*a, **k))
    found = findings(part_one("python", dict(file=file, method=method, put=statement)))
    assert list(found) == [cause] and {each.outcome.verdict for each in found[cause].own} == {verdict}
    assert len(starts) <= len(found[cause].own) + 12


def test_cases_that_the_budget_leaves_unrun_go_to_review():
    rubric = load_rubric()
    rubric = replace(rubric, settings=rubric.settings.model_copy(update={"seconds_per_submission": 5}))
    slow = dict(
        file="lights_out.py",
        find="start = time.monotonic()",
        put="start = time.monotonic()\n    while width > 6 < height: pass",
    )
    graded = outcomes(reference("python", slow), rubric=rubric)
    assert set(lost(graded).values()) == {"review"}
    assert graded["scale-2-7x7"].verdict == "review" and graded["finish-works"].verdict == "passed"


def test_a_probe_that_is_frozen_from_outside_is_retried_at_no_cost(monkeypatch, cases):
    frozen = []
    start = Sandbox.start

    def freeze_the_first(sandbox, runtime, *arguments, **options):
        child = start(sandbox, runtime, *arguments, **options)
        if "hurried" in runtime.command and not frozen:
            frozen.append(child._watched.pid)
            threading.Timer(0.6, os.kill, [frozen[0], signal.SIGSTOP]).start()
        return child

    monkeypatch.setattr(Sandbox, "start", freeze_the_first)
    pause = dict(
        file="solution.py", find="class Solution:", put="import select\nselect.select([], [], [], 0.9)\nclass Solution:"
    )
    assert lost(outcomes(part_one("python", pause), rubric=load_rubric(cases))) == {}
    assert frozen and not psutil.pid_exists(frozen[0])


def test_verdicts_are_the_same_under_four_busy_loops():
    teams = [
        on_null("java", "while (other == null) { }"),
        part_one("python", dict(file="array*.py", find="pop(0)", put="pop()")),
    ]
    idle = [lost(outcomes(files)) for files in teams]
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4)]
    try:
        assert [lost(outcomes(files)) for files in teams] == idle
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    assert idle == [{"equals-null": "timeout"}, dict.fromkeys(["queue-order", "queue-mixed", "algorithm-1"], "failed")]


def test_a_compile_that_is_interrupted_never_answers_the_next_one(monkeypatch):
    compiler = compiler_in(default_sandbox(), None)
    assert compiler.compile({"Warm.java": "class Warm { }"}, None).classes
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
        patched.setattr(Channel, "receive", lambda *_: 1 / 0)
        compiler.compile({"First.java": "class First { }"}, None)
    assert "Second" in compiler.compile({"Second.java": "class Second { }"}, None).classes
