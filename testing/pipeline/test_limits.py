"""What docs/limits.md rules out is refused before it can use much memory or time."""

import mmap
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from memory_series import add_array, make_grid, with_velocity
from paraview import simple
from tracing import make_tracer, source_of
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonDataModel import VTK_POLYGON, vtkImageData

SPARE_BYTES, SECONDS_OF_CPU = 400e6, 20
SEED = [[0.1, 0, 0]]


@contextmanager
def capped():
    """Past the memory, allocations fail. Past the time, the process ends."""
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    before = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (int(pages * mmap.PAGESIZE + SPARE_BYTES), before[1]))
    signal.setitimer(signal.ITIMER_PROF, SECONDS_OF_CPU)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, before)


def flow():
    return simple.KineflowSyntheticFlow(Resolution=2, NumberOfSteps=3, Duration=1)


def vast_image():
    """Its velocity is a mapping that takes no memory."""
    image = vtkImageData()
    image.SetDimensions(1024, 1024, 513)
    size = 12 * image.GetNumberOfPoints()
    zeros = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ)
    velocity = numpy_to_vtk(np.frombuffer(zeros, np.float32).reshape(-1, 3))
    velocity.SetName("Velocity")
    image.GetPointData().AddArray(velocity)
    return image


def tracing(**properties):
    return lambda _: make_tracer(flow(), SEED, **properties)


def emitting(count):
    def make(_):
        tracer = simple.KineflowParticleTracer(Input=flow())
        tracer.Emitter.Count = count
        return tracer

    return make


def with_real_input(make, data):
    """ParaView itself would take long to list the ranges of the data."""

    def connect(_):
        proxy = make()
        proxy.UpdateVTKObjects()
        proxy.GetClientSideObject().SetInputDataObject(0, data())
        return proxy

    return connect


def wide_polygon():
    angles = np.linspace(0, 6, 1024)
    corners = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    return with_velocity(make_grid(corners, np.arange(1024)[None], VTK_POLYGON), corners)


def wide_array(_):
    grid = with_velocity(make_grid(np.eye(4, 3), np.arange(4)[None]), np.ones((4, 3)))
    add_array(grid.GetPointData(), "Wide", np.ones((4, 1025)))
    return make_tracer(source_of(grid), SEED, SampledArrays=["Wide"])


def tetgen(node, ele="1 4 0\n1 1 1 1 1\n"):
    def make(folder):
        (folder / "a.node").write_text(node)
        (folder / "a.ele").write_text(ele)
        return simple.OpenDataFile(str(folder / "a.node"))

    return make


def ftle(size):
    return lambda _: simple.KineflowFTLE(Input=flow(), Dimensions=[size] * 3)


def source(name, **properties):
    return lambda _: getattr(simple, "KineflowSynthetic" + name)(**properties)


CASES = {
    "points": (with_real_input(lambda: make_tracer(flow(), SEED), vast_image), "536870912"),
    "points to decimate": (
        with_real_input(lambda: simple.KineflowDecimateTetrahedra(Input=flow()), vast_image),
        "the limit is",
    ),
    "corners": (lambda _: make_tracer(source_of(wide_polygon()), SEED), "number of points"),
    "components": (wide_array, "the limit is 1024"),
    "count": (emitting(2 * 10**9), "from 1 to 200000000"),
    "count for the memory": (emitting(2 * 10**8), "200000000 particles need about 40.0 GB"),
    "burst": (tracing(Bursts=[0, 1, 2e9, 0, 0, 0, 0.1, 0, 0, 0, 0, 0]), "from 1 to 200000000"),
    "releases": (tracing(ReleaseInterval=1e-10), "the limit is 2147483647"),
    "releases for the memory": (tracing(ReleaseInterval=1e-9), "particles need about 130.0 GB"),
    "streaks": (tracing(ReleaseInterval=1e-10, TraceType="Streaklines"), "the limit is 2147483647"),
    "fixed steps": (tracing(StepControl="Fixed", StepSize=1e-10), "the limit is 1e+09"),
    "periods": (tracing(Period=1, NumberOfPeriods=2 * 10**9), "the limit is 10000000 steps"),
    "FTLE": (ftle(10**5), "from 2 to 134217728"),
    "FTLE for the memory": (ftle(512), "134217728 points need about"),
    "flow": (source("Flow", Resolution=2 * 10**9), "between 1 and 350"),
    "flow for the memory": (source("Flow", Resolution=350), "514500000 tetrahedra need about"),
    "steps of a flow": (source("Flow", NumberOfSteps=2 * 10**9), "between 1 and 1000000"),
    "structure": (source("Structure", NumberOfPoints=2 * 10**9), "from 1 to 200000000"),
    "structure for the memory": (source("Structure", NumberOfPoints=2 * 10**8), "need about"),
    "steps of a structure": (source("Structure", NumberOfSteps=2 * 10**9), "from 1 to 10000000"),
    "TetGen points": (tetgen("2000000000 3 0 0\n1 0 0 0\n"), "from 1 to 214748364"),
    "TetGen points that are not there": (tetgen("200000000 3 0 0\n1 0 0 0\n"), "too short"),
    "TetGen elements": (tetgen("1 3\n1 0 0 0\n", "200000000 10 0\n"), "too short"),
    "TetGen attributes": (tetgen("1 3 2000000000 0\n1 0 0 0\n"), "the limit is 256"),
}


@pytest.mark.parametrize("name", CASES)
def test_too_much_is_refused_at_once(name, tmp_path, messages):
    make, words = CASES[name]
    proxy = make(tmp_path)
    proxy.UpdateVTKObjects()
    with capped():
        proxy.GetClientSideObject().UpdateTimeStep(1)
    assert words in messages()
