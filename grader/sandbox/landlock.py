"""Confines the calling process with Landlock and seccomp. It needs no privileges and nothing installed."""

import ctypes
import os
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 22, 38
_CAPABILITY_VERSION = 0x20080522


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


def reading(paths: Iterable[Path], hidden: list[Path]) -> Iterator[tuple[Path, int]]:
    """Landlock can only allow, so a folder that holds something hidden is allowed child by child."""
    for path in paths:
        if path in hidden:
            continue
        if any(secret.is_relative_to(path) for secret in hidden):
            yield path, _READ_DIR  # Python lists a folder before it imports from it
            yield from reading((child for child in path.iterdir() if not child.is_symlink()), hidden)
        else:
            yield path, _EXECUTE | _READ_FILE | (_READ_DIR if path.is_dir() else 0)


def confine(rules: list[tuple[Path, int]], bpf: bytes) -> None:
    rights = {1: 13, 2: 14}.get(version(), 15)
    ruleset = _checked(_libc().syscall(_CREATE_RULESET, struct.pack("Q", (1 << rights) - 1), ctypes.c_size_t(8), 0))
    for path, access in [
        *rules,
        (Path("/proc/self"), _READ_FILE | _READ_DIR),
        (Path(os.devnull), _READ_FILE | _WRITE_FILE),
    ]:
        handle = os.open(path, os.O_PATH)
        _checked(_libc().syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", access, handle), 0))
        os.close(handle)
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    _checked(_libc().syscall(_RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)
    # Root could otherwise raise its own limits.
    _checked(_libc().capset(struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24)))
    instructions = ctypes.create_string_buffer(bpf)
    header = ctypes.create_string_buffer(struct.pack("HP", len(bpf) // 8, ctypes.addressof(instructions)))
    _prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(header))


def _prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_libc().prctl(option, *map(ctypes.c_ulong, (first, second, 0, 0))))
