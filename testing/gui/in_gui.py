"""Imported in the GUI's Python shell by the tests."""

import json
import os
import time
from pathlib import Path

from paraview import servermanager, simple
from paraview.simple import *  # noqa: F403
from vtkmodules.util.numpy_support import vtk_to_numpy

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


def count_executions(source):
    executions = []
    source.GetClientSideObject().AddObserver("StartEvent", lambda *_: executions.append(1))
    return executions
