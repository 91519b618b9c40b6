"""Where dye gathers behind a cylinder: ./run pvpython ftle.py CASE.foam PICTURE.png"""

import sys

from paraview import simple

flow = simple.OpenDataFile(sys.argv[1], Createcelltopointfiltereddata=1)
ftle = simple.KineflowFTLE(Input=flow, IntegrationTime=-8, Dimensions=[600, 200, 1])
ftle.Bounds = [-2, 16, -3, 3, 0.25, 0.25]

view = simple.CreateRenderView(ViewSize=[1200, 400], OrientationAxesVisibility=0)
view.ViewTime = 68
shown = simple.Show(ftle, view, Representation="Surface")
simple.ColorBy(shown, ("POINTS", "FTLE"))
simple.GetColorTransferFunction("FTLE").ApplyPreset("Black-Body Radiation")
simple.GetColorTransferFunction("FTLE").RescaleTransferFunction(0, 0.6)
simple.Render(view)
view.CameraParallelProjection, view.CameraParallelScale = 1, 3
view.CameraPosition, view.CameraFocalPoint = [7, 0, 20], [7, 0, 0]
simple.SaveScreenshot(sys.argv[2], view)
