"""A small job for each filter, reader and writer, for tests that disturb them all alike."""

import hashlib
from types import SimpleNamespace

import numpy as np
from flow_cases import leaves
from memory_series import MemorySeries, add_array
from paraview import simple
from series_tools import series_source
from tracing import source_of
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData

TIME = 0.7


def digest_of(algorithm):
    digest = hashlib.sha256()
    for port in range(algorithm.GetNumberOfOutputPorts()):
        output = algorithm.GetOutputDataObject(port)
        for block in [] if output.IsA("vtkTable") else leaves(output):
            data = block.GetPointData()
            arrays = [data.GetArray(i) for i in range(data.GetNumberOfArrays())]
            if block.IsA("vtkPointSet") and block.GetPoints():
                arrays.append(block.GetPoints().GetData())
            digest.update(str(block.GetNumberOfCells()).encode())
            for array in arrays:
                digest.update(vtk_to_numpy(array).tobytes())
    return digest.hexdigest()


def in_memory(proxy, times, port=0):
    steps = []
    for time in times:
        proxy.UpdatePipeline(time)
        output = proxy.GetClientSideObject().GetOutputDataObject(port)
        steps.append(output.NewInstance())
        steps[-1].DeepCopy(output)
    simple.Delete(proxy)
    return steps


def job_of(make, series=None):
    """`start` gives a new filter. Its inputs are in memory, so that all the work is its own."""

    def start():
        proxy = make(source_of(series.steps[0])) if series else make()
        proxy.UpdateVTKObjects()
        algorithm = proxy.GetClientSideObject()
        if series:
            algorithm.SetInputConnection(0, series.GetOutputPort())
        return SimpleNamespace(
            algorithm=algorithm,
            run=lambda: algorithm.UpdateTimeStep(TIME),
            digest=lambda: digest_of(algorithm),
            keeps=proxy,
        )

    return start


def flow(**properties):
    source = simple.KineflowSyntheticFlow(Resolution=6, NumberOfSteps=3, Duration=1, **properties)
    return MemorySeries([0, 0.5, 1], in_memory(source, [0, 0.5, 1]))


def image_flow():
    image = vtkImageData()
    image.SetDimensions(9, 9, 9)
    image.SetOrigin(-1, -1, -1)
    image.SetSpacing(0.25, 0.25, 0.25)
    add_array(image.GetPointData(), "Velocity", np.tile(np.int16([1, 0, 0]), (9**3, 1)))
    return MemorySeries([], [image])


def bridge():
    times = [0, 0.5, 1, 1.5, 3]
    source = simple.KineflowSyntheticStructure(NumberOfPoints=2000, NumberOfSteps=37)
    return MemorySeries(times, in_memory(source, times))


def tracer(series, count=1600, emitter="Sphere", **properties):
    def make(source):
        proxy = simple.KineflowParticleTracer(Input=source, Tolerance=1e-3, **properties)
        proxy.Emitter = emitter
        proxy.Emitter.Count = count
        return proxy

    return job_of(make, series)


def particles():
    start = tracer(flow())()
    start.run()
    output = start.algorithm.GetOutputDataObject(0)
    return MemorySeries([], [output])


def writer(folder):
    series, path = bridge(), folder / "bridge.kfm"

    def start():
        path.unlink(missing_ok=True)
        source, upstream = series_source(series.times, series.steps)
        proxy = simple.CreateWriter(str(path), source)

        def digest():
            assert {file.name for file in folder.glob("bridge*")} <= {path.name}
            if not path.exists():
                return None
            job = job_of(lambda: simple.OpenDataFile(str(path)))()
            job.run()
            return job.digest()

        return SimpleNamespace(
            algorithm=proxy.GetClientSideObject(),
            run=proxy.UpdatePipeline,
            digest=digest,
            keeps=upstream,
        )

    return start


def reader(folder):
    writer(folder)().run()
    return job_of(lambda: simple.OpenDataFile(str(folder / "bridge.kfm")))


def tetgen(folder):
    rows = range(2000)
    (folder / "a.node").write_text("2000 3 3\n" + "".join(f"{i} {i} 0 1 2 3 4\n" for i in rows))
    (folder / "a.ele").write_text("2000 4\n" + "".join(f"{i} 0 1 2 {i}\n" for i in rows))
    return job_of(lambda: simple.OpenDataFile(str(folder / "a.node")))


def comparison(series):
    def make(source):
        return simple.KineflowCompareTraces(Input=source, Reference=source_of(series.steps[0]))

    return job_of(make, series)


def mapping(series):
    def make(source):
        return simple.KineflowMapToSeeds(Input=[source], SeedSource=source_of(series.steps[0]))

    return job_of(make, series)


def behind(make, series, **properties):
    return job_of(lambda source: make(Input=source, **properties), series)


BURST = [0.2, 1, 60, 0, 0, 0, 0.2, 0, 0, 0, 0, 0]

# These report progress, and so can be cancelled. Each takes a folder for its files.
LONG_JOBS = {
    "particles": lambda _: tracer(flow(Mesh="Moving"), ComputePathLength=1),
    "particles in an image": lambda _: tracer(image_flow()),
    "streamlines": lambda _: tracer(flow(), 100, TraceType="Streamlines"),
    "streak surface": lambda _: tracer(
        flow(), 60, "Line", TraceType="Streak Surface", Spacing=0.03
    ),
    "FTLE": lambda _: behind(simple.KineflowFTLE, flow(), Dimensions=[15] * 3, IntegrationTime=0.1),
    "reducer": lambda _: behind(simple.KineflowKeyFrameReducer, bridge()),
    "decimation": lambda _: behind(simple.KineflowDecimateTetrahedra, flow(), TargetReduction=0.2),
    "model writer": writer,
}

# VTK's own filters join their parts.
JOINING_JOBS = {
    "bursts and visits": lambda _: tracer(flow(), 50, Bursts=BURST, CountVisits=1),
    "both ways": lambda _: tracer(flow(), 50, TraceType="Streamlines", Direction="Both"),
}

SHORT_JOBS = {
    "interpolator": lambda _: behind(simple.KineflowBSplineInterpolator, bridge()),
    "model reader": reader,
    "TetGen reader": tetgen,
    "comparison": lambda _: comparison(particles()),
    "map to seeds": lambda _: mapping(particles()),
    "synthetic flow": lambda _: job_of(lambda: simple.KineflowSyntheticFlow(Resolution=11)),
    "synthetic structure": lambda _: job_of(
        lambda: simple.KineflowSyntheticStructure(NumberOfPoints=4000)
    ),
}
