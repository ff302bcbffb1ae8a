"""Confines the calling process with Landlock and seccomp. It needs no privileges and nothing installed."""

import ctypes
import os
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

# Landlock's system calls.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
# The rights that a rule may give, one bit each.
_EXECUTE = 1
_WRITE_FILE = 2
_READ_FILE = 4
_READ_DIR = 8
# How many rights each version of Landlock knows. From version 3 on, we take away the first 15.
_RIGHTS_IN_VERSION = {1: 13, 2: 14}
_MOST_RIGHTS = 15
# Other constants from the kernel's headers.
_RULE_PATH_BENEATH = 1
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION = 0x20080522


class PathRule(NamedTuple):
    """What may be done to a path, and to all that is under it."""

    path: Path
    rights: int


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def version() -> int:
    """Raises OSError where the kernel has no Landlock."""
    return _checked(_libc().syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1))


def reading(paths: Iterable[Path], hidden: list[Path]) -> Iterator[PathRule]:
    """The rules that let a process read these paths, apart from the hidden ones.

    Landlock can only allow, so a folder that holds something hidden is allowed child by child.
    """
    for path in paths:
        if path in hidden:
            continue
        if any(secret.is_relative_to(path) for secret in hidden):
            yield PathRule(path, _READ_DIR)  # Python lists a folder before it imports from it
            children = [child for child in path.iterdir() if not child.is_symlink()]
            yield from reading(children, hidden)
        elif path.is_dir():
            yield PathRule(path, _EXECUTE | _READ_FILE | _READ_DIR)
        else:
            yield PathRule(path, _EXECUTE | _READ_FILE)


def confine(rules: list[PathRule], bpf: bytes) -> None:
    """Leaves this process only the files that the rules allow, and the system calls that the filter `bpf` allows."""
    own_process = PathRule(Path("/proc/self"), _READ_FILE | _READ_DIR)
    null_device = PathRule(Path(os.devnull), _READ_FILE | _WRITE_FILE)
    ruleset = _ruleset([*rules, own_process, null_device])
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    _checked(_libc().syscall(_RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)
    # Drop every capability. Root could otherwise raise its own limits.
    _checked(_libc().capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)))
    instructions = ctypes.create_string_buffer(bpf)
    header = ctypes.create_string_buffer(struct.pack("HP", len(bpf) // 8, ctypes.addressof(instructions)))
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(header))


def _ruleset(rules: list[PathRule]) -> int:
    """The file descriptor of a new ruleset, which denies all that these rules do not allow."""
    right_count = _RIGHTS_IN_VERSION.get(version(), _MOST_RIGHTS)
    every_right = (1 << right_count) - 1
    ruleset = _checked(_libc().syscall(_CREATE_RULESET, struct.pack("Q", every_right), ctypes.c_size_t(8), 0))
    for rule in rules:
        handle = os.open(rule.path, os.O_PATH)
        _checked(_libc().syscall(_ADD_RULE, ruleset, _RULE_PATH_BENEATH, struct.pack("=Qi", rule.rights, handle), 0))
        os.close(handle)
    return ruleset


def _prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_libc().prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))))
