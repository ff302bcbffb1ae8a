"""All that differs between operating systems. posix.py and windows.py offer the same names."""

import sys

if sys.platform == "win32":
    from grader.system import windows as this_system
else:
    from grader.system import posix as this_system

__all__ = ["this_system"]
