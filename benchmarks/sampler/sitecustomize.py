"""On PYTHONPATH, this samples whose code each Python process spends its CPU time in.

A sample is a byte in the file $CPU_SAMPLES: 1 if Playfield runs, or a library that it called, and
0 otherwise. verifiers' code is its own, but for the message objects that we ask it to build.
"""

import atexit
import os
import signal

INTERVAL_S = 0.004
_samples = os.open(os.environ["CPU_SAMPLES"], os.O_WRONLY | os.O_APPEND)


def _is_ours(frame) -> bool:
    while frame is not None:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("playfield"):
            return True
        if module.startswith("verifiers") and not module.endswith("message_utils"):
            return False
        frame = frame.f_back
    return False


signal.signal(signal.SIGPROF, lambda _, frame: os.write(_samples, b"%d" % _is_ours(frame)))
signal.setitimer(signal.ITIMER_PROF, INTERVAL_S, INTERVAL_S)
atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)
