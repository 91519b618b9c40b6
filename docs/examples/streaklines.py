"""Smoke in the wake of a cylinder: ./run pvpython streaklines.py CASE.foam PICTURE.png"""

import sys

from paraview import simple

flow = simple.OpenDataFile(sys.argv[1], Createcelltopointfiltereddata=1)
smoke = simple.KineflowParticleTracer(Input=flow, TraceType="Streaklines", Emitter="Line")
smoke.Emitter.Point1, smoke.Emitter.Point2 = [-1, -0.66, 0.25], [-1, 0.66, 0.25]
smoke.Emitter.Count = 12
smoke.Period = 5.2

view = simple.CreateRenderView(ViewSize=[1200, 400], OrientationAxesVisibility=0)
view.ViewTime = 80
shown = simple.Show(smoke, view, LineWidth=1.5)
simple.ColorBy(shown, ("POINTS", "InjectedPointId"))
simple.GetColorTransferFunction("InjectedPointId").ApplyPreset("Cool to Warm")
simple.Show(simple.Disk(InnerRadius=0, OuterRadius=0.5, CircumferentialResolution=64), view)
simple.Render(view)
view.CameraParallelProjection, view.CameraParallelScale = 1, 3
view.CameraPosition, view.CameraFocalPoint = [7, 0, 20], [7, 0, 0]
simple.SaveScreenshot(sys.argv[2], view)
