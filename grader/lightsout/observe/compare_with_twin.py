"""Sees an object through whichever of its methods still work, by comparing it with a twin built by the same calls."""

from collections.abc import Iterable

from grader.lightsout import oracle
from grader.lightsout.observe.subject import Subject, new, scrambled
from grader.model.size import Size
from grader.sandbox.reply import Reply

State = tuple[Size, str]
_LENSES = {"toString": "toString a", "isReady": "isReady a", "equals": "equals a b", "isSuccessful": "isSuccessful a"}


def lenses(subject: Subject) -> frozenset[str]:
    """The methods that come back, and say the same of two objects built alike."""
    if ("lenses",) not in subject.memo:
        states = [(Size(2, 2), "TTTT"), (Size(3, 2), "TF")]
        states = [state for state in states if not subject.run([[new("a", *state)]])[0][0].fatal] or states
        trusted = []
        for name, step in _LENSES.items():
            scripts = [(new("a", *state), new("b", *state), step) for state in states for _ in range(2)]
            results = subject.run(scripts)
            seen = [replies[-1][:2] for replies in results]
            if not results[-1][-1].fatal and seen[::2] == seen[1::2]:
                trusted.append(name)
        subject.memo["lenses",] = frozenset(trusted)
    found: frozenset[str] = subject.memo["lenses",]
    return found


def visibly_changes(subject: Subject) -> bool:
    """Without this, "nothing changed" would be true of a class that does nothing."""
    asks = [_LENSES[name] for name in sorted(lenses(subject))]
    size = Size(2, 2)
    empty, full = subject.run_all([(new("a", size, moves), new("b", size), *asks) for moves in ("", "TTTT")])
    return any(after.ok and before[:2] != after[:2] for before, after in zip(empty, full, strict=True))


def ending(subject: Subject, size: Size, moves: str) -> str:
    """Moves that fill the board. Working ones where possible, so that isSuccessful has something to tell."""
    return [*oracle.completions(subject.grid(size), moves), scrambled(size)][0][len(moves) :]


def look(subject: Subject, name: str, state: State, *, quick: bool = False) -> list[str]:
    """Steps that look at the object, fill it to the end, and look again. `quick` is toString and isReady only."""
    size, moves = state
    now = [f"toString {name}", f"isReady {name}"]
    steps = list(now)
    if not quick:
        steps += [new("twin", size, moves), f"equals {name} twin"]
        if rest := ending(subject, size, moves):
            steps += [f"set {name} {rest}", *now]
        steps.append(f"isSuccessful {name}")
    broken = _LENSES.keys() - lenses(subject)
    return [step for step in steps if step.partition(" ")[0] not in broken]


def controls(subject: Subject, wanted: Iterable[tuple[State, bool]]) -> None:
    """Looks at untouched twins, in one batch, and keeps what was seen."""
    missing = [key for key in dict.fromkeys(wanted) if ("control", *key) not in subject.memo]
    scripts = [(new("a", *state), *look(subject, "a", state, quick=quick)) for state, quick in missing]
    for key, replies in zip(missing, subject.run_all(scripts) if scripts else [], strict=True):
        subject.memo["control", *key] = replies[1:] if replies[0].ok else []


def difference(steps: list[str], control: list[Reply], seen: list[Reply]) -> int | None:
    """The first step at which the object, and not the method that looked at it, went wrong."""
    for index, (expected, got) in enumerate(zip(control, seen, strict=False)):
        telling = expected.ok and (expected.value is True or not steps[index].startswith("equals"))
        if telling and expected[:2] != got[:2]:
            return index
    return None
