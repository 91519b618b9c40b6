"""Runs on every rank, and stores what that rank got: tracing_job.py FOLDER [MIXER_CASE]."""

import pickle
import sys
from pathlib import Path

import numpy as np
from flow_cases import leaves
from memory_series import add_array, make_cloud, make_points, with_velocity
from paraview import simple
from pieces import RANK, RANKS, PieceSeries, piece_of, update
from tracing import helix_velocity, source_of, table_of
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOGeometry import vtkOpenFOAMReader

SEEDS = np.random.default_rng(2).uniform([-0.3, -0.3, -1.05], [0.3, 0.3, 0.9], (200, 3))
results, kept, clouds = {}, [], []
window = vtkStringOutputWindow()


def swinging(mesh, **cutting):
    """Particles spiral up the box and down again, so they cross any cut and come back."""
    source = simple.KineflowSyntheticFlow(
        Case="Five Step", Mesh=mesh, Resolution=6, Duration=1.2, NumberOfSteps=5
    )
    algorithm, steps = source.GetClientSideObject(), []
    for time in np.linspace(0, 1.2, 5):
        algorithm.UpdateTimeStep(time, 0, 1, 0)
        step = algorithm.GetOutputDataObject(0).NewInstance()
        step.DeepCopy(algorithm.GetOutputDataObject(0))
        add_array(step.GetPointData(), "Height", vtk_to_numpy(step.GetPoints().GetData())[:, 2])
        steps.append(piece_of(step, **cutting))
    return PieceSeries(np.linspace(0, 1.2, 5), steps)


def steady_image():
    image = vtkImageData()
    image.SetDimensions(9, 9, 41)
    image.SetOrigin(-0.5, -0.5, -1)
    image.SetSpacing(1 / 8, 1 / 8, 1 / 20)
    points = np.array([image.GetPoint(i) for i in range(image.GetNumberOfPoints())])
    whole = with_velocity(image, helix_velocity(points) * [1, 1, 10])
    return PieceSeries([], [whole if RANK == RANKS - 1 else vtkImageData()])


def sliding(path):
    reader, steps = vtkOpenFOAMReader(), []
    reader.SetFileName(path)
    reader.UpdateInformation()
    times = vtk_to_numpy(reader.GetTimeValues())[1:16]
    for time in times:
        reader.UpdateTimeStep(time, 0, 1, 0)
        step = leaves(reader.GetOutput())[0].NewInstance()
        step.DeepCopy(leaves(reader.GetOutput())[0])
        steps.append(piece_of(step))
    return PieceSeries(times, steps)


def apply(kind, series, seeds=None, **properties):
    proxy = kind(
        Input=source_of(with_velocity(make_cloud([0, 0, 0]), np.ones((1, 3)))), **properties
    )
    algorithm = proxy.GetClientSideObject()
    algorithm.SetInputConnection(0, series.GetOutputPort())
    algorithm.SetInputArrayToProcess(0, 0, 0, 0, "")
    if seeds is not None:
        own = PieceSeries([], [make_cloud(np.array_split(seeds, RANKS)[RANK])])
        algorithm.SetInputConnection(1, own.GetOutputPort())
        clouds.append(own)
    kept.append((proxy, series))
    return algorithm


def tracer_of(series, seeds=SEEDS, **properties):
    return apply(simple.KineflowParticleTracer, series, seeds, **properties)


def record(name, algorithm, times):
    for time in times:
        update(algorithm, time)
        outputs = [algorithm.GetOutputDataObject(port) for port in range(3)]
        handovers = outputs[0].GetFieldData().GetArray("Handovers")
        visited = outputs[2].GetCellData()
        results[name, time] = {
            "tables": [
                {k: np.copy(v) for k, v in vars(table_of(output)).items()} for output in outputs[:2]
            ],
            "handovers": handovers.GetValue(0) if handovers else 0,
            "lines": outputs[0].GetNumberOfLines(),
            "visits": [
                vtk_to_numpy(visited.GetArray(array)).copy()
                for array in ("Number", "Visits")
                if visited.HasArray(array)
            ],
        }


def trace_everything(mixer):
    times, measures = [0.5, 1.2, 0.7], {"IntegratedArrays": ["Height"], "ComputePathLength": True}
    record(
        "static",
        tracer_of(swinging("Static"), ReleaseInterval=0.25, SampledArrays=["Height"]),
        times,
    )
    record("ghosts", tracer_of(swinging("Static", ghosts=300), CountVisits=True, **measures), times)
    record(
        "remeshed",
        tracer_of(swinging("Remeshed", holders=max(RANKS - 1, 1)), Direction="Backward"),
        times,
    )
    record("long steps", tracer_of(swinging("Static"), StepControl="Fixed", StepSize=0.3), times)
    record("deforming", tracer_of(swinging("Moving")), times)
    record("pathlines", tracer_of(swinging("Remeshed"), TraceType="Pathlines", **measures), times)
    record(
        "streamlines",
        tracer_of(swinging("Static"), TraceType="Streamlines", Direction="Both"),
        [0.4],
    )
    record(
        "periodic",
        tracer_of(steady_image(), SEEDS[:20], PeriodicTranslations=[0, 0, 2] + [0] * 6),
        [4.5],
    )
    record(
        "spread", tracer_of(swinging("Remeshed"), SpreadParticles=True, ReleaseInterval=0.25), times
    )
    record("streaklines", tracer_of(swinging("Static"), SEEDS[:1], TraceType="Streaklines"), times)
    record(
        "limited", tracer_of(swinging("Static"), ReleaseInterval=0.25, MaximumParticles=300), times
    )
    if mixer:
        angles = np.linspace(0, 6, 100)
        ring = (
            np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
            * np.linspace(0.045, 0.075, 100)[:, None]
        )
        series = sliding(mixer[0])
        record("sliding", tracer_of(series, ring + np.array([0, 0, 0.005])), [series.times[-1]])


def analyse():
    ftle = apply(
        simple.KineflowFTLE, swinging("Remeshed"), IntegrationTime=-1, Dimensions=[6, 7, 15]
    )
    update(ftle, 1.1)
    arrays = ftle.GetOutputDataObject(0).GetPointData()
    results["ftle"] = [
        vtk_to_numpy(arrays.GetArray(name)).copy() for name in ("FTLE", "TracedTime")
    ]
    lines = tracer_of(swinging("Static"), TraceType="Pathlines")
    tracer_of(swinging("Static"), Integrator="Euler", StepControl="Fixed")
    first, second = (kept[i][0] for i in (-2, -1))
    compare = simple.KineflowCompareTraces(Input=second, Reference=first).GetClientSideObject()
    update(compare, 0)
    column = compare.GetOutput().GetColumnByName("MeanDistance")
    results["gaps"] = vtk_to_numpy(column).copy() if column else []
    mapper = simple.KineflowMapToSeeds(Input=first, SeedSource=second).GetClientSideObject()
    mapper.SetInputConnection(0, lines.GetInputConnection(1, 0))
    update(mapper, 1.2)
    results["ages"] = table_of(mapper.GetOutputDataObject(0)).ParticleAge.copy()


def fail_on_the_last_rank():
    vtkOutputWindow.SetInstance(window)
    for fault in ("unreadable", "first", "corrupt", "cancelled"):
        series = swinging("Static")
        index = 0 if fault == "first" else 3
        tracer, good = tracer_of(series), series.steps[index]
        if RANK == RANKS - 1 and fault == "cancelled":
            tracer.AddObserver(
                "ProgressEvent",
                lambda caller, _: caller.SetAbortExecute(caller.GetProgress() > 0.3),
            )
        elif RANK == RANKS - 1:
            series.steps[index] = (
                None if fault != "corrupt" else with_velocity(good, np.ones((1, 3)))
            )
            if fault == "corrupt":
                series.steps[index].SetPoints(
                    make_points(np.full((good.GetNumberOfPoints(), 3), np.nan))
                )
        known = len(window.GetOutput())
        update(tracer, 1.2)
        points, text = tracer.GetOutputDataObject(0).GetNumberOfPoints(), window.GetOutput()[known:]
        series.steps[index] = good
        series.Modified()
        tracer.RemoveObservers("ProgressEvent")
        tracer.SetAbortExecute(False)
        update(tracer, 1.1)
        results[fault] = (points, text, tracer.GetOutputDataObject(0).GetNumberOfPoints())


trace_everything(sys.argv[2:])
analyse()
fail_on_the_last_rank()
(Path(sys.argv[1]) / f"{RANK}.pickle").write_bytes(pickle.dumps(results))
