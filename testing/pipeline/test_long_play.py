"""Memory stays flat however long a scene is played. KINEFLOW_FRAMES makes that longer."""

import ctypes
import gc
import os

import numpy as np
import pytest
from paraview import simple

FRAMES = int(os.environ.get("KINEFLOW_FRAMES", 300))
LOOP = 50  # frames


class HeapUse(ctypes.Structure):
    _fields_ = (("counts", ctypes.c_size_t * 10),)


def bytes_in_use():
    """By glibc's own count, which pages that are free but resident do not blur."""
    libc = ctypes.CDLL(None)
    libc.mallinfo2.restype = HeapUse
    gc.collect()
    counts = libc.mallinfo2().counts
    return counts[4] + counts[7]  # mapped blocks, and the rest


def tracer(mesh, **properties):
    flow = simple.KineflowSyntheticFlow(Mesh=mesh, Resolution=2, NumberOfSteps=9, Duration=2)
    proxy = simple.KineflowParticleTracer(
        Input=flow, ReleaseInterval=0.1, MaximumAge=0.6, Tolerance=1e-4, **properties
    )
    proxy.Emitter = "Line"
    proxy.Emitter.Count = 6
    changes = [
        (proxy, "ReleaseInterval", 0.07),
        (proxy, "SampledArrays", ["Velocity"]),
        (proxy, "Bursts", [0.5, 3, 5, 0, 0, 0, 0.2, 0, 0, 0, 0, 0]),
        (proxy.Emitter, "Count", 9),
        (flow, "Resolution", 3),
    ]
    return proxy, 2, changes


def bridge():
    return simple.KineflowSyntheticStructure(NumberOfPoints=700, NumberOfSteps=10)


def interpolator(_):
    source = bridge()
    reducer = simple.KineflowKeyFrameReducer(Input=source, Tolerance=0.2)
    changes = [(reducer, "Tolerance", 0.3), (source, "NumberOfSteps", 8)]
    return simple.KineflowBSplineInterpolator(Input=reducer), 18, changes


def model_reader(folder):
    for name in ("a.kfm", "b.kfm"):
        simple.SaveData(str(folder / name), proxy=bridge())
    reader = simple.OpenDataFile(str(folder / "a.kfm"))
    return reader, 18, [(reader, "FileName", str(folder / "b.kfm"))]


SCENES = {
    "particles": lambda _: tracer("Moving", ComputeSpeed=1),
    "tails": lambda _: tracer("Remeshed", TraceType="Pathlines", TailDuration=0.3, CountVisits=1),
    "streaklines": lambda _: tracer("Static", TraceType="Streaklines", Spacing=0.03),
    "streak surface": lambda _: tracer("Static", TraceType="Streak Surface", Spacing=0.05),
    "interpolator": interpolator,
    "model reader": model_reader,
}


def play_and_scrub(proxy, duration, random):
    for time in [*random.uniform(0, duration, 10), *np.linspace(0, duration, LOOP - 10)]:
        proxy.UpdatePipeline(time)


def change_and_play(proxy, duration, changes, random):
    turns = np.array_split(random.uniform(0, duration, LOOP), len(changes))
    for (owner, name, value), frames in zip(changes, turns, strict=True):
        before = owner.GetPropertyValue(name)
        before = list(before) if isinstance(value, list) else type(value)(before)
        setattr(owner, name, value)
        for time in frames:
            proxy.UpdatePipeline(time)
        setattr(owner, name, before)
    proxy.UpdatePipeline(duration)


@pytest.fixture(params=[False, True])
def with_changes(request):
    """A thread gets a store of vertices with its first task after a change, which is by chance."""
    openmp = ctypes.CDLL("libgomp.so.1")
    threads = openmp.omp_get_max_threads()
    openmp.omp_set_num_threads(1 if request.param else threads)
    yield request.param
    openmp.omp_set_num_threads(threads)


@pytest.mark.parametrize("name", SCENES)
def test_memory_stays_flat(name, with_changes, tmp_path):
    """A change starts a filter anew, which could hide what builds up without one."""
    proxy, duration, changes = SCENES[name](tmp_path)
    random, used = np.random.default_rng(0), []
    for loop in range(FRAMES // LOOP):
        if with_changes:
            change_and_play(proxy, duration, changes, random)
        else:
            play_and_scrub(proxy, duration, random)
        if loop in (FRAMES // LOOP // 3, FRAMES // LOOP - 1):
            used.append(bytes_in_use())
    assert proxy.GetDataInformation().GetNumberOfPoints() > 0
    assert used[1] - used[0] < 5_000
