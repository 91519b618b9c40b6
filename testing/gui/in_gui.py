"""Imported in the GUI's Python shell by the tests."""

import json
import os
import time
from pathlib import Path

from paraview import servermanager, simple
from paraview.simple import *  # noqa: F403
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkWeakReference

RESULTS = Path(os.environ["KINEFLOW_GUI_RESULTS"])
reports = {}
clock = time.monotonic


def report(**values):
    reports.update(values)
    (RESULTS / "reports.json").write_text(json.dumps(reports))


def tracer():
    return simple.FindSource("KineflowParticleTracer1")


def particles():
    points = tracer().GetClientSideObject().GetOutputDataObject(0).GetPoints()
    return vtk_to_numpy(points.GetData()).tolist()


def display(name, port=0):
    return servermanager.GetRepresentation(
        simple.OutputPort(simple.FindSource(name), port), simple.GetActiveView()
    )


def go_to(moment):
    simple.GetAnimationScene().AnimationTime = moment


def aim_at(point):
    view = simple.GetActiveView()
    view.CameraPosition = [point[0], point[1], point[2] + 12]
    view.CameraFocalPoint, view.CameraViewUp = point, [0, 1, 0]
    simple.Render()


def look_of(name, port):
    shown = display(name, port)
    return {
        "array": shown.ColorArrayName[1],
        "range": [shown.LookupTable.RGBPoints[0], shown.LookupTable.RGBPoints[-4]],
        "legend": shown.IsScalarBarVisible(simple.GetActiveView().SMProxy),
        "edges": shown.ShowEdges,
    }


def displays_of(source):
    return [
        shown
        for shown in simple.GetRepresentations().values()
        if shown.GetProperty("Input") and shown.Input.SMProxy == source.SMProxy
    ]


def compose(view, bounds):
    """Leaves only the data in the view, and fits the bounds in it."""
    view.OrientationAxesVisibility = 0
    for shown in view.Representations:
        if shown.GetXMLName() == "ScalarBarWidgetRepresentation":
            shown.Visibility = 0
    simple.Render(view)
    view.CameraPosition, view.CameraFocalPoint, view.CameraViewUp = [1, -2, 1], [0, 0, 0], [0, 0, 1]
    view.SMProxy.ResetCamera(*bounds)


def watch(*proxies):
    """Returns a function that counts their VTK objects that are still alive."""
    references = [vtkWeakReference() for _ in proxies]
    for reference, proxy in zip(references, proxies, strict=True):
        reference.Set(proxy.GetClientSideObject())
    return lambda: sum(reference.Get() is not None for reference in references)


def count_executions(source):
    executions = []
    source.GetClientSideObject().AddObserver("StartEvent", lambda *_: executions.append(1))
    return executions
