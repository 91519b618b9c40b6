"""The reducer, on real and synthetic analyses."""

import numpy as np
import pytest
from flow_cases import cell_types, leaves, times_of
from memory_series import add_array, make_cloud
from paraview import simple
from series_tools import (
    arrays_at,
    output_at,
    reduce_and_interpolate,
    relative_errors,
    series_source,
    table_of,
)
from vtkmodules.util.numpy_support import vtk_to_numpy


def open_case(data_file, name):
    if name in ("Bridge", "Tower"):
        return simple.KineflowSyntheticStructure(Case=name, NumberOfPoints=4000, NumberOfSteps=600)
    return simple.OpenDataFile(data_file(name))


@pytest.mark.parametrize(
    "name",
    ["frame_elcentro", "blow_restart", "soil_column", "dyna_shell", "mug", "Bridge", "Tower"],
)
def test_every_array_of_every_frame_is_within_the_bound_as_reported(data_file, name):
    source = open_case(data_file, name)
    reducer, spline = reduce_and_interpolate(source, Tolerance=0.03)
    table = table_of(reducer)
    assert times_of(spline) == times_of(source) == list(table["Time"])
    assert times_of(reducer) == list(table["Time"][table["Key Frames"] < 0])
    errors = relative_errors(source, spline)
    assert errors
    for array, error in errors.items():
        assert error.max() <= 0.03
        column = array.removeprefix("cell ")
        reported = np.c_[table[f"{column} Worst"], table[f"{column} RMS"]]
        assert np.allclose(reported, error, atol=1e-6), array
    assert table["WorstError"] == pytest.approx(max(e.max() for e in errors.values()), abs=1e-6)
    assert table["NumberOfKeyFrames"] == len(times_of(reducer))


def test_the_displacement_of_the_frame_takes_at_most_110_keys(data_file):
    source = open_case(data_file, "frame_elcentro")
    reducer, spline = reduce_and_interpolate(source, Arrays=["DISPL"])
    errors = relative_errors(source, spline)
    assert len(times_of(reducer)) <= 110
    assert errors["DISPL"].max() <= 0.01 < errors["VonMises"].max()
    table = table_of(reducer)
    assert table["VonMises Worst"].max() == pytest.approx(errors["VonMises"].max(), rel=1e-5)
    assert 0.9996 < table["Similarity"] < 1
    assert table["BytesKept"] == len(times_of(reducer)) * 3008 * 7 * 8
    assert min(arrays_at(spline, t)["VonMises"].min() for t in np.linspace(0, 10, 300)) >= 0


@pytest.mark.parametrize("knots", ["Key Times", "Uniform"])
@pytest.mark.parametrize(
    ("name", "count"), [("frame_elcentro", 101), ("Bridge", 55), ("Tower", 85)]
)
def test_error_bound_needs_at_most_half_the_keys_of_clustering(data_file, name, count, knots):
    reducer = simple.KineflowKeyFrameReducer(
        Input=open_case(data_file, name),
        Arrays=["Points"],
        Method="Clustering",
        NumberOfKeyFrames=count,
        Knots=knots,
    )
    clustered = table_of(reducer)
    reducer.Method, reducer.NumberOfKeyFrames, reducer.Knots = "Error Bound", 0, "Key Times"
    reducer.Tolerance = clustered["WorstError"][0]
    assert clustered["NumberOfKeyFrames"] == count >= 2 * table_of(reducer)["NumberOfKeyFrames"]


def test_the_interpolator_uses_the_knots_that_were_measured_with():
    source = simple.KineflowSyntheticStructure(Case="Tower", NumberOfPoints=100, NumberOfSteps=300)
    reducer, spline = reduce_and_interpolate(
        source, Method="Clustering", MemoryBudget=0.1, Knots="Uniform"
    )
    table = table_of(reducer)
    assert 0.09e6 < table["BytesKept"] <= 0.1e6
    assert np.allclose(
        relative_errors(source, spline)["Points"][:, 0], table["Points Worst"], atol=1e-5
    )


def hexahedron_volumes(grid):
    """Signed, from the Jacobian at the centre."""
    starts = vtk_to_numpy(grid.GetCells().GetOffsetsArray())[:-1]
    starts = starts[cell_types(grid) == 12]
    ids = vtk_to_numpy(grid.GetCells().GetConnectivityArray())[starts[:, None] + np.arange(8)]
    signs = [[-1, 1, 1, -1] * 2, [-1, -1, 1, 1] * 2, [-1] * 4 + [1] * 4]
    return np.linalg.det(np.array(signs) / 4 @ vtk_to_numpy(grid.GetPoints().GetData())[ids])


@pytest.mark.parametrize("reduces", [False, True])
def test_a_renumbered_mesh_gives_no_inverted_cell(data_file, reduces):
    source = open_case(data_file, "sphere_drop_layers")
    keys = simple.KineflowKeyFrameReducer(Input=source, Arrays=["Points"]) if reduces else source
    spline = simple.KineflowBSplineInterpolator(Input=keys, NumberOfFrames=88)
    times, heights = times_of(spline), set()
    for time in times:
        grid = leaves(output_at(spline, time))[0]
        assert hexahedron_volumes(grid).min() > 0
        heights.add(vtk_to_numpy(grid.GetPoints().GetData())[:, 1].sum())
    assert len(times) == 88
    assert len(heights) > 50


def test_elements_vanish_at_their_true_time():
    source = simple.KineflowSyntheticStructure(NumberOfPoints=4000, NumberOfSteps=200)
    reducer, spline = reduce_and_interpolate(source, Arrays=["Points"], Tolerance=0.05)
    times = np.array(times_of(source))
    counts = np.array([output_at(source, time).GetNumberOfCells() for time in times])
    assert len(set(times[1:][np.diff(counts) < 0]) - set(times_of(reducer))) > 10
    for time, count in zip(times, counts, strict=True):
        assert output_at(spline, time + 0.05).GetNumberOfCells() == count


def waves(count=60):
    steps = [make_cloud([[np.sin(t / 5), 0, 0], [0, t, 0]]) for t in range(count)]
    return series_source(range(count), steps)


def test_nothing_is_read_until_the_result_is_wanted_and_playing_reads_nothing():
    source, series = waves()
    source.UpdatePipeline(0)
    series.reads.clear()
    reducer = simple.KineflowKeyFrameReducer(Input=source)
    reducer.Tolerance = 0.001
    assert series.reads == []
    keys = times_of(reducer)
    assert 2 < len(keys) < 30
    assert sorted(series.reads) in (list(range(60)), list(range(1, 60)))
    spline = simple.KineflowBSplineInterpolator(Input=reducer, NumberOfFrames=200)
    source.UpdatePipeline(7)
    series.reads.clear()
    for time in times_of(spline):
        output_at(spline, time)
    assert arrays_at(reducer, keys[3] + 0.5)["Points"][1, 1] == keys[3]
    assert series.reads == []
    reducer.Tolerance = 0.01
    reducer.UpdatePipeline()
    assert len(reducer.TimestepValues) < len(keys)


def test_a_filter_between_the_two_keeps_the_original_timeline():
    source, _ = waves()
    moved = simple.Transform(Input=simple.KineflowKeyFrameReducer(Input=source, Tolerance=1e-4))
    moved.Transform.Translate = [0, 0, 2]
    spline = simple.KineflowBSplineInterpolator(Input=moved)
    assert times_of(spline) == list(range(60))
    assert np.allclose(
        arrays_at(spline, 31)["Points"], [[np.sin(6.2), 0, 2], [0, 31, 2]], atol=0.01
    )


def test_cancelling_stops_the_reading_and_the_reducer_works_afterwards():
    source, series = waves()
    reducer = simple.KineflowKeyFrameReducer(Input=source)
    algorithm = reducer.GetClientSideObject()
    observer = algorithm.AddObserver(
        "ProgressEvent", lambda *_: algorithm.GetProgress() > 0.1 and algorithm.SetAbortExecute(1)
    )
    assert output_at(reducer, 0).GetNumberOfPoints() == 0
    assert len(series.reads) < 25
    algorithm.RemoveObserver(observer)
    reducer.Tolerance = 0.02
    assert output_at(reducer, 0).GetNumberOfPoints() == 2


def test_nan_and_missing_arrays_come_back_where_they_were():
    steps = [make_cloud([[t, 0, 0], [0, t, 0]]) for t in range(40)]
    for t, step in enumerate(steps):
        add_array(step.GetPointData(), "T", np.array([t, np.nan if 10 <= t < 14 else 2.0 * t]))
        add_array(step.GetPointData(), "Zone", np.array([t // 7, 5]))
        add_array(step.GetFieldData(), "Energy", np.array([t * t * 1.0]))
        if not 25 <= t < 30:
            add_array(step.GetPointData(), "Late", np.array([t, 1.0]))
    source, _ = series_source(range(40), steps)
    reducer, spline = reduce_and_interpolate(source)
    assert len(times_of(reducer)) <= 10
    for t in range(40):
        frame, truth = arrays_at(spline, t), arrays_at(source, t)
        assert frame.keys() == truth.keys()
        assert all(np.allclose(frame[name], truth[name], equal_nan=True) for name in truth)
        assert output_at(spline, t).GetFieldData().GetArray("Energy").GetValue(0) == t * t


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ({"Arrays": ["Speed"]}, "no floating-point array named 'Speed'"),
        ({"Tolerance": -1}, "Tolerance must be 0 or more"),
        ({"NumberOfKeyFrames": 1}, "this series needs 2"),
        ({"MemoryBudget": 1e-6}, "MemoryBudget is too small"),
        ({"unreadable": 17}, "Step 17 of the input (time 17): It could not be read."),
    ],
)
def test_bad_input_names_its_cause(messages, properties, words):
    source, series = waves()
    if "unreadable" in properties:
        series.steps[properties.pop("unreadable")] = None
    _, spline = reduce_and_interpolate(source, **properties)
    assert output_at(spline, 3).GetNumberOfPoints() == 0
    assert words in messages()
