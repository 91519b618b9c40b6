"""Real solver output, which is not part of the repository. KINEFLOW_DATA names its folder."""

import os
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import VTK_POLYHEDRON
from vtkmodules.vtkFiltersCore import vtkCellCenters

DATA = Path(os.environ.get("KINEFLOW_DATA", Path(__file__).parents[3] / "shared" / "data"))

# The pattern of each case's file, and its velocity.
CASES = {
    "cavity": ("*.foam", "U"),
    "cylinder_re35_ensight": ("*.case", "velocity"),
    "cylinder_shedding_2d": ("*.foam", "U"),
    "dambreak_amr_3d": ("*.foam", "U"),
    "disk_out_ref": ("*.ex2", "V"),
    "mixer_ami_2d": ("*.foam", "U"),
    "moving_cone": ("*.foam", "U"),
    "sloshing_tank_2d": ("*.foam", "U"),
    "soil_column": ("*.e", "vel"),
    "sphere_drop_layers": ("*.foam", "U"),
    "tjunction_poly_3d": ("*.foam", "U"),
}

STRUCTURES = {"blow_restart": "*.e", "dyna_shell": "d3plot", "frame_elcentro": "*.e", "mug": "*.e"}


def case_file(name):
    return str(next((DATA / name).glob(STRUCTURES.get(name) or CASES[name][0])))


def leaves(data):
    if not data.IsA("vtkCompositeDataSet"):
        return [data]
    iterator, found = data.NewIterator(), []
    iterator.InitTraversal()
    while not iterator.IsDoneWithTraversal():
        found.append(iterator.GetCurrentDataObject())
        iterator.GoToNextItem()
    return found


def cell_types(grid):
    return np.array([grid.GetCellType(cell) for cell in range(grid.GetNumberOfCells())], np.uint8)


def times_of(proxy):
    proxy.UpdatePipelineInformation()
    return list(np.atleast_1d(getattr(proxy, "TimestepValues", None) or []))


def grid_at(proxy, time):
    """A copy of the first block, which in every case is the flow's mesh."""
    proxy.UpdatePipeline(time)
    block = leaves(proxy.GetClientSideObject().GetOutputDataObject(0))[0]
    copy = block.NewInstance()
    copy.DeepCopy(block)
    return copy


def cell_means(grid, values):
    offsets = vtk_to_numpy(grid.GetCells().GetOffsetsArray())
    corners = vtk_to_numpy(values)[vtk_to_numpy(grid.GetCells().GetConnectivityArray())]
    return np.add.reduceat(corners, offsets[:-1]) / np.diff(offsets)[:, None]


def random_cell_centres(grid, count):
    centres = vtkCellCenters()
    centres.SetInputData(grid)
    centres.Update()
    points = vtk_to_numpy(centres.GetOutput().GetPoints().GetData())
    # VTK 9.6 puts the centres of some polyhedra far outside them.
    is_polyhedron = cell_types(grid) == VTK_POLYHEDRON
    if is_polyhedron.any():
        points[is_polyhedron] = cell_means(grid, grid.GetPoints().GetData())[is_polyhedron]
    return points[np.random.default_rng(3).integers(len(points), size=count)].astype(float)
