"""Feeds grids that are held in memory to a VTK pipeline as a time series."""

import time

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkPoints
from vtkmodules.vtkCommonDataModel import (
    VTK_TETRA,
    vtkCellArray,
    vtkDataObject,
    vtkPolyData,
    vtkUnstructuredGrid,
)
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline


def make_points(coordinates):
    points = vtkPoints()
    points.SetData(numpy_to_vtk(np.ascontiguousarray(coordinates), deep=True))
    return points


def make_cloud(coordinates):
    cloud = vtkPolyData()
    cloud.SetPoints(make_points(np.asarray(coordinates, float).reshape(-1, 3)))
    return cloud


def make_grid(coordinates, cells, cell_type=VTK_TETRA):
    cell_array = vtkCellArray()
    cell_array.SetData(
        numpy_to_vtkIdTypeArray(np.arange(len(cells) + 1) * cells.shape[1], deep=True),
        numpy_to_vtkIdTypeArray(cells.astype(np.int64).ravel(), deep=True),
    )
    grid = vtkUnstructuredGrid()
    grid.SetPoints(make_points(coordinates))
    grid.SetCells(cell_type, cell_array)
    return grid


def add_array(attributes, name, values):
    array = numpy_to_vtk(np.ascontiguousarray(values), deep=True)
    array.SetName(name)
    attributes.AddArray(array)


def with_velocity(grid, velocity):
    step = grid.NewInstance()
    step.ShallowCopy(grid)
    add_array(step.GetPointData(), "U", velocity)
    return step


class MemorySeries(VTKPythonAlgorithmBase):
    """A step that is None fails as an unreadable file does. `reads` lists the steps asked for."""

    def __init__(self, times, steps):
        super().__init__(nInputPorts=0, nOutputPorts=1, outputType=steps[0].GetClassName())
        self.times = list(times)
        self.steps = steps
        self.reads = []
        self.seconds = 0  # spent here, which a filter's own time leaves out

    def ProcessRequest(self, request, inputs, outputs):
        start = time.perf_counter()
        result = super().ProcessRequest(request, inputs, outputs)
        self.seconds += time.perf_counter() - start
        return result

    def RequestInformation(self, request, inputs, outputs):
        info = outputs.GetInformationObject(0)
        if hasattr(self.steps[0], "GetExtent"):
            info.Set(Pipeline.WHOLE_EXTENT(), self.steps[0].GetExtent(), 6)
        if self.times:
            info.Set(Pipeline.TIME_STEPS(), self.times, len(self.times))
            info.Set(Pipeline.TIME_RANGE(), [self.times[0], self.times[-1]], 2)
        return 1

    def RequestData(self, request, inputs, outputs):
        info = outputs.GetInformationObject(0)
        index = 0
        if self.times and info.Has(Pipeline.UPDATE_TIME_STEP()):
            wanted = info.Get(Pipeline.UPDATE_TIME_STEP())
            index = int(np.argmin(np.abs(np.array(self.times) - wanted)))
        self.reads.append(index)
        if self.steps[index] is None:
            return 0
        output = vtkDataObject.GetData(outputs)
        output.ShallowCopy(self.steps[index])
        if self.times:
            output.GetInformation().Set(vtkDataObject.DATA_TIME_STEP(), self.times[index])
        return 1
