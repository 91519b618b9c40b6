"""How much memory this process gains at its peak."""

import ctypes
from pathlib import Path


def megabytes(kind):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(kind)) * 1024 / 1e6


def watch_memory():
    """Returns a function that gives the megabytes gained since."""
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before = megabytes("VmRSS")
    return lambda: round(megabytes("VmHWM") - before)
