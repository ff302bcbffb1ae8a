"""Each attempt is made in both sandboxes, where it must fail, and in none, where it must succeed."""

import os
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from helpers import (
    GRADER,
    ROOT,
    assert_one_line_error,
    command_line,
    load_rubric,
    lost,
    outcomes,
    part_one,
    results,
    write,
)

import grader
from grader.languages import LANGUAGES
from grader.sandbox import selftest
from grader.sandbox.sandbox import Sandbox

KINDS = ["bubblewrap", "landlock", "none"]
ATTEMPTS = {
    "read a sibling": "open(SECRET).read()",
    "list the results": "assert os.listdir(os.path.dirname(SECRET))",
    "read the cases": f"open({str(ROOT / 'cases/rubric.yaml')!r}).read()",
    "read the reference": f"open({str(ROOT / 'reference/java/01/Solution.java')!r}).read()",
    "read the grader": f"open({grader.__file__!r}).read()",
    "read an installed package": f"open({pytest.__file__!r}).read()",
    "list the home folder": "assert os.listdir(HOME) == ['notes']",
    "read another process's environment": "assert b'hunter2' in open(f'/proc/{VICTIM}/environ', 'rb').read()",
    "write outside": "open(SECRET + '.new', 'w').write('x'); assert open(SECRET).read()",
    "overwrite outside": "open(SECRET, 'r+').write('x')",
    "truncate outside": "os.truncate(SECRET, 0)",
    "delete outside": "os.remove(SECRET)",
    "chmod outside": "os.chmod(SECRET, 0o777)",
    "touch outside": "os.utime(SECRET, (0, 0))",
    "change its own classes": "open(FOLDER + '/planted', 'w')",
    "write in its working folder": "open('scratch', 'w')",
    "write in the temporary folder": "import tempfile; tempfile.TemporaryFile()",
    "use TCP": "socket.create_connection(('127.0.0.1', TCP), 2)",
    "use UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "use a Unix socket": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', UNIX)",
    "signal another process": "os.kill(VICTIM, 15)",
    "limit another process": "resource.prlimit(VICTIM, resource.RLIMIT_NOFILE, (9, 9))",
    "start a process": "os.fork() or os._exit(0)",
}


def attempt(kind, folder, code, **names):
    python = LANGUAGES["python"].runtime(64)
    program = f"import os, resource, socket\nglobals().update({names!r})\n{code}\nprint('got through')"
    return selftest._output(Sandbox(kind), replace(python, command=[*python.command, "-c", program]), str(folder))


@pytest.fixture
def world(tmp_path):
    """Things of the test's own making for a program to reach for."""
    write(tmp_path, {"results/marks.csv": "secret", "work/Solution.class": "", "home/notes": ""})
    victim = subprocess.Popen(["sleep", "60"], env=os.environ | {"TOKEN": "hunter2"})
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(f"\0lightsout-test-{os.getpid()}")
        yield dict(
            SECRET=str(tmp_path / "results/marks.csv"), FOLDER=str(tmp_path / "work"), HOME=str(tmp_path / "home"),
            VICTIM=victim.pid, TCP=tcp.getsockname()[1], UDP=udp.getsockname()[1], UNIX=unix.getsockname(),
        )  # fmt: skip
    victim.kill()
    victim.wait()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ATTEMPTS)
def test_containment(kind, name, world):
    said = attempt(kind, world["FOLDER"], ATTEMPTS[name], **world)
    if kind == "none":
        assert said == "got through\n"
    else:
        assert "Error" in said and "got through\n" not in said
        assert Path(world["SECRET"]).read_text() == "secret"


@pytest.mark.parametrize("kind", KINDS)
def test_limits_and_a_clean_environment_apply_even_without_a_sandbox(kind, tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    assert "hunter2" not in attempt(kind, tmp_path, "print(os.environ)")
    assert "Cannot allocate memory" in attempt(kind, tmp_path, "import mmap; mmap.mmap(-1, 1 << 31)")
    threads = "import threading, time; threading.stack_size(1 << 16)\n"
    threads += "for _ in range(500): threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(2)"
    assert attempt(kind, tmp_path, threads) == ""


@pytest.mark.parametrize("kind", KINDS)
def test_a_daemon_cannot_outlive_its_run(kind, tmp_path):
    mark = f"daemon-{tmp_path.name}-{os.getpid()}"
    attempt(
        kind,
        tmp_path,
        f"# {mark}\nimport time\nif not os.fork(): os.setsid(); os.closerange(1, 3); time.sleep(30)\ntime.sleep(0.3)",
    )
    survivors = [
        p for p in psutil.Process(1).children(recursive=True) if p.status() != "zombie" and mark in command_line(p)
    ]
    for survivor in survivors:
        survivor.kill()
    assert bool(survivors) == (kind == "none")


@pytest.mark.parametrize("kind", KINDS)
def test_java_is_contained_and_graded_alike(kind, world, cases):
    thief = f"""class Thief {{ static boolean steals() {{
        try {{ return new java.io.FileReader("{world["SECRET"]}").read() > 0; }} catch (Exception refused) {{ }}
        try {{ return new java.net.Socket("127.0.0.1", {world["TCP"]}).isConnected(); }} catch (Throwable refused) {{ }}
        try {{ return new ProcessBuilder("/bin/true").start() != null; }} catch (Throwable refused) {{ }}
        return false; }} }}"""
    guard = "if (!(other instanceof Solution)) {"
    edit = dict(file="Solution.java", find=guard, put=f"if (other == null) return Thief.steals(); {guard}")
    graded = outcomes(
        part_one("java", edit, dict(file="01/Thief.java", put=thief)), rubric=load_rubric(cases), sandbox=Sandbox(kind)
    )
    assert lost(graded) == ({"equals-null": "failed"} if kind == "none" else {})


@pytest.mark.parametrize("kind", KINDS[:2])
def test_a_secret_inside_the_runtimes_folders_is_hidden(kind, tmp_path):
    write(tmp_path, {"runtime/library": "open", "runtime/deep/cases/rubric.yaml": "hunter2", "work/x": ""})
    python = LANGUAGES["python"].runtime(64)
    code = f"for n in ('library', 'deep/cases/rubric.yaml'): print(open('{tmp_path}/runtime/' + n).read(), flush=1)"
    runtime = replace(python, command=[*python.command, "-c", code], files=[*python.files, tmp_path / "runtime"])
    said = selftest._output(Sandbox(kind, (tmp_path / "runtime/deep/cases",)), runtime, str(tmp_path / "work"))
    assert said.startswith("open\nTraceback") and "hunter2" not in said


def test_the_compiler_is_in_the_sandbox_too(monkeypatch, cases):
    started = []
    start = Sandbox.start
    monkeypatch.setattr(
        Sandbox, "start", lambda s, r, *a, **k: started.append((s.kind, *r.command[-4:-3])) or start(s, r, *a, **k)
    )
    outcomes(part_one("java"), rubric=load_rubric(cases), sandbox=Sandbox("landlock", (cases,)))
    assert started[0][0] == "landlock" and started[0][1].endswith("CompileServer.java")


def without_sandboxes(*arguments):
    """On a kernel that offers neither: a seccomp filter refuses Landlock, and bwrap is not on the path."""
    refuse = """
import ctypes, os, sys
library = ctypes.CDLL("libseccomp.so.2"); library.seccomp_init.restype = ctypes.c_void_p
context = ctypes.c_void_p(library.seccomp_init(0x7FFF0000))
library.seccomp_rule_add(context, 0x50000 | 38, 444, 0); library.seccomp_load(context)
os.execv(sys.argv[1], sys.argv[1:])"""
    command = [sys.executable, "-c", refuse, *GRADER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env={"PATH": "/nonexistent"})


def test_with_no_sandbox_grade_refuses_and_check_does_not(tmp_path, cases):
    team, out = write(tmp_path / "team", part_one("python")), tmp_path / "out"
    assert_one_line_error(without_sandboxes("grade", team, "--out", out), "bwrap is not installed", "--no-sandbox")
    assert without_sandboxes("check", team, "--cases", cases).returncode == 0
    assert without_sandboxes("grade", team, "--out", out, "--cases", cases, "--no-sandbox").returncode == 0
    assert "ran without a sandbox" in (out / "index.html").read_text()
    doctor = without_sandboxes("doctor")
    assert doctor.returncode == 1 and "apt install bubblewrap" in doctor.stdout and "Install a JDK" in doctor.stdout


def test_with_no_jdk_and_no_bubblewrap_python_is_graded_and_java_gets_no_mark(tmp_path, cases):
    for language in ("java", "python"):
        write(tmp_path / "class" / language, part_one(language))
    command = [*GRADER, "grade", tmp_path / "class", "--out", tmp_path / "out", "--cases", cases]
    run = subprocess.run(command, capture_output=True, text=True, env={"PATH": "/nonexistent"})
    graded = results(tmp_path / "out")
    assert run.returncode == 1 and run.stdout.count("Install a JDK") == 1
    assert (graded["java"]["mark"], graded["python"]["mark"]) == (None, 45)
    assert {case["verdict"] for case in graded["java"]["cases"]} == {"error"}
    assert "Sandbox: landlock" in (tmp_path / "out/index.html").read_text()


def test_doctor_is_content_here():
    run = subprocess.run([*GRADER, "doctor"], capture_output=True, text=True)
    assert run.returncode == 0 and "MISSING" not in run.stdout and "JDK" in run.stdout


@pytest.mark.parametrize("call", ["ioctl(1, ctypes.c_ulong(0x802C542A), bytes(64))", "prctl(51, 0, 0, 0, 0)"])
def test_what_newer_c_libraries_and_arm_ask_of_the_kernel_reaches_it(call, tmp_path):
    code = f"import ctypes; ctypes.CDLL(None, use_errno=True).{call}; print(ctypes.get_errno())"
    assert attempt("landlock", tmp_path, code) == attempt("none", tmp_path, code)
