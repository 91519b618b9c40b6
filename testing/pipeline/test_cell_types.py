"""Linear flows are exact in every kind of cell and grid."""

import numpy as np
import pytest
from memory_series import add_array, make_grid, make_points
from scipy.spatial import Delaunay
from tracing import helix_after, helix_velocity, make_tracer, particles_at, source_of
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkIdList
from vtkmodules.vtkFiltersGeometry import vtkGeometryFilter
from vtkmodules.vtkFiltersSources import vtkCellTypeSource

SEEDS = np.random.default_rng(0).uniform(-0.6, 0.6, (100, 3))


def points_of(grid):
    return np.array([grid.GetPoint(i) for i in range(grid.GetNumberOfPoints())])


def cells_in_cube(cell_type):
    source = vtkCellTypeSource()
    source.SetCellType(cell_type)
    source.SetBlocksDimensions(4, 4, 4)
    source.Update()
    grid = source.GetOutput()
    points = points_of(grid)
    sizes = np.maximum(np.ptp(points, axis=0), 1e-9)
    grid.SetPoints(
        make_points((points - points.min(axis=0) - np.ptp(points, axis=0) / 2) / sizes * 2.6)
    )
    return grid


def check_helix(grid):
    add_array(grid.GetPointData(), "U", helix_velocity(points_of(grid)))
    alive, _ = particles_at(make_tracer(source_of(grid), SEEDS), 3)
    assert alive.points == pytest.approx(helix_after(SEEDS, 3), abs=1e-5)


@pytest.mark.parametrize(
    "name",
    [
        "TETRA",
        "HEXAHEDRON",
        "WEDGE",
        "PYRAMID",
        "PENTAGONAL_PRISM",
        "HEXAGONAL_PRISM",
        "QUADRATIC_TETRA",
        "QUADRATIC_HEXAHEDRON",
        "QUADRATIC_WEDGE",
        "QUADRATIC_PYRAMID",
    ],
)
def test_solid_cells(name):
    check_helix(cells_in_cube(getattr(model, "VTK_" + name)))


@pytest.mark.parametrize("name", ["TETRA", "HEXAHEDRON", "WEDGE", "PYRAMID", "TRIANGLE", "QUAD"])
def test_the_middle_nodes_of_quadratic_cells_count(name):
    grid = cells_in_cube(getattr(model, "VTK_QUADRATIC_" + name))
    points = points_of(grid)
    velocity = np.random.default_rng(1).normal(size=points.shape) * [1, 1, 0]
    add_array(grid.GetPointData(), "U", velocity)
    used = np.unique(vtk_to_numpy(grid.GetCells().GetConnectivityArray()))
    alive, _ = particles_at(make_tracer(source_of(grid), points[used]), 0)
    assert pytest.approx(velocity[used], abs=1e-4) == alive.U


def image(dimensions=(6, 5, 4)):
    grid = model.vtkImageData()
    grid.SetDimensions(dimensions)
    grid.SetOrigin([-1.0 * (size > 1) for size in dimensions])
    grid.SetSpacing([2 / max(size - 1, 1) for size in dimensions])
    return grid


def test_image_rectilinear_and_curvilinear_grids():
    check_helix(image())
    rectilinear = model.vtkRectilinearGrid()
    rectilinear.SetDimensions(4, 4, 4)
    for axis in "XYZ":
        coordinates = numpy_to_vtk(np.array([-1, -0.1, 0, 1.0]), deep=True)
        getattr(rectilinear, f"Set{axis}Coordinates")(coordinates)
    check_helix(rectilinear)
    curvilinear, points = model.vtkStructuredGrid(), points_of(image())
    curvilinear.SetDimensions(6, 5, 4)
    curvilinear.SetPoints(make_points(1.2 * points + 0.1 * np.sin(3 * points[:, [1, 2, 0]])))
    check_helix(curvilinear)


def hexahedra_of(grid):
    cells = [
        [grid.GetCell(cell).GetPointId(i) for i in (0, 1, 3, 2, 4, 5, 7, 6)]
        for cell in range(grid.GetNumberOfCells())
    ]
    return points_of(grid), np.array(cells)


def test_collapsed_flat_and_inverted_cells():
    points, cells = hexahedra_of(image())
    halves = np.vstack([cells[:, [0, 1, 2, 2, 4, 5, 6, 6]], cells[:, [4, 6, 7, 7, 0, 2, 3, 3]]])
    flat = cells[:, [0, 1, 2, 3, 0, 1, 2, 3]]
    check_helix(make_grid(points, np.vstack([halves, flat]), model.VTK_HEXAHEDRON))
    check_helix(make_grid(points, Delaunay(points).simplices))  # a regular grid gives flat ones


def test_cells_that_share_no_points():
    points, cells = hexahedra_of(image())
    own_ids = np.arange(cells.size).reshape(cells.shape)
    check_helix(make_grid(points[cells.ravel()], own_ids, model.VTK_HEXAHEDRON))


def test_warped_polyhedra_that_are_not_convex():
    points, cells = hexahedra_of(image((7, 7, 7)))
    is_inner = abs(points).max(axis=1, keepdims=True) < 0.99
    points = points + is_inner * np.random.default_rng(2).uniform(-0.15, 0.15, points.shape)
    grid = model.vtkUnstructuredGrid()
    grid.SetPoints(make_points(points))
    for cell in cells:
        faces = [[4, *cell[list(model.vtkHexahedron.GetFaceArray(f))[:4]]] for f in range(6)]
        stream = vtkIdList()
        for value in [6, *np.ravel(faces)]:
            stream.InsertNextId(value)
        grid.InsertNextCell(model.VTK_POLYHEDRON, stream)
    check_helix(grid)


def test_ghost_cells_and_hanging_nodes_change_nothing():
    blocks = model.vtkMultiBlockDataSet()
    for index, (size, low) in enumerate([(5, -1.0), (9, -0.125)]):
        block = image((size + index, size, size))
        block.SetOrigin(low, -1, -1)
        block.SetSpacing(1 / (size - 1), 2 / (size - 1), 2 / (size - 1))
        velocity = helix_velocity(points_of(block))
        if index == 1:
            velocity[:: size + 1] = 99  # only the ghost layer has these
            block.AllocateCellGhostArray()
            vtk_to_numpy(block.GetCellGhostArray())[::size] = 1
        add_array(block.GetPointData(), "U", velocity)
        blocks.SetBlock(index, block)
    alive, _ = particles_at(make_tracer(source_of(blocks), SEEDS), 3)
    assert alive.points == pytest.approx(helix_after(SEEDS, 3), abs=1e-5)


def surface_of(grid):
    surface = vtkGeometryFilter()
    surface.SetInputData(grid)
    surface.Update()
    return surface.GetOutput()


PLANES = {
    "xy": np.eye(3),
    "xz": np.array([[1.0, 0, 0], [0, 0, 1], [0, 1, 0]]),
    "yz": np.array([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]]),
    "skew": np.array([[6, 2, -3], [3, -6, 2], [2, 3, 6]]) / 7,
}


@pytest.mark.parametrize("kind", ["TRIANGLE", "QUAD", "QUADRATIC_TRIANGLE", "polydata"])
@pytest.mark.parametrize(
    ("plane", "components"), [("xy", 2), ("xz", 2), ("yz", 2), ("yz", 3), ("skew", 3)]
)
def test_planar_meshes(kind, plane, components):
    grid = cells_in_cube(getattr(model, "VTK_" + kind, model.VTK_QUAD))
    grid = surface_of(grid) if kind == "polydata" else grid
    axes, points, seeds = PLANES[plane], points_of(grid), SEEDS * [1, 1, 0]
    grid.SetPoints(make_points(points @ axes + 5))
    velocity = helix_velocity(points)  # what leaves the plane is ignored
    add_array(grid.GetPointData(), "U", velocity @ axes if components == 3 else velocity[:, :2])
    alive, _ = particles_at(make_tracer(source_of(grid), seeds @ axes + 5), 3)
    assert alive.points == pytest.approx(helix_after(seeds, 3) * [1, 1, 0] @ axes + 5, abs=1e-5)


@pytest.mark.parametrize("dimensions", [(41, 41, 1), (41, 41, 3)])
@pytest.mark.parametrize("precision", [np.float32, np.float64])
def test_cell_velocities(dimensions, precision):
    grid, seeds = image(dimensions), SEEDS * [1, 1, 0]
    bounds = [grid.GetCell(i).GetBounds() for i in range(grid.GetNumberOfCells())]
    centres = np.reshape(bounds, (-1, 3, 2)).mean(axis=2)
    add_array(grid.GetCellData(), "U", (helix_velocity(centres) * [1, 1, 0]).astype(precision))
    tracer = make_tracer(source_of(grid), seeds)
    assert list(tracer.Vectors) == ["CELLS", "U"]
    expected = helix_after(seeds, 3) * [1, 1, 0]
    assert particles_at(tracer, 3)[0].points == pytest.approx(expected, abs=1e-3)
