"""Lines, surfaces and measures through the pipeline. The core's tests are stricter."""

import numpy as np
import pytest
from flow_cases import CASES, grid_at, random_cell_centres, times_of
from memory_series import MemorySeries, add_array, make_points
from paraview import simple
from tracing import helix_after, make_tracer, particles_at, source_of, table_of
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkImageData, vtkPolyData

SEEDS = np.random.default_rng(5).uniform(-0.3, 0.3, (40, 3))


def output_of(proxy, time, port=0):
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(port)


def lines_of(output):
    cells = output.GetLines()
    rows = vtk_to_numpy(cells.GetConnectivityArray())
    return np.split(rows, vtk_to_numpy(cells.GetOffsetsArray())[1:-1]) if len(rows) else []


def helix():
    return simple.KineflowSyntheticFlow(Case="Helix", Resolution=5, Duration=10, NumberOfSteps=3)


def ramp():
    """A flow of 1 along x through ten unit voxels. `Height` is x, and `Zone` 1 in the middle."""
    image = vtkImageData()
    image.SetDimensions(11, 4, 4)
    points = np.array([image.GetPoint(i) for i in range(image.GetNumberOfPoints())])
    add_array(image.GetPointData(), "U", points * 0 + [1, 0, 0])
    add_array(image.GetPointData(), "Height", points[:, 0])
    add_array(image.GetCellData(), "Zone", np.tile(np.arange(10) // 2 == 2, 9).astype(np.int32))
    return image


def test_pathlines_grow_with_the_animation():
    tracer = make_tracer(helix(), SEEDS, TraceType="Pathlines")
    for time in (0, 1.3, 9, 4):
        output = output_of(tracer, time)
        table, lines = table_of(output), lines_of(output)
        assert len(lines) == len(SEEDS) and output.GetNumberOfVerts() == 0
        exact = helix_after(SEEDS[table.InjectedPointId], table.SimulationTime)
        np.testing.assert_allclose(table.points, exact, atol=3e-5)
        ends = table.SimulationTime[[line[-1] for line in lines]]
        np.testing.assert_allclose(ends, np.minimum(time, 10 * (1 - SEEDS[:, 2])), atol=1e-4)


def test_streamlines_go_both_ways_in_the_field_of_the_present_time():
    flow = simple.KineflowSyntheticFlow(Case="Five Step", Resolution=5, Duration=4, NumberOfSteps=5)
    tracer = make_tracer(flow, SEEDS, TraceType="Streamlines", Direction="Both", MaximumLength=50)
    assert times_of(tracer) == times_of(flow)
    for time, rise in ((0.25, 0.5), (3, -2)):
        table, ended = particles_at(tracer, time)
        exact = helix_after(SEEDS[table.InjectedPointId], table.IntegrationTime)
        exact[:, 2] += (rise - 0.1) * table.IntegrationTime
        np.testing.assert_allclose(table.points, exact, atol=3e-5)
        assert sorted(ended.ParticleId) == list(range(2 * len(SEEDS)))
        np.testing.assert_allclose(
            ended.points[:, 2], np.sign(rise) * (1 - 2 * ended.InjectionStepId), atol=1e-5
        )


def test_streamlines_of_steady_data_have_no_timeline_and_stop_at_rest():
    tracer = make_tracer(
        simple.KineflowSyntheticFlow(Case="Five Step", NumberOfSteps=1, Resolution=4),
        [[0, 0, 0], [0.3, 0, 0]],
        TraceType="Streamlines",
        ComputePathLength=True,
    )
    _, ended = particles_at(tracer, 0)
    assert times_of(tracer) == [] and list(ended.EndReason) == [3, 7]
    assert ended.PathLength[1] == pytest.approx(2 * np.sqrt(6))


def test_measures_reach_both_ports_under_their_names():
    tracer = make_tracer(
        source_of(ramp()),
        [[0.5, 1.2, 1.4], [3, 1.2, 1.4]],
        SampledArrays=["Height"],
        IntegratedArrays=["Height", "Zone"],
        ComputeSpeed=True,
        ComputeVorticity=True,
        ComputeShear=True,
        ComputePathLength=True,
        ComputeResidenceTime=True,
        Region="Sphere",
        StepControl="Fixed",
        StepSize=0.01,
    )
    tracer.Region.Center, tracer.Region.Radius = [5, 1.2, 0.8], 1
    for table, start, end in zip(particles_at(tracer, 8), (0.5, 3), (8.5, 10), strict=True):
        exact = {
            "Height": end,
            "HeightMaximum": end,
            "HeightIntegral": (end**2 - start**2) / 2,
            "Zone": 0,
            "ZoneMaximum": 1,
            "Speed": 1,
            "Vorticity": 0,
            "ShearRate": 0,
            "ShearRateIntegral": 0,
            "ShearRateMaximum": 0,
            "PathLength": end - start,
            "ResidenceTime": 1.6,
        }
        for name, value in exact.items():
            np.testing.assert_allclose(getattr(table, name), value, atol=1e-3, err_msg=name)
        assert table.count == 1 and table.ZoneIntegral[0] == pytest.approx(2, abs=0.011)
    tracer.Region.Radius = 0.5
    assert particles_at(tracer, 8)[0].ResidenceTime[0] == 0


@pytest.mark.parametrize("trace_type", ["Particles", "Pathlines"])
def test_an_array_that_comes_late_is_nan_before_and_absent_from_earlier_frames(
    trace_type, messages
):
    steps = [ramp() for _ in range(4)]
    for step in steps[:2]:
        step.GetPointData().RemoveArray("Height")
    tracer = simple.KineflowParticleTracer(
        SampledArrays=["Height"], TraceType=trace_type, Emitter="Line"
    )
    tracer.Emitter.Point1, tracer.Emitter.Point2, tracer.Emitter.Count = [1, 1, 1], [9.5, 1, 1], 2
    tracer.UpdateVTKObjects()
    algorithm, series = tracer.GetClientSideObject(), MemorySeries(range(4), steps)
    algorithm.SetInputConnection(series.GetOutputPort())

    def tables(time):
        algorithm.UpdateTimeStep(time)
        return [table_of(algorithm.GetOutputDataObject(port)) for port in (0, 1)]

    assert not hasattr(tables(0.7)[0], "Height") and "no array named 'Height'" in messages()
    table, ended = tables(2.5)
    assert table.Height[table.ParticleId == 0][-1] == pytest.approx(3.5) and np.isnan(
        ended.Height[0]
    )
    assert not hasattr(tables(0.7)[0], "Height")


def test_visited_cells_are_the_inputs_with_their_counts():
    seeds = [[0.5, 1.2, 1.4], [3.5, 1.3, 1.6], [8.5, 0.5, 0.5]]
    tracer = make_tracer(source_of(ramp()), seeds)
    assert output_of(tracer, 5, port=2).GetNumberOfCells() == 0
    tracer.CountVisits = True
    visited = output_of(tracer, 5, port=2)
    corners = [visited.GetCell(i).GetBounds()[::2] for i in range(visited.GetNumberOfCells())]
    assert corners == [(8, 0, 0), (9, 0, 0)] + [(x, 1, 1) for x in range(9)]
    assert list(vtk_to_numpy(visited.GetCellData().GetArray("Visits"))) == [
        1,
        1,
        1,
        1,
        1,
        2,
        2,
        2,
        1,
        1,
        1,
    ]
    assert visited.GetCellData().HasArray("Zone")


def test_a_seed_curve_of_loose_segments_is_joined():
    curve, segments = vtkPolyData(), vtkCellArray()
    curve.SetPoints(make_points([[0.3, 0, 0], [0.1, 0, 0], [0.4, 0, 0], [0.2, 0, 0]]))
    for segment in ([0, 2], [1, 3], [0, 3]):
        segments.InsertNextCell(2, segment)
    curve.SetLines(segments)
    tracer = simple.KineflowParticleTracer(
        Input=helix(), SeedSource=source_of(curve), TraceType="Timelines", ReleaseInterval=1
    )
    output = output_of(tracer, 2.5)
    table = table_of(output)
    assert output.GetNumberOfLines() == 3
    for line in lines_of(output):
        assert np.linalg.norm(np.diff(table.points[line], axis=0), axis=1).sum() == pytest.approx(
            0.3, abs=1e-4
        )
    tracer.TraceType = "Streak Surface"
    output = output_of(tracer, 2.5)
    table = table_of(output)
    assert output.GetNumberOfPolys() > table.count and output.GetNumberOfLines() == 0
    np.testing.assert_allclose(
        np.arctan2(table.points[:, 1], table.points[:, 0]), table.ParticleAge, atol=2e-3
    )


def test_a_burst_starts_streaklines_of_its_own():
    tracer = make_tracer(helix(), SEEDS[:3], TraceType="Streaklines")
    tracer.Bursts = [1, 3, 4, 0.1, 0, 0, 0.3, 0, 0, 0, 0, 0] * 2
    output = output_of(tracer, 2)
    table = table_of(output)
    assert output.GetNumberOfLines() == 11 and len(set(table.ParticleId)) == table.count
    assert table.ParticleAge[table.ParticleId < 0].max() == pytest.approx(1)


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ({"TraceType": "Timelines"}, "need a curve of seeds"),
        ({"Direction": "Both"}, "for streamlines only"),
        ({"TraceType": "Pathlines", "LineTolerance": 0}, "LineTolerance is 0"),
        ({"TraceType": "Streaklines", "Spacing": 1e-9}, "Spacing is 1e-09"),
        ({"TraceType": "Streaklines", "MaximumParticles": 15000}, "at least twice"),
    ],
)
def test_bad_settings_name_their_cause(properties, words, messages):
    assert (
        output_of(simple.KineflowParticleTracer(Input=helix(), **properties), 1).GetNumberOfPoints()
        == 0
    )
    assert words in messages()


@pytest.mark.parametrize("case", CASES)
def test_lines_agree_with_particles_on_real_cases(case, data_file):
    flow = simple.OpenDataFile(data_file(case))
    times = times_of(flow) or [0]
    seeds = random_cell_centres(grid_at(flow, times[0]), 20)
    tracer = make_tracer(flow, seeds)
    time = times_of(tracer)[3]
    alive, ended = particles_at(tracer, time)
    places = np.empty_like(seeds)
    places[alive.ParticleId], places[ended.ParticleId] = alive.points, ended.points
    tracer.TraceType, tracer.CountVisits = "Pathlines", True
    output = output_of(tracer, time)
    np.testing.assert_array_equal(
        table_of(output).points[[line[-1] for line in lines_of(output)]], places
    )
    assert output_of(tracer, time, port=2).GetNumberOfCells() > 0
    tracer.TraceType, tracer.CountVisits = "Streaklines", False
    output = output_of(tracer, time)
    assert (
        output.GetNumberOfLines() > 0
        and output.GetLines().GetNumberOfConnectivityIds() > 0.9 * output.GetNumberOfPoints()
    )
    tracer.TraceType = "Streamlines"
    _, ended = particles_at(tracer, (time + times_of(tracer)[2]) / 2 if len(times) > 1 else 0)
    assert ended.count == len(seeds) and 6 not in ended.EndReason
