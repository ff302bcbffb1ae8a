"""The system calls that a runtime needs to compute and print. Every other one fails.

So there are no sockets, no new processes, no signals to others, and no changes to a file's mode, owner or times.
"""

import ctypes
import errno
import os
from functools import cache
from typing import NamedTuple

_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat umask
    brk mmap mremap munmap mprotect madvise mincore membarrier
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
    poll ppoll select pselect6 nanosleep clock_nanosleep pause alarm setitimer getitimer
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom sysinfo uname
    getpid gettid getppid getuid geteuid getgid getegid execve exit exit_group socketpair
""".split()  # A JVM makes a socket pair to read a file. With no connect or sendto, it leads nowhere.
_ALLOW = 0x7FFF0000
_ERRNO = 0x00050000
_MASKED_EQUAL = 7
_ALL_BITS = 0xFFFFFFFF
_ACCESS_MODE = 3  # the bits of open's flags that say whether it is to read, to write or both
_CLONE_THREAD = 0x10000
_PR_SET_NAME, _PR_GET_NAME = 15, 16
_PR_SVE_SET_VL, _PR_SVE_GET_VL = 50, 51  # on ARM, the JVM asks how long a vector is
_TCGETS2 = 0x802C542A  # isatty, from glibc 2.42
_F_DUPFD_CLOEXEC = 1030


class _Comparison(ctypes.Structure):
    """libseccomp's struct scmp_arg_cmp."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


class _Condition(NamedTuple):
    """A call is allowed if (its argument at this position & mask) == value. Meeting any one condition is enough."""

    call: str
    argument: int
    mask: int
    value: int


def _conditions() -> list[_Condition]:
    import termios  # Windows has none

    conditions = [
        _Condition("clone", 0, _CLONE_THREAD, _CLONE_THREAD),  # a thread, but not a process
        _Condition("prlimit64", 0, _ALL_BITS, 0),  # its own limits only
    ]
    for option in (_PR_SET_NAME, _PR_GET_NAME, _PR_SVE_SET_VL, _PR_SVE_GET_VL):
        conditions.append(_Condition("prctl", 0, _ALL_BITS, option))
    # Commands 0 to 3 read flags. F_SETFL and F_SETOWN could aim SIGIO at another process.
    conditions.append(_Condition("fcntl", 1, _ALL_BITS & ~3, 0))
    conditions.append(_Condition("fcntl", 1, _ALL_BITS, _F_DUPFD_CLOEXEC))
    for request in (_TCGETS2, termios.TCGETS, termios.TIOCGWINSZ, termios.FIONREAD, termios.FIOCLEX, termios.FIONCLEX):
        conditions.append(_Condition("ioctl", 1, _ALL_BITS, request))
    for call, flags_position in (("open", 1), ("openat", 2)):
        # Older Landlock lets O_RDONLY | O_TRUNC empty a file that is only readable.
        conditions.append(_Condition(call, flags_position, os.O_TRUNC, 0))
        conditions.append(_Condition(call, flags_position, _ACCESS_MODE, os.O_WRONLY))
        conditions.append(_Condition(call, flags_position, _ACCESS_MODE, os.O_RDWR))
    return conditions


@cache
def program() -> bytes:
    """The filter as BPF, the form that the kernel takes. Raises OSError where libseccomp is missing."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    # ENOSYS makes the C library fall back from newer calls, such as clone3, to the ones listed here.
    context = ctypes.c_void_p(library.seccomp_init(_ERRNO | errno.ENOSYS))
    for call in _ALLOWED:
        _allow(library, context, call, None)
    for condition in _conditions():
        comparison = _Comparison(condition.argument, _MASKED_EQUAL, condition.mask, condition.value)
        _allow(library, context, condition.call, comparison)
    read, write = os.pipe()  # the filter is far smaller than a pipe holds
    with open(read, "rb") as exported:
        with open(write, "wb"):
            failure = library.seccomp_export_bpf(context, write)
            if failure:
                raise OSError(-failure, "libseccomp could not build the filter")
        library.seccomp_release(context)
        return exported.read()


def _allow(library: ctypes.CDLL, context: ctypes.c_void_p, call: str, comparison: _Comparison | None) -> None:
    number = library.seccomp_syscall_resolve_name(call.encode())
    if number < 0:  # this processor has no such call
        return
    if comparison is None:
        library.seccomp_rule_add_array(context, _ALLOW, number, 0, None)
    else:
        library.seccomp_rule_add_array(context, _ALLOW, number, 1, ctypes.byref(comparison))
