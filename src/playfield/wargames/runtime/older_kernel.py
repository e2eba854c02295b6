"""Runs a command as if on a kernel without the newest calls that take a path. Run as a script.

Debian's PRoot doesn't know them, so they would see the host's files. When the kernel says that it
lacks them, libraries use the older calls.
"""

import ctypes
import errno
import os
import platform
import signal
import struct
import sys

_STATX = {"x86_64": 332, "aarch64": 291}
_OPENAT2, _FACCESSAT2, _FCHMODAT2 = 437, 439, 452
# From linux/filter.h, linux/seccomp.h and linux/prctl.h.
_LOAD, _SKIP_UNLESS_EQUAL, _RETURN = 0x20, 0x15, 0x06
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_SET_NO_NEW_PRIVS, _SET_SECCOMP, _MODE_FILTER = 38, 22, 2


def _hide_calls() -> None:
    steps = [(_LOAD, 0, 0, 0)]
    for call in (_STATX[platform.machine()], _OPENAT2, _FACCESSAT2, _FCHMODAT2):
        steps += [(_SKIP_UNLESS_EQUAL, 0, 1, call), (_RETURN, 0, 0, _FAIL | errno.ENOSYS)]
    steps.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    prctl = ctypes.CDLL(None, use_errno=True).prctl
    if prctl(_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or prctl(_SET_SECCOMP, _MODE_FILTER, program):
        sys.exit(f"No seccomp filter could be set: {os.strerror(ctypes.get_errno())}")


if __name__ == "__main__":
    _hide_calls()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that would be inherited
    os.execv(sys.argv[1], sys.argv[1:])
