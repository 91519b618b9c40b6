"""A slow tracer that shares nothing with Kineflow: VTK's own cell interpolation and fine steps."""

import numpy as np
from memory_series import make_cloud
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkCellLocatorStrategy, vtkStaticCellLocator
from vtkmodules.vtkFiltersCore import vtkProbeFilter


class Probe:
    def __init__(self, grid, name):
        self.name = name
        locator = vtkStaticCellLocator()
        locator.SetDataSet(grid)
        locator.BuildLocator()
        locator.UseExistingSearchStructureOn()
        strategy = vtkCellLocatorStrategy()
        strategy.SetCellLocator(locator)
        self.filter = vtkProbeFilter()
        self.filter.SetFindCellStrategy(strategy)
        self.filter.SetSourceData(grid)

    def __call__(self, points):
        """NaN outside the grid."""
        self.filter.SetInputData(make_cloud(np.nan_to_num(points, nan=1e9)))
        self.filter.Update()
        arrays = self.filter.GetOutput().GetPointData()
        values = vtk_to_numpy(arrays.GetArray(self.name)).astype(float)
        values[vtk_to_numpy(arrays.GetArray("vtkValidPointMask")) == 0] = np.nan
        return values


def trace_interval(earlier, later, points, duration, steps):
    """The midpoint rule, with the velocity linear in time."""

    def velocity(at, step):
        return earlier(at) * (1 - step / steps) + later(at) * (step / steps)

    for step in range(steps):
        middle = points + velocity(points, step) * duration / steps / 2
        points = points + velocity(middle, step + 0.5) * duration / steps
    return points
