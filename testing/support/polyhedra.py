"""Splits polyhedra around their centres, so that VTK and Kineflow interpolate in the same cells."""

from itertools import pairwise

import numpy as np
from flow_cases import cell_means, cell_types, grid_at, leaves, times_of
from memory_series import add_array, make_grid
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkIdList
from vtkmodules.vtkCommonDataModel import VTK_POLYHEDRON

static = {}


def faces_of(grid, cell):
    if grid.GetCellType(cell) != VTK_POLYHEDRON:
        shape = grid.GetCell(cell)
        for index in range(shape.GetNumberOfFaces()):
            face = shape.GetFace(index)
            yield [face.GetPointId(i) for i in range(face.GetNumberOfPoints())]
        return
    ids = vtkIdList()
    grid.GetFaceStream(cell, ids)
    stream = map(ids.GetId, range(1, ids.GetNumberOfIds()))
    for size in stream:
        yield [next(stream) for _ in range(size)]


def tetrahedra_of(grid):
    """Each face is a fan from its lowest point, so its two cells agree on it."""
    tetrahedra, first_centre = [], grid.GetNumberOfPoints()
    for cell in range(grid.GetNumberOfCells()):
        for face in faces_of(grid, cell):
            first = face.index(min(face))
            hub, *rim = face[first:] + face[:first]
            tetrahedra += [(hub, b, a, first_centre + cell) for a, b in pairwise(rim)]
    return np.array(tetrahedra)


def with_centres(grid, values):
    return np.vstack([vtk_to_numpy(values), cell_means(grid, values)])


def split_step(data, output):
    grid = leaves(data)[0]
    output.CopyStructure(static["mesh"])
    add_array(output.GetPointData(), "U", with_centres(grid, grid.GetPointData().GetArray("U")))


def without_polyhedra(reader):
    """The reader itself if it gives none. Otherwise its mesh must be static, and its velocity U."""
    grid = grid_at(reader, (times_of(reader) or [0])[0])
    if VTK_POLYHEDRON not in cell_types(grid):
        return reader
    static["mesh"] = make_grid(with_centres(grid, grid.GetPoints().GetData()), tetrahedra_of(grid))
    return simple.ProgrammableFilter(
        Input=reader,
        OutputDataSetType="vtkUnstructuredGrid",
        Script="import polyhedra\n"
        "polyhedra.split_step(self.GetInputDataObject(0, 0), self.GetOutputDataObject(0))",
    )
