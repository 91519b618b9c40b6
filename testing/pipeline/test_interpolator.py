"""The interpolator on its own, on every kind of data."""

import numpy as np
import pytest
from flow_cases import leaves, times_of
from memory_series import add_array, make_cloud, make_grid, make_points
from paraview import simple
from scipy.interpolate import make_interp_spline
from series_tools import arrays_at, output_at, reduce_and_interpolate, series_source
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import (
    VTK_LINE,
    vtkImageData,
    vtkMultiBlockDataSet,
    vtkPartitionedDataSetCollection,
    vtkRectilinearGrid,
    vtkStructuredGrid,
)
from vtkmodules.vtkFiltersCore import vtkThreshold
from vtkmodules.vtkFiltersSources import vtkPlaneSource


def interpolate(times, steps, **properties):
    return simple.KineflowBSplineInterpolator(Input=series_source(times, steps)[0], **properties)


@pytest.mark.parametrize("knots", ["Key Times", "Uniform"])
@pytest.mark.parametrize(("count", "share"), [(6, 1e-8), (40, 0.1)])
def test_it_is_scipys_cubic_b_spline_but_for_a_share_of_that_ones_error(knots, count, share):
    def curve(u):
        return np.c_[np.sin(u), np.cos(1.3 * u), np.exp(-u)] - 3

    times = np.cumsum(np.random.default_rng(5).uniform(0.1, 0.4, count))
    parameters = times if knots == "Key Times" else np.arange(count) / 4
    spline = interpolate(times, [make_cloud(point) for point in curve(parameters)], Knots=knots)
    shown = np.linspace(times[0], times[-1], 150)
    between = np.interp(shown, times, parameters)
    expected = make_interp_spline(parameters, curve(parameters), k=3)(between)
    gaps = np.abs([arrays_at(spline, time)["Points"][0] for time in shown] - expected)
    assert gaps.max() < share * np.abs(expected - curve(between)).max()
    assert np.median(gaps) < 1e-7


def test_a_turning_point_keeps_its_radius():
    angles = np.radians(np.arange(0, 361, 45))
    spline = interpolate(angles, [make_cloud([10 * np.cos(a), 10 * np.sin(a), 0]) for a in angles])
    radii = [np.linalg.norm(arrays_at(spline, a)["Points"]) for a in np.linspace(0.8, 5.4, 50)]
    assert np.allclose(radii, 10, atol=0.05)


def image(t):
    data = vtkImageData()
    data.SetExtent(1, 3, 0, 1, 0, 1)
    data.SetOrigin(t, 0, 0)
    return data


def rectilinear(t):
    data = vtkRectilinearGrid()
    data.SetDimensions(3, 1, 1)
    data.SetXCoordinates(numpy_to_vtk(np.array([1 + t, 5, 9.0]), deep=True))
    return data


def curvilinear(t):
    data = vtkStructuredGrid()
    data.SetDimensions(2, 2, 1)
    data.SetPoints(
        make_points(
            np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0.0]]) + np.array([1 + t, 0, 0])
        )
    )
    return data


def shell(t):
    plane = vtkPlaneSource()
    plane.SetCenter(1.5 + t, 0, 0)
    plane.Update()
    return plane.GetOutput()


def beams(t):
    return make_grid(
        np.arange(9.0).reshape(3, 3) + np.array([1 + t, 0, 0]), np.array([[0, 1], [1, 2]]), VTK_LINE
    )


KINDS = [image, rectilinear, curvilinear, shell, beams]


def with_arrays(data, t):
    points, cells = data.GetNumberOfPoints(), data.GetNumberOfCells()
    add_array(data.GetPointData(), "T", np.full(points, t * t, np.float32))
    add_array(data.GetPointData(), "Id", np.full(points, 2**60 + 1 + int(t)))
    add_array(data.GetCellData(), "S", np.full((cells, 6), -2.0 * t))
    data.GetCellData().GetArray("S").SetComponentName(3, "XY")
    data.GetPointData().SetActiveScalars("T")
    return data


def multiblock(t):
    inner, outer = vtkMultiBlockDataSet(), vtkMultiBlockDataSet()
    for index, kind in enumerate(KINDS):
        inner.SetBlock(2 * index, with_arrays(kind(t), t))
    outer.SetBlock(1, inner)
    outer.GetMetaData(1).Set(outer.NAME(), "Frame")
    return outer


def collection(t):
    data = vtkPartitionedDataSetCollection()
    for index, kind in enumerate(KINDS):
        data.SetPartition(index // 2, index % 2, with_arrays(kind(t), t))
    data.GetMetaData(1).Set(data.NAME(), "Frame")
    return data


@pytest.mark.parametrize("reduces", [False, True])
@pytest.mark.parametrize("kind", [*KINDS, multiblock, collection])
def test_every_kind_of_data_is_blended_but_for_its_integers(kind, reduces):
    steps = [with_arrays(kind(t), t) if kind in KINDS else kind(t) for t in np.arange(12.0)]
    source, _ = series_source(range(12), steps)
    spline = (
        reduce_and_interpolate(source, Tolerance=1e-6)[1]
        if reduces
        else interpolate(range(12), steps)
    )
    frame = output_at(spline, 4.5)
    assert frame.GetClassName() == steps[0].GetClassName()
    assert frame.GetFieldData().GetAbstractArray("Backend").GetValue(0).startswith(("CPU", "CUDA"))
    assert kind in KINDS or frame.GetMetaData(1).Get(frame.NAME()) == "Frame"
    for block, original in zip(leaves(frame), leaves(steps[0]), strict=True):
        assert block.GetClassName() == original.GetClassName()
        assert block.GetNumberOfCells() == original.GetNumberOfCells()
        assert block.GetPoint(0)[0] == pytest.approx(5.5)
        assert np.allclose(vtk_to_numpy(block.GetPointData().GetScalars()), 4.5**2)
        assert set(vtk_to_numpy(block.GetPointData().GetArray("Id"))) == {2**60 + 5}
        assert np.allclose(vtk_to_numpy(block.GetCellData().GetArray("S")), -9)
        assert block.GetCellData().GetArray("S").GetComponentName(3) == "XY"


def test_frames_share_connectivity_and_do_not_change_later():
    spline = interpolate(range(9), [beams(t) for t in range(9)])
    frames = [type(beams(0))() for _ in range(8)]
    for t, frame in enumerate(frames):
        frame.ShallowCopy(output_at(spline, t + 0.5))
    assert len({frame.GetCells().GetConnectivityArray().__this__ for frame in frames}) == 1
    assert [frame.GetPoint(0)[0] for frame in frames] == pytest.approx(np.arange(8) + 1.5)


def test_a_reader_that_overwrites_its_arrays_is_played_rightly():
    shared = beams(0)

    class Overwriting(list):
        def __getitem__(self, t):
            vtk_to_numpy(shared.GetPoints().GetData())[0, 0] = t
            return shared

    assert output_at(interpolate(range(9), Overwriting()), 3.5).GetPoint(0)[0] == pytest.approx(3.5)


def eroding_beams(t, drops_points):
    """Beam i is deleted at time 20 - 4 i. Node n is at height n t^2."""
    nodes = np.arange(6)
    grid = make_grid(
        np.c_[nodes, 0 * nodes, nodes * t * t].astype(float),
        np.c_[nodes[:-1], nodes[1:]][::-1],
        VTK_LINE,
    )
    add_array(grid.GetCellData(), "Life", 20 - 4 * nodes[4::-1])
    add_array(grid.GetCellData(), "Force", nodes[4::-1] * 1.0 * t)
    if drops_points:
        add_array(grid.GetPointData(), "Node", nodes + 100)
        grid.GetPointData().SetActiveGlobalIds("Node")
    alive = vtkThreshold()
    alive.SetInputData(grid)
    alive.SetInputArrayToProcess(0, 0, 0, 1, "Life")
    alive.SetLowerThreshold(t + 0.5)
    alive.Update()
    step = alive.GetOutput()
    if not drops_points:
        cells = np.c_[nodes[:-1], nodes[1:]][::-1][-step.GetNumberOfCells() :]
        whole = make_grid(vtk_to_numpy(grid.GetPoints().GetData()), cells, VTK_LINE)
        whole.GetCellData().ShallowCopy(step.GetCellData())
        return whole
    return step


@pytest.mark.parametrize("reduces", [False, True])
@pytest.mark.parametrize("drops_points", [False, True])
def test_nodes_move_on_smoothly_while_elements_are_deleted(drops_points, reduces):
    steps = [eroding_beams(t, drops_points) for t in range(18)]
    source, _ = series_source(range(18), steps)
    keys = simple.KineflowKeyFrameReducer(Input=source, Tolerance=0.002) if reduces else source
    spline = simple.KineflowBSplineInterpolator(Input=keys)
    for time in np.arange(0, 17, 0.25):
        frame, held = arrays_at(spline, time), arrays_at(source, int(time))
        assert np.array_equal(frame["cell Life"], held["cell Life"])
        assert np.allclose(frame["cell Force"], (20 - held["cell Life"]) / 4 * time, atol=0.14)
        nodes = held["Points"][:, 0]
        assert np.array_equal(frame["Points"][:, 0], nodes)
        gaps = np.abs(frame["Points"][:, 2] - nodes * time**2)
        assert gaps[nodes < 2].max() < 1e-3
        assert gaps.max() < (7 if drops_points else 1e-3)
    assert not reduces or len(times_of(keys)) < (18 if drops_points else 12)


def test_nothing_is_blended_across_a_new_mesh_but_other_blocks_go_on():
    steps = [vtkMultiBlockDataSet() for _ in range(10)]
    for t, step in enumerate(steps):
        order = np.array([0, 1, 2] if t < 5 else [2, 0, 1])
        points = np.empty((3, 3))
        points[order] = np.arange(9.0).reshape(3, 3) + np.array([t * t, 0, 0])
        step.SetBlock(0, make_grid(points, order[np.array([[0, 1], [1, 2]])], VTK_LINE))
        step.SetBlock(1, beams(t * t))
    spline = interpolate(range(10), steps)
    for time, expected in [(3.5, 3.5**2), (4.5, 16), (5.5, 5.5**2)]:
        renumbered, other = leaves(output_at(spline, time))
        assert renumbered.GetCell(0).GetPoints().GetPoint(0) == pytest.approx((expected, 1, 2))
        assert other.GetPoint(0)[0] == pytest.approx(1 + time**2)


@pytest.mark.parametrize(("times", "expected"), [([], 1), ([3], 1), ([3, 5], 1.25)])
def test_no_time_one_step_and_two_steps(times, expected):
    source, _ = series_source(times, [beams(0), beams(1)])
    for spline in (
        simple.KineflowBSplineInterpolator(Input=source),
        reduce_and_interpolate(source)[1],
    ):
        assert times_of(spline) == times
        assert output_at(spline, 3.5).GetPoint(0)[0] == pytest.approx(expected)
        assert output_at(spline, -100).GetPoint(0)[0] == 1


def test_a_nan_stays_in_its_own_value_and_interval():
    steps = [make_cloud([[t, t, 0]]) for t in range(12)]
    steps[6] = make_cloud([[np.nan, 6, 0]])
    spline = interpolate(range(12), steps)
    for time in np.arange(0.5, 11):
        expected = [[np.nan if time == 6.5 else time, time, 0]]
        assert np.allclose(arrays_at(spline, time)["Points"], expected, equal_nan=True)


def test_times_that_do_not_increase_are_refused(messages):
    assert output_at(interpolate([0, 2, 2], [beams(0)] * 3), 1).GetNumberOfPoints() == 0
    assert "times must increase" in messages()
