"""What the compiler and the source text show."""

from grader.languages.base import NearMissKind, quote_line
from grader.languages.parts import Built
from grader.lightsout import explain
from grader.lightsout.context import ANY_ATTEMPT, Context, check, failed, passed
from grader.lightsout.inside_the_queue import holder_type
from grader.message import say
from grader.model.assignment import ASSIGNMENT, QUEUE, SOLUTION
from grader.model.record import DOES_NOT_COMPILE, Outcome


@check(ANY_ATTEMPT)
def compiles(context: Context) -> Outcome:
    return _compiles(context, context.part)


@check(ANY_ATTEMPT)
def no_stand_ins(context: Context) -> Outcome:
    """The later parts have no marks of their own for compiling, so this case holds them."""
    for number in context.work.parts:
        outcome = _compiles(context, number)
        if not outcome.passed:
            return outcome
    return passed()


def _compiles(context: Context, number: int) -> Outcome:
    part = context.work.parts[number]
    errors, typos = part.own.build.errors, part.own.typos
    lines = [*(typo.line for typo in typos), *(error.unbalanced or error.line for error in errors)]
    if not lines:
        return _loads(context, number)
    files = list(dict.fromkeys(line.file for line in lines if line.file))
    outcome = failed(say("does-not-compile", folder=part.own.folder.path, files=files))
    outcome.output, outcome.place = _messages(part.own), part.own.place(lines[0])
    set_aside = list(dict.fromkeys(method for error in errors for method in error.methods))
    outcome.suspects = [DOES_NOT_COMPILE]
    if typos:
        outcome.says.append(say("typos-mended"))
    if part.served_by is not part.own:
        outcome.says.append(say("graded-from", part=number, folder=part.served_by.folder.path))
    elif set_aside and not part.own.build.unusable - {QUEUE}:
        outcome.says.append(say("methods-set-aside", methods=set_aside))
        outcome.suspects = [*set_aside, DOES_NOT_COMPILE] if typos else set_aside
    elif errors and not part.own.build.unusable:
        outcome.says.append(say("rest-was-graded"))
    return outcome


def _messages(built: Built) -> str:
    blocks = []
    for typo in built.typos:
        blocks.append(f"{typo.line.file}:{typo.line.number}:\n- {typo.typed}\n+ {typo.read}")
    for error in built.build.errors:
        file, number = error.line
        source = quote_line(built.survey.files, error.line)
        blocks.append(f"{file}:{number}: {error.text}\n    {source}" if file else error.text)
    return "\n".join(blocks)


def _loads(context: Context, number: int) -> Outcome:
    """Loading runs code too: Java's static fields, and all that stands outside a function in Python."""
    subject = context.work.subjects[number]
    # A Python program with no __name__ guard runs its search as it loads, so it gets the time for one.
    reply = subject.run_search(["imports"], subject.limits.small, subject.limits.small.seconds)[0]
    if reply.ok:
        return passed()
    outcome = explain.trouble(subject, "imports", reply)
    if not reply.fatal and subject.language.suffix == ".py":
        outcome.says.append(say("rest-was-graded"))
    methods = [role for frame in reversed(reply.stack) if (role := explain.role_of(frame))]
    outcome.suspects, outcome.explained = methods[:1] or [DOES_NOT_COMPILE], True
    return outcome


def _near_misses(context: Context, kind: NearMissKind) -> Outcome:
    """Each method is judged in the part that adds it."""
    outcome = passed()
    for number, part in context.work.parts.items():
        for miss in part.served_by.survey.near_misses:
            if miss.kind == kind and ASSIGNMENT.part_that_adds(miss.method) == number:
                outcome.verdict = "failed"
                outcome.says.append(miss.message)
                outcome.place = outcome.place or part.served_by.place(miss.line)
                if miss.method and miss.method not in outcome.suspects:
                    outcome.suspects.append(miss.method)
    return outcome


@check(ANY_ATTEMPT)
def class_signatures(context: Context) -> Outcome:
    outcome, subject = _near_misses(context, "classes"), context.subject
    # Python has no ArrayList, and its form of the assignment asks for no particular list.
    holder = holder_type(subject) if subject.language.suffix == ".java" else None
    if holder and holder != "ArrayList":
        if outcome.passed:
            outcome = Outcome(verdict="failed", suspects=[QUEUE], explained=True)
        outcome.says.append(say("queue-not-on-array-list", holder=holder))
    return outcome


@check(ANY_ATTEMPT)
def method_signatures(context: Context) -> Outcome:
    return _near_misses(context, "methods")


@check(ANY_ATTEMPT)
def equals_signature(context: Context) -> Outcome:
    return _near_misses(context, "equals")


@check(ANY_ATTEMPT)
def solve_signature(context: Context) -> Outcome:
    return _near_misses(context, "solve")


@check(SOLUTION)
def from_scratch(context: Context) -> Outcome:
    built = context.subject.built
    if not built.build.libraries:
        return passed()
    outcome = failed(say("uses-libraries", libraries=built.build.libraries))
    outcome.place = built.place_of(SOLUTION)
    return outcome
