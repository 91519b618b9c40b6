"""Runs in the GUI before the recorded clicks: opens the case, and reports when playing ends."""

import json
import os
from pathlib import Path

from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy

RESULTS = Path(os.environ["KINEFLOW_GUI_RESULTS"])


def report(*_):
    tracer = simple.FindSource("KineflowParticleTracer1")
    alive, ended = (tracer.GetClientSideObject().GetOutputDataObject(port) for port in (0, 1))
    simple.SaveScreenshot(str(RESULTS / "view.png"), simple.GetActiveView())
    result = {
        "vectors": list(tracer.Vectors),
        "is_shown": servermanager.GetRepresentation(tracer, simple.GetActiveView()).Visibility,
        "time": simple.GetActiveView().ViewTime,
        "points": vtk_to_numpy(alive.GetPoints().GetData()).tolist(),
        "ended": ended.GetNumberOfPoints(),
    }
    (RESULTS / "result.json").write_text(json.dumps(result))


simple.Line(Point1=[-2, -1, 0.25], Point2=[-2, 1, 0.25], Resolution=99)
simple.Show(simple.OpenDataFile(os.environ["KINEFLOW_GUI_CASE"]), Representation="Outline")
simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
simple.Render()
simple.GetAnimationScene().GetClientSideObject().AddObserver("EndEvent", report)
