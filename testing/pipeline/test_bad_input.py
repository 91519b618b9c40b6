import shutil

import numpy as np
import pytest
from memory_series import MemorySeries, add_array, make_cloud, make_grid, with_velocity
from paraview import simple
from tracing import make_tracer, particles_at, source_of, table_of
from vtkmodules.vtkCommonDataModel import VTK_HEXAHEDRON, vtkMultiBlockDataSet, vtkUnstructuredGrid

CORNERS = np.array([[x, y, z] for z in (0, 1.0) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]])
SEED = [[0.1, 0.5, 0.5]]


def cube(shift=0, ids=(0, 1, 2, 3, 4, 5, 6, 7)):
    grid = make_grid(CORNERS + np.array([shift, 0, 0]), np.array([ids]), VTK_HEXAHEDRON)
    return with_velocity(grid, np.tile([0.1, 0, 0], (8, 1)))


def trace_series(series, time, tracer=None, **properties):
    """Through the VTK pipeline, since a proxy cannot have a Python algorithm as its input."""
    tracer = tracer or make_tracer(source_of(series.steps[0]), SEED, **properties)
    algorithm = tracer.GetClientSideObject()
    algorithm.SetInputConnection(0, series.GetOutputPort())
    algorithm.UpdateTimeStep(time)
    return table_of(algorithm.GetOutputDataObject(0)), tracer


def without_velocity():
    grid = cube()
    grid.GetPointData().RemoveArray("U")
    return grid


def bent_surface():
    grid = make_grid(CORNERS, np.array([[0, 1, 2], [0, 1, 5]]), 5)
    return with_velocity(grid, CORNERS)


@pytest.mark.parametrize(
    ("make_input", "seeds", "properties", "words"),
    [
        (without_velocity, SEED, {}, "no vector array"),
        (vtkUnstructuredGrid, SEED, {}, "no cells"),
        (lambda: make_cloud(CORNERS), SEED, {}, "no cells"),
        (bent_surface, SEED, {}, "not flat"),
        (lambda: cube(ids=[0, 1, 2, 3, 4, 5, 6, 8]), SEED, {}, "point id out of range"),
        (cube, [], {}, "no seeds"),
        (cube, SEED, {"Vectors": ["POINTS", "%s%n"]}, "no point array named '%s%n'"),
        (cube, SEED, {"StepControl": "Fixed", "StepSize": 0}, "StepSize is 0"),
        (cube, SEED, {"Tolerance": -1}, "Tolerance is -1"),
        (cube, SEED * 3, {"MaximumParticles": 2}, "fewer than the 3 seeds"),
        (cube, SEED, {"WallBoxes": [1, 0, 0, 1, 0, 1]}, "Box 0 of WallBoxes"),
        (cube, SEED, {"WallBoxes": [0, 1] * 3 * 33}, "the limit is 32"),
    ],
)
def test_the_error_names_the_cause(messages, make_input, seeds, properties, words):
    alive, _ = particles_at(make_tracer(source_of(make_input()), seeds, **properties), 1)
    assert alive.count == 0
    assert words in messages()


@pytest.mark.skipif(shutil.which("nvidia-smi") is not None, reason="this machine may have a GPU")
def test_asking_for_cuda_where_there_is_none(messages):
    tracer = make_tracer(source_of(cube()), SEED, Device="CUDA")
    assert particles_at(tracer, 1)[0].count == 0
    assert "CUDA is not available" in messages()
    tracer.Device = "Auto"
    assert particles_at(tracer, 1)[0].count == 1


@pytest.mark.parametrize(("times", "words"), [([0, 1, 1], "repeated"), ([0, 2, 1], "out of order")])
def test_bad_times(messages, times, words):
    alive, _ = trace_series(MemorySeries(times, [cube()] * 3), 1)
    assert alive.count == 0
    assert words in messages()


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (lambda: None, "could not be read"),
        (vtkUnstructuredGrid, "no cells"),
        (without_velocity, "no point array named 'U'"),
    ],
)
def test_an_unreadable_step_is_named_and_earlier_times_still_work(messages, broken, words):
    series = MemorySeries([0, 1, 2, 3], [cube(), cube(), broken(), cube()])
    alive, tracer = trace_series(series, 3)
    text = messages()
    assert alive.count == 0
    assert "Step 2 of the input (time 2)" in text and words in text
    assert trace_series(series, 1, tracer)[0].points[0, 0] == pytest.approx(0.2)


def composite(*grids):
    blocks = vtkMultiBlockDataSet()
    for index, grid in enumerate(grids):
        blocks.SetBlock(index, grid)
    return blocks


def test_blocks_and_arrays_may_come_and_go():
    marked = cube()
    add_array(marked.GetPointData(), "Mark", np.full(8, 7.0))
    steps = [
        composite(marked, None),
        composite(marked, cube(1), without_velocity()),
        composite(cube(), cube(1)),
        composite(None, cube(1)),
    ]
    series = MemorySeries([0, 4, 10, 15], steps)
    alive, tracer = trace_series(series, 2, SampledArrays=["Mark"])
    assert alive.Mark == pytest.approx([7])
    assert np.isnan(trace_series(series, 7, tracer)[0].Mark).all()
    assert trace_series(series, 15, tracer)[0].points[0, 0] == pytest.approx(1.6)


def test_a_sampled_array_that_is_missing_is_named(messages):
    tracer = make_tracer(source_of(cube()), SEED, SampledArrays=["Pressure"])
    assert particles_at(tracer, 1)[0].count == 1
    assert "no array named 'Pressure'" in messages()


def test_a_small_memory_budget_rereads_steps_and_changes_no_result():
    series = MemorySeries(range(8), [cube() for _ in range(8)])
    _, tracer = trace_series(series, 7, MemoryBudget=1e-6)
    assert series.reads == list(range(8))
    assert trace_series(series, 2, tracer)[0].points[0, 0] == pytest.approx(0.3)
    assert series.reads[8:] == [0, 1, 2]


def test_a_synthetic_flow_past_its_limit_is_refused(messages):
    simple.KineflowSyntheticFlow(Resolution=5000).UpdatePipeline()
    assert "between 1 and 350" in messages()
