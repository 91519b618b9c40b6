"""Saves and opens model files, and takes data apart so that it can be compared exactly."""

import sys
from pathlib import Path

import numpy as np
from flow_cases import cell_types, times_of
from paraview import simple
from series_tools import output_at
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkIdList
from vtkmodules.vtkCommonDataModel import VTK_POLYHEDRON, vtkCompositeDataSet

sys.path.insert(0, str(Path(__file__).parents[2] / "docs" / "examples"))

from read_model import Model

__all__ = ["Model", "check_round_trip", "contents_of", "save_and_open"]


def save_and_open(source, path, **properties):
    simple.SaveData(str(path), proxy=source, **properties)
    return simple.OpenDataFile(str(path))


def values_of(array):
    if array.IsA("vtkDataArray") and not array.IsA("vtkBitArray"):
        return vtk_to_numpy(array).reshape(-1, array.GetNumberOfComponents()).copy()
    return [array.GetValue(i) for i in range(array.GetNumberOfValues())]


def cells_of(block):
    if block.IsA("vtkUnstructuredGrid") and block.GetNumberOfCells():
        types, ids, faces = cell_types(block), vtkIdList(), []
        for cell in np.flatnonzero(types == VTK_POLYHEDRON):
            block.GetFaceStream(cell, ids)
            faces.append([ids.GetId(i) for i in range(ids.GetNumberOfIds())])
        lists, others = [block.GetCells()], [types.tobytes(), faces]
    elif block.IsA("vtkExplicitStructuredGrid"):
        lists, others = [block.GetCells()], [block.GetExtent()]
    elif block.IsA("vtkPolyData"):
        lists, others = (
            [block.GetVerts(), block.GetLines(), block.GetPolys(), block.GetStrips()],
            [],
        )
    else:
        return block.GetExtent() if hasattr(block, "GetExtent") else None
    arrays = [a for each in lists for a in (each.GetOffsetsArray(), each.GetConnectivityArray())]
    return [vtk_to_numpy(array).astype(np.int64).tobytes() for array in arrays] + others


def contents_of(data, path=()):
    """Everything in it, by where it is. Arrays that may be approximate have keys that start `~`."""
    found = {("type", *path): data and data.GetClassName()}
    if not data:
        return found
    for place in range(3):
        arrays = data.GetAttributesAsFieldData(place)
        for i in range(arrays.GetNumberOfArrays() if arrays else 0):
            array = arrays.GetAbstractArray(i)
            key, values = (place, array.GetName(), *path), values_of(array)
            if key[:2] == (2, "Backend"):
                continue
            role = arrays.IsArrayAnAttribute(i) if place < 2 else -1
            names = [array.GetComponentName(c) for c in range(array.GetNumberOfComponents())]
            found["about", *key] = (array.GetDataType(), names, role)
            is_real = array.GetDataTypeAsString() in ("float", "double") and place < 2
            found["~" if is_real and role not in (5, 6) else "=", *key] = values
    if data.IsA("vtkDataSet"):
        found["cells", *path] = cells_of(data)
        if data.IsA("vtkPointSet") and data.GetNumberOfPoints():
            found["~", 0, "Points", *path] = values_of(data.GetPoints().GetData())
        elif not data.IsA("vtkPointSet"):
            found["points", *path] = [data.GetPoint(i) for i in range(data.GetNumberOfPoints())]
        return found
    if data.IsA("vtkPartitionedDataSetCollection") and data.GetDataAssembly():
        found["assembly", *path] = data.GetDataAssembly().GetChildNodes(0)
    children, place = data.NewTreeIterator(), 0
    children.VisitOnlyLeavesOff(), children.TraverseSubTreeOff(), children.SkipEmptyNodesOff()
    children.InitTraversal()
    while not children.IsDoneWithTraversal():
        about = children.HasCurrentMetaData() and children.GetCurrentMetaData()
        found["name", *path, place] = (about and about.Get(vtkCompositeDataSet.NAME())) or None
        found |= contents_of(children.GetCurrentDataObject(), (*path, place))
        children.GoToNextItem()
        place += 1
    return found


@np.errstate(invalid="ignore")
def lengths(a, b):
    return np.linalg.norm(np.nan_to_num(a.astype(float) - b, posinf=0, neginf=0), axis=1)


def check_round_trip(source, reader, tolerance):
    """Checks every step, and returns each changing array's worst error as a share of its change.

    Tuples are followed by an array named Id. Without one, a change counts from the first step
    whose block has as many.
    """
    assert times_of(reader) == times_of(source)
    errors, changes, origins, negatives = {}, {}, {}, {}
    for time in times_of(source) or [0]:
        truth, frame = contents_of(output_at(source, time)), contents_of(output_at(reader, time))
        assert frame.keys() == truth.keys()
        for key, values in truth.items():
            if not isinstance(values, np.ndarray):
                assert frame[key] == values, key
            elif key[0] == "=" or not len(values):
                assert frame[key].tobytes() == values.tobytes(), key
            else:
                is_odd, name = ~np.isfinite(values), key[1:3]
                assert np.array_equal(frame[key][is_odd], values[is_odd], equal_nan=True), key
                assert np.isfinite(frame[key][~is_odd]).all(), key
                signs = negatives.get(key, (False, False))
                negatives[key] = signs[0] or (values < 0).any(), signs[1] or (frame[key] < 0).any()
                ids = truth.get(("=", key[1], "Id", *key[3:]))
                if ids is None:
                    origin = origins.setdefault((key, values.shape), values)
                else:
                    by_id = origins.setdefault(key, dict(zip(ids.ravel(), values, strict=True)))
                    origin = np.array([by_id[each] for each in ids.ravel()])
                change = lengths(values, origin).max()
                changes[name] = max(change, changes.get(name, 0))
                errors[name] = max(lengths(frame[key], values).max(), errors.get(name, 0))
    assert (False, True) not in negatives.values()
    assert all(errors[name] <= tolerance * changes[name] for name in errors), (errors, changes)
    return {name[1]: errors[name] / changes[name] for name in errors if changes[name]}
