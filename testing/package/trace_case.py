"""Traces a file with whichever Kineflow ParaView has found, and prints the result as JSON."""

import json
import sys
from pathlib import Path

from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

flow = simple.OpenDataFile(sys.argv[1])
seeds = simple.Line(Point1=[-1, -1, 0.25], Point2=[-1, 1, 0.25], Resolution=99)
tracer = simple.KineflowParticleTracer(Input=flow, SeedSource=seeds)
tracer.UpdatePipeline(flow.TimestepValues[20])
points = tracer.GetClientSideObject().GetOutputDataObject(0).GetPoints().GetData()
mapped = Path("/proc/self/maps").read_text().splitlines()
(plugin,) = {line.split(maxsplit=5)[5] for line in mapped if line.endswith("/Kineflow.so")}
print(json.dumps({"plugin": plugin, "particles": vtk_to_numpy(points).tolist()}))
