"""Plays series through the key frame filters, and checks them with NumPy alone."""

import numpy as np
from flow_cases import leaves, times_of
from memory_series import MemorySeries
from paraview import simple
from tracing import source_of
from vtkmodules.util.numpy_support import vtk_to_numpy


def series_source(times, steps):
    """A proxy whose output is the series, and the algorithm behind it."""
    series = MemorySeries(times, steps)
    source = simple.TemporalShiftScale(Input=source_of(steps[0]))
    source.GetClientSideObject().SetInputConnection(series.GetOutputPort())
    source.UpdatePipelineInformation()
    return source, series


def output_at(proxy, time, port=0):
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(port)


def arrays_at(proxy, time):
    """Copies of all point and cell arrays and the coordinates, joined through the blocks."""
    found = {}
    for block in leaves(output_at(proxy, time)):
        if block.IsA("vtkPointSet") and block.GetPoints():
            found.setdefault("Points", []).append(block.GetPoints().GetData())
        for prefix, data in (("", block.GetPointData()), ("cell ", block.GetCellData())):
            for array in filter(None, map(data.GetArray, range(data.GetNumberOfArrays()))):
                found.setdefault(prefix + array.GetName(), []).append(array)
    return {
        name: np.concatenate(
            [vtk_to_numpy(a).reshape(-1, a.GetNumberOfComponents()) for a in parts]
        )
        for name, parts in found.items()
    }


def reduce_and_interpolate(source, **properties):
    reducer = simple.KineflowKeyFrameReducer(Input=source, **properties)
    return reducer, simple.KineflowBSplineInterpolator(Input=reducer)


def table_of(reducer):
    """The columns and the summary of the second output."""
    table = output_at(reducer, 0, port=1)
    return {
        data.GetArrayName(i): vtk_to_numpy(data.GetArray(i)).copy()
        for data in (table.GetRowData(), table.GetFieldData())
        for i in range(data.GetNumberOfArrays())
    }


def distances(a, b):
    return np.linalg.norm(np.nan_to_num(a.astype(float) - b), axis=1)


def relative_errors(source, rebuilt):
    """By changing array and step: the worst and the RMS error. Anything else must be exact."""
    times, errors, changes = times_of(source), {}, {}
    first = arrays_at(source, times[0])
    for time in times:
        frame, truth = arrays_at(rebuilt, time), arrays_at(source, time)
        assert frame.keys() == truth.keys()
        for name, values in truth.items():
            assert (frame[name].dtype, frame[name].shape) == (values.dtype, values.shape), name
            if values.dtype.kind != "f":
                assert np.array_equal(frame[name], values), name
                continue
            assert np.array_equal(np.isnan(frame[name]), np.isnan(values)), name
            gaps = distances(frame[name], values)
            errors.setdefault(name, []).append([gaps.max(), np.sqrt(np.mean(gaps**2))])
            change = distances(values, first[name]).max()
            changes[name] = max(change, changes.get(name, 0))
    assert all(changes[name] > 0 or not np.any(errors[name]) for name in errors)
    return {name: np.array(errors[name]) / changes[name] for name in errors if changes[name] > 0}
