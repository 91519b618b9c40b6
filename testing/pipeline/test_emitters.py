"""Emitters and bursts."""

import numpy as np
import pytest
from paraview import simple
from tracing import make_tracer, particles_at
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonTransforms import vtkTransform


def helix_after(points, duration):
    x, y, z = np.transpose(points)
    cosine, sine = np.cos(duration), np.sin(duration)
    return np.c_[x * cosine - y * sine, x * sine + y * cosine, z + 0.1 * duration]


def emitted(shape, **properties):
    tracer = simple.KineflowParticleTracer(Input=simple.KineflowSyntheticFlow(Resolution=2))
    tracer.Emitter = shape
    for name, value in {"Count": 4000, **properties}.items():
        setattr(tracer.Emitter, name, value)
    alive, ended = particles_at(tracer, 0)
    assert (alive.count, ended.count) == (4000, 0)
    return alive.points


def check_uniform(shares):
    shares = np.reshape(shares, (4000, -1))
    assert np.abs(np.sort(shares, axis=0) - np.linspace(0, 1, 4000)[:, None]).max() < 0.005


def test_each_shape_is_filled_evenly():
    offsets = emitted("Sphere", Center=[0.1, 0, 0.3], Radius=0.2) - [0.1, 0, 0.3]
    radii = np.linalg.norm(offsets, axis=1)
    check_uniform(np.c_[(radii / 0.2) ** 3, (1 + offsets / radii[:, None]) / 2])
    assert np.allclose(
        emitted("Line", Point1=[0, 0, -1], Point2=[0.4, 0, 1]),
        np.linspace([0, 0, -1], [0.4, 0, 1], 4000),
    )
    square = emitted("Plane", Origin=[0, 0, 0.5], Normal=[0, 0, 3], Size=0.6)
    assert np.allclose(square[:, 2], 0.5)
    check_uniform(square[:, :2] / 0.6 + 0.5)
    box = vtkTransform()  # as ParaView's box widget has it
    box.Translate(-0.1, 0, 0)
    box.RotateZ(30), box.RotateX(10), box.RotateY(200), box.Scale(0.1, 0.2, 0.3)
    points = emitted("Box", Position=[-0.1, 0, 0], Rotation=[10, 200, 30], Length=[0.1, 0.2, 0.3])
    check_uniform([box.GetInverse().TransformPoint(point) for point in points])


def test_a_burst_joins_without_tracing_the_others_again():
    seeds = np.random.default_rng(1).uniform(-0.3, 0.3, (500, 3))
    tracer = make_tracer(
        simple.KineflowSyntheticFlow(Resolution=3, Mesh="Moving"),
        seeds,
        StepControl="Fixed",
        StepSize=0.05,
        SampledArrays=["Velocity"],
    )
    assert tracer.Emitter.GetXMLLabel() == "None"
    before, _ = particles_at(tracer, 2)
    line, high = [3, 5, 0.1, 0, 0, 0.3, 0, 0, 0, 0, 0], [3, 2, 0, 0, 0.95, 0, 0, 2, 0, 0, 0]
    tracer.Bursts = [1.5, *line, 3, *high]
    alive, _ = particles_at(tracer, 2)
    steps = (
        tracer.GetClientSideObject().GetOutputDataObject(0).GetFieldData().GetArray("StepsTaken")
    )
    assert steps.GetValue(0) == 5 * (10 + 1)
    assert np.array_equal(alive.points[:500], before.points)
    assert np.allclose(
        alive.points[500:], helix_after(np.linspace([0.1, 0, 0], [0.3, 0, 0], 5), 0.5), atol=1e-6
    )
    assert list(alive.ParticleId[500:]) == [-1, -2, -3, -4, -5]
    assert np.allclose(alive.ParticleAge[500:], 0.5)
    assert particles_at(tracer, 1)[0].count == 500
    alive, ended = particles_at(tracer, 4)
    assert alive.count == 505
    assert (list(ended.ParticleId), list(ended.InjectionStepId)) == ([-6, -7], [-2, -2])
    assert np.allclose(ended.EndTime, [3.5, 3], atol=1e-4)
    tracer.Bursts = []
    assert particles_at(tracer, 4)[0].count == 500


@pytest.mark.parametrize("turn", [[0, 0, 0], [90, 0, 0], [0, 90, 0]])
def test_the_default_line_lies_in_a_flat_flow(turn):
    sheet = simple.Transform(Input=simple.Plane(XResolution=8, YResolution=8))
    sheet.Transform.Rotate = turn
    flow = simple.Calculator(Input=sheet, ResultArrayName="U", Function="0 * coords")
    tracer = simple.KineflowParticleTracer(Input=flow, Emitter="Line")
    tracer.Emitter.Count = 20
    tracer.UpdatePipeline(0)
    cloud = tracer.GetClientSideObject().GetOutputDataObject(0)
    assert cloud.GetNumberOfPoints() == 20
    assert cloud.GetLength() > 0.05


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ({"Emitter": "None"}, "choose a SeedSource or an Emitter"),
        ({"Bursts": [0, 9] + [1] * 10}, "shape of a burst"),
        ({"Bursts": [0, 1, 1e9] + [1] * 9}, "Count must be from 1"),
        ({"Bursts": [0, 4, 5] + [0] * 9}, "Normal must not be zero"),
    ],
)
def test_bad_emitters_name_their_cause(messages, properties, words):
    tracer = simple.KineflowParticleTracer(
        Input=simple.KineflowSyntheticFlow(Resolution=2), **properties
    )
    assert particles_at(tracer, 1)[0].count == 0
    assert words in messages()


@pytest.mark.parametrize("bursts", [[], [0.5, 1, 300, 0, 0, 0.4, 0.1, 0, 0, 0, 0, 0]])
def test_ranges_are_those_of_the_values_downstream_too(bursts):
    flow = simple.KineflowSyntheticFlow(Resolution=2)
    tracer = simple.KineflowParticleTracer(Input=flow, ReleaseInterval=0.4, Bursts=bursts)
    tracer.Emitter.Count = 30_000
    some = simple.Threshold(Input=tracer, Scalars=["POINTS", "ParticleId"], UpperThreshold=9)
    some.LowerThreshold = 0
    some.UpdatePipeline(1)
    for proxy in (some, tracer):
        output = proxy.GetClientSideObject().GetOutputDataObject(0)
        data = output.GetPointData()
        arrays = [data.GetArray(i) for i in range(data.GetNumberOfArrays())]
        for array in [*arrays, output.GetPoints().GetData()]:
            values = vtk_to_numpy(array).reshape(array.GetNumberOfTuples(), -1).astype(float)
            columns = dict(enumerate(values.T))
            if len(columns) > 1:
                columns[-1] = np.linalg.norm(values, axis=1)
            for component, column in columns.items():
                expected = pytest.approx((column.min(), column.max()), rel=1e-12)
                assert array.GetRange(component) == expected
                assert array.GetFiniteRange(component) == expected
