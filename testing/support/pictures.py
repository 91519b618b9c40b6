"""Takes pictures of a render view, as NumPy arrays."""

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader


def pixels_of(image):
    width, height, _ = image.GetDimensions()
    pixels = vtk_to_numpy(image.GetPointData().GetScalars())
    return pixels.reshape(height, width, -1)[:, :, :3].astype(int)


def picture_of(view):
    simple.Render(view)
    image = view.SMProxy.CaptureWindow(1)
    image.UnRegister(None)
    return pixels_of(image)


def read_picture(path):
    reader = vtkPNGReader()
    reader.SetFileName(str(path))
    reader.Update()
    return pixels_of(reader.GetOutput())


def is_drawn(picture):
    return np.any(picture != picture[0, 0], axis=2)


def mismatch(picture, expected):
    """The share of the drawn pixels that clearly differ."""
    drawn = is_drawn(picture) | is_drawn(expected)
    assert drawn.sum() > 200
    return (np.abs(picture - expected).max(axis=2) > 12).sum() / drawn.sum()


def look(view, proxy, time, direction=(1, -2, 1)):
    """Points the camera at where the proxy's data is at a time, and keeps it there."""
    proxy.UpdatePipeline(time)
    bounds = np.reshape(proxy.GetDataInformation().GetBounds(), (3, 2))
    view.CameraFocalPoint = bounds.mean(axis=1)
    view.CameraPosition = bounds.mean(axis=1) + np.linalg.norm(
        np.ptp(bounds, axis=1)
    ) * 1.7 * np.array(direction) / np.linalg.norm(direction)
    view.CameraViewUp = [0, 0, 1]


def count_executions(*proxies):
    """Returns a list that grows whenever one of them executes."""
    executions = []
    for proxy in proxies:
        proxy.GetClientSideObject().AddObserver("StartEvent", lambda *_: executions.append(1))
    return executions


def builds_of(display, kind):
    display.SMProxy.UpdatePropertyInformation()
    return display.GetPropertyValue(f"{kind}BuildCount")
