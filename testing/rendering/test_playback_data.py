"""Kineflow Playback on the kinds of data that real analyses have."""

import numpy as np
import pytest
from memory_series import add_array, make_grid
from model_files import save_and_open
from paraview import simple
from pictures import look, picture_of
from series_tools import series_source
from test_playback import check_pictures, show_both
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import (
    VTK_LAGRANGE_HEXAHEDRON,
    VTK_QUAD,
    VTK_QUADRATIC_HEXAHEDRON,
    VTK_QUADRATIC_QUAD,
    VTK_QUADRATIC_TETRA,
    VTK_VOXEL,
    vtkImageData,
    vtkMultiBlockDataSet,
    vtkRectilinearGrid,
)
from vtkmodules.vtkFiltersSources import vtkCellTypeSource


def spline_through(steps):
    return simple.KineflowBSplineInterpolator(Input=series_source(range(len(steps)), steps)[0])


def strip(count=3, height=0):
    points = np.array([[x, y, height] for x in range(count + 1) for y in range(2)], float)
    return make_grid(points, np.array([[0, 2, 3, 1]]) + 2 * np.arange(count)[:, None], VTK_QUAD)


def points_of(grid):
    return vtk_to_numpy(grid.GetPoints().GetData())


@pytest.mark.parametrize(
    "cell_type",
    [
        VTK_QUADRATIC_QUAD,
        VTK_QUADRATIC_TETRA,
        VTK_QUADRATIC_HEXAHEDRON,
        VTK_LAGRANGE_HEXAHEDRON,
    ],
)
def test_cells_of_higher_order_bend(view, cell_type):
    def bent(t):
        source = vtkCellTypeSource()
        source.SetCellType(cell_type)
        source.SetBlocksDimensions(3, 2, 2)
        source.Update()
        grid = source.GetOutput()
        points = points_of(grid)
        points[:, 2] += 0.1 * t * points[:, 0] ** 2
        add_array(grid.GetPointData(), "Stress", t * points[:, 0] * points[:, 1])
        return grid

    spline = spline_through([bent(t) for t in range(4)])
    displays = show_both(view, spline, ("POINTS", "Stress"))
    look(view, spline, 3)
    check_pictures(view, displays, [0.5, 2.7])


def moving_image(t):
    image = vtkImageData()
    image.SetExtent(1, 4, 0, 2, 0, 1)
    image.SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1)
    image.SetOrigin(0.1 * t * t, 0, 5)
    image.SetSpacing(1, 1 + 0.2 * t, 1)
    return image


def stretching_grid(t):
    grid = vtkRectilinearGrid()
    grid.SetDimensions(4, 3, 2)
    grid.SetXCoordinates(numpy_to_vtk(np.arange(4.0) ** (1 + 0.1 * t), deep=True))
    grid.SetYCoordinates(numpy_to_vtk(np.arange(3), deep=True))
    grid.SetZCoordinates(numpy_to_vtk(np.array([0, 1 + 0.1 * t * t], np.float32), deep=True))
    return grid


@pytest.mark.parametrize("from_file", [False, True])
@pytest.mark.parametrize("make", [moving_image, stretching_grid])
def test_images_and_rectilinear_grids_move(view, tmp_path, make, from_file):
    spline = spline_through([make(t) for t in range(6)])
    if from_file:
        spline = save_and_open(spline, tmp_path / "grid.kfm")
    displays = show_both(view, spline, ShowEdges=1)
    look(view, spline, 5)
    check_pictures(view, displays, [0, 2.4, 5], 0.02)


def test_blanked_points_hide_their_cells(view):
    def blanked(t):
        image = vtkImageData()
        image.SetDimensions(6, 4, 1)
        flags = np.isin(np.arange(24), [0, 9] if t >= 2 else [0]) * np.uint8(2)
        add_array(image.GetPointData(), "vtkGhostType", flags)
        return image

    spline = spline_through([blanked(t) for t in range(4)])
    displays = show_both(view, spline)
    look(view, spline, 0, (0.2, -1, 3))
    check_pictures(view, displays, [0.5, 2.5])


@pytest.mark.parametrize("kept", ["all steps", "keys", "file"])
def test_hidden_cells_come_back(view, tmp_path, kept):
    """Layers are built, and one goes again. The reducer keeps none of those steps."""

    def built(t):
        grid = strip(6)
        points_of(grid)[:, 2] = 0.02 * t * points_of(grid)[:, 0]
        hidden = (np.arange(6) > t // 2) | (np.arange(6) == 0) * (5 <= t < 8)
        add_array(grid.GetCellData(), "vtkGhostType", hidden * np.uint8(32))
        add_array(grid.GetCellData(), "Age", np.maximum(t // 3 - np.arange(6), 0))
        return grid

    source, _ = series_source(range(12), [built(t) for t in range(12)])
    if kept == "file":
        spline = save_and_open(source, tmp_path / "built.kfm")
    else:
        spline = simple.KineflowBSplineInterpolator(
            Input=simple.KineflowKeyFrameReducer(Input=source) if kept == "keys" else source
        )
    displays = show_both(view, spline, ("CELLS", "Age"))
    look(view, spline, 11)
    check_pictures(view, displays, [0.5, 1.9, 2, 3.5, 5.2, 6.5, 8, 11])


def test_the_range_of_an_integer_array_covers_all_times(view):
    steps = [strip() for _ in range(5)]
    for t, step in enumerate(steps):
        add_array(step.GetCellData(), "State", np.array([0, t % 4, -(t == 2)]))
    played = simple.Show(simple.OutputPort(spline_through(steps), 1), view)
    simple.ColorBy(played, ("CELLS", "State"))
    assert (played.LookupTable.RGBPoints[0], played.LookupTable.RGBPoints[-4]) == (-1, 3)


@pytest.mark.parametrize("from_file", [False, True])
@pytest.mark.parametrize("site", ["POINTS", "CELLS"])
def test_small_changes_of_a_large_value_have_their_colours(view, tmp_path, site, from_file):
    steps = [strip(8) for _ in range(4)]
    for t, step in enumerate(steps):
        add_array(step.GetPointData(), "p", 1e6 + 0.004 * t * points_of(step)[:, 0])
        add_array(step.GetCellData(), "p", 1e6 + 0.004 * t * np.arange(8))
    spline = spline_through(steps)
    if from_file:
        spline = save_and_open(spline, tmp_path / "pressure.kfm")
    displays = show_both(view, spline, (site, "p"))
    assert simple.OutputPort(spline, 1).PointData["p"].GetRange() == pytest.approx(
        (1e6, 1e6 + 0.096), abs=1e-3
    )
    displays[0].LookupTable.RGBPoints = [1e6, 0, 0, 1, 1e6 + 0.096, 1, 0, 0]
    look(view, spline, 0, (0, -1, 3))
    check_pictures(view, displays, [0.7, 3])


def displaced(t, count, applied, has_ground):
    """The first block bends, and already did at the first step. The ground has no displacement."""
    data, beam = vtkMultiBlockDataSet(), strip(count)
    displacement = np.outer(points_of(beam)[:, 0] ** 2, [0, 0, 0.002 * (1 + t)])
    add_array(beam.GetPointData(), "Displacement", displacement)
    points_of(beam)[:] += applied * displacement
    data.SetBlock(0, beam)
    if has_ground:
        data.SetBlock(1, strip(4, -1))
    return data


@pytest.mark.parametrize(
    ("loads", "counts", "applied", "has_ground"),
    [
        ([0, 1, 2, 3], [4] * 4, 0, True),
        ([0, 1, 2, 3], [4] * 4, 1, True),
        ([3], [4], 0, False),
        ([0, 1, 2, 3], [4, 4, 4, 3], 1, False),
    ],
    ids=["ground", "applied with ground", "static", "a last step with its own mesh"],
)
def test_every_displacement_is_scaled(view, loads, counts, applied, has_ground):
    def series(factor):
        pairs = zip(loads, counts, strict=True)
        return spline_through([displaced(t, count, factor, has_ground) for t, count in pairs])

    expected = series(15)
    played, plain = show_both(view, series(applied), stock=expected)
    played.DisplacementArray, played.DisplacementScale = "Displacement", 15
    look(view, expected, 3)
    for time in (1.5, 3):
        check_pictures(view, (played, plain), [time])


def test_faces_that_are_not_exposed_take_no_layers_of_depth_peeling(view):
    def eroding(t):
        points = np.array([[x, y, z] for z in range(21) for y in (0, 1) for x in (0, 1)], float)
        layers = np.array([z for z in range(t, 20 - t) if z != 10])
        grid = make_grid(points, np.arange(8) + 4 * layers[:, None], VTK_VOXEL)
        add_array(grid.GetCellData(), "Side", layers // 10)
        return grid

    spline = spline_through([eroding(t) for t in range(10)])
    displays = show_both(view, spline, ("CELLS", "Side"), Opacity=0.65)
    displays[0].LookupTable.RGBPoints = [0, 0, 0, 1, 1, 1, 0, 0]
    for side in (1, -1):
        look(view, spline, 0, (0.01, 0.01, side))
        view.CameraParallelProjection, view.CameraParallelScale = 1, 1
        view.CameraViewUp = [0, 1, 0]
        check_pictures(view, displays, [0])


def test_playback_survives_reloading_its_file(view, tmp_path):
    source = simple.KineflowSyntheticStructure(NumberOfPoints=900, NumberOfSteps=12)
    reader = save_and_open(source, tmp_path / "bridge.kfm")
    displays = show_both(view, reader)
    look(view, reader, 0)
    picture_of(view)
    simple.ReloadFiles(reader)
    check_pictures(view, displays, [0, 12], 0.02)


def test_playback_follows_the_time_while_geometry_is_cached(view):
    spline = spline_through([stretching_grid(t) for t in range(6)])
    displays = show_both(view, spline)
    look(view, spline, 5)
    view.UseCache = 1
    try:
        for time in (0, 4, 0, 2, 4):
            view.CacheKey = time
            check_pictures(view, displays, [time])
    finally:
        view.UseCache = 0
