"""Fails each large allocation of each job in turn. It needs failing_malloc to be preloaded."""

import ctypes
import itertools
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
sys.path.insert(0, str(Path(__file__).parents[2] / "versions"))

from filter_jobs import LONG_JOBS, SHORT_JOBS
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow

LEFT = ctypes.c_int.in_dll(ctypes.CDLL(None), "large_allocations_left")


def messages_of(run, place=0):
    window = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(window)
    LEFT.value = place
    run()
    has_struck, LEFT.value = LEFT.value <= 0, 0
    return window.GetOutput(), has_struck


def starve(name, start):
    job = start()
    assert messages_of(job.run)[0] == ""
    expected = job.digest()
    for place in itertools.count(1):
        print(f"{name}, allocation {place}", flush=True)
        job = start()
        text, has_struck = messages_of(job.run, place)
        assert "memory" in text or (text == "" and job.digest() == expected), text
        job.algorithm.Modified()
        assert messages_of(job.run)[0] == "" and job.digest() == expected
        if not has_struck:
            assert place > 1
            return


sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
for job_name, prepare in (LONG_JOBS | SHORT_JOBS).items():
    starve(job_name, prepare(Path(sys.argv[1])))
print("all passed", flush=True)
os._exit(0)
