"""Measures tetrahedral meshes with NumPy and VTK's probe, independently of the decimator."""

import numpy as np
from memory_series import make_cloud
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkStaticCellLocator
from vtkmodules.vtkFiltersCore import vtkProbeFilter


def points_of(grid):
    return vtk_to_numpy(grid.GetPoints().GetData()).astype(float)


def tets_of(grid):
    return vtk_to_numpy(grid.GetCells().GetConnectivityArray()).reshape(-1, 4)


def volumes_of(grid):
    corners = points_of(grid)[tets_of(grid)]
    edges = corners[:, 1:] - corners[:, :1]
    return np.einsum("ij,ij->i", edges[:, 0], np.cross(edges[:, 1], edges[:, 2])) / 6


def values_of(attributes, name):
    return vtk_to_numpy(attributes.GetArray(name))


def probe(grid, name, places):
    """NaN outside the mesh."""
    prober = vtkProbeFilter()
    prober.SetCellLocatorPrototype(vtkStaticCellLocator())
    prober.SetInputData(make_cloud(places))
    prober.SetSourceData(grid)
    prober.Update()
    found = prober.GetOutput().GetPointData()
    values = values_of(found, name).astype(float)
    values[values_of(found, "vtkValidPointMask") == 0] = np.nan
    return values


def summary_of(proxy):
    proxy.SMProxy.UpdatePropertyInformation()
    return proxy.GetProperty("Summary").GetElement(0)
