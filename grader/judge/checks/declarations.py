"""What the compiler and the source text show."""

from collections.abc import Collection

from grader.judge import explain
from grader.judge.check import ANY_ATTEMPT, COMMON_CHECKS, MAIN_CLASS, Context, failed, passed
from grader.languages.parts import Built
from grader.languages.source_facts import quote_line
from grader.message import say
from grader.model.calls import IMPORTS
from grader.model.record import DOES_NOT_COMPILE, Outcome
from grader.model.symptom import Symptom


@COMMON_CHECKS.add(ANY_ATTEMPT)
def compiles(context: Context) -> Outcome:
    return _compiles(context, context.part)


@COMMON_CHECKS.add(ANY_ATTEMPT)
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
    lines = [typo.line for typo in typos]
    set_aside: list[str] = []
    for error in errors:
        lines.append(error.unbalanced or error.line)
        set_aside += [method for method in error.methods if method not in set_aside]
    if not lines:
        return _loads(context, number)
    files = list(dict.fromkeys(line.file for line in lines if line.file))
    outcome = failed(
        say("does-not-compile", folder=part.own.folder.path, files=files), symptom=Symptom.DOES_NOT_COMPILE
    )
    outcome.output, outcome.place = _messages(part.own), part.own.place(lines[0])
    outcome.suspects = [DOES_NOT_COMPILE]
    replaceable = {owner.name for owner in context.assignment.replaceable_classes}
    if typos:
        outcome.says.append(say("typos-mended"))
    if part.served_by is not part.own:
        folder = part.served_by.folder.path
        sentence = "part-graded-from-the-top" if folder == "." else "graded-from"
        outcome.says.append(say(sentence, part=number, folder=folder))
    elif set_aside and not part.own.build.unusable - replaceable:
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
    # A Python program with no __name__ guard runs as it loads, so it gets the time for a run.
    reply = subject.run_long([IMPORTS], subject.limits.small, subject.limits.small.seconds)[0]
    if reply.ok:
        return passed()
    outcome = explain.trouble(subject, IMPORTS.method, reply)
    if not reply.fatal and not subject.is_java:
        outcome.says.append(say("rest-was-graded"))
    outcome.suspects, outcome.explained = [DOES_NOT_COMPILE], True
    for frame in reversed(reply.stack):  # loading may call one of the handout's methods, and fail in there
        if method := explain.method_at(subject, frame):
            outcome.suspects = [method]
            break
    return outcome


def near_misses(context: Context, methods: Collection[str | None]) -> Outcome:
    """Where these methods stray from the handout, each in the part that adds it. None stands for the classes."""
    outcome = passed()
    for number, part in context.work.parts.items():
        for miss in part.served_by.survey.near_misses:
            if miss.method not in methods or context.assignment.part_that_adds(miss.method) != number:
                continue
            outcome.verdict, outcome.symptom = "failed", Symptom.WRONG_DECLARATION
            outcome.says.append(miss.message)
            outcome.place = outcome.place or part.served_by.place(miss.line)
            if miss.method and miss.method not in outcome.suspects:
                outcome.suspects.append(miss.method)
    return outcome


@COMMON_CHECKS.add(ANY_ATTEMPT)
def class_signatures(context: Context) -> Outcome:
    return near_misses(context, [None])


@COMMON_CHECKS.add(ANY_ATTEMPT)
def interfaces(context: Context) -> Outcome:
    """Unlike class_signatures, it does not mind a package, or a class that is not public."""
    lacking = [message for message in class_signatures(context).says if message.id == "lacks-interface"]
    if not lacking:
        return passed()
    return failed(*lacking, symptom=Symptom.WRONG_DECLARATION)


@COMMON_CHECKS.add(ANY_ATTEMPT)
def method_signatures(context: Context) -> Outcome:
    return near_misses(context, context.assignment.members)


@COMMON_CHECKS.add(MAIN_CLASS)
def from_scratch(context: Context) -> Outcome:
    """The main class uses no library."""
    built = context.subject.built
    if not built.build.libraries:
        return passed()
    outcome = failed(say("uses-libraries", libraries=built.build.libraries))
    outcome.place = built.place_of(context.assignment.main_class.name)
    return outcome
