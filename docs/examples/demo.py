"""Traces particles through a built-in flow, or through the file that KINEFLOW_DEMO_FILE names.

In the ParaView GUI it leaves the scene ready to play. If KINEFLOW_DEMO_PICTURES names a folder, it
writes a few frames there.
"""

import os
from pathlib import Path
from typing import Any

from paraview import simple


def built_in_case() -> tuple[Any, Any]:
    flow = simple.KineflowSyntheticFlow(Case="ABC", Resolution=32, NumberOfSteps=61, Duration=12)
    seeds = simple.PointSource(Center=[0.1, 0.1, 0], Radius=0.2, NumberOfPoints=1_000_000)
    return flow, seeds


def case_from(path: str) -> tuple[Any, Any]:
    flow = simple.OpenDataFile(path)
    if flow is None:
        raise SystemExit(f"ParaView has no reader for {path}")
    centres = simple.CellCenters(Input=flow)
    return flow, simple.MaskPoints(
        Input=centres, OnRatio=1, RandomSampling=1, MaximumNumberofPoints=100_000
    )


def show(flow: Any, tracer: Any, time: float) -> Any:
    view = simple.GetActiveViewOrCreate("RenderView")
    view.ViewTime = time
    simple.Show(flow, view, Representation="Outline")
    display = simple.Show(tracer, view, PointSize=2)
    simple.ColorBy(display, ("POINTS", tracer.Vectors[1], "Magnitude"))
    arrays = flow.PointData if tracer.Vectors[0] == "POINTS" else flow.CellData
    display.LookupTable.RescaleTransferFunction(*arrays[tracer.Vectors[1]].GetRange(-1))
    display.SetScalarBarVisibility(view, True)
    simple.Render(view)
    bounds = flow.GetDataInformation().GetBounds()
    sizes = [bounds[2 * axis + 1] - bounds[2 * axis] for axis in range(3)]
    thinnest = sizes.index(min(sizes))
    view.CameraFocalPoint = [0, 0, 0]
    view.CameraPosition = [[1, 0.3, 0.2], [0.3, 1, 0.2], [0.2, 0.3, 1]][thinnest]
    view.CameraViewUp = [0, 1, 0] if thinnest == 2 else [0, 0, 1]
    simple.ResetCamera(view)
    return view


def main() -> None:
    path = os.environ.get("KINEFLOW_DEMO_FILE")
    flow, seeds = case_from(path) if path else built_in_case()
    tracer = simple.KineflowParticleTracer(Input=flow, SeedSource=seeds)
    if not path:
        tracer.PeriodicTranslations = [1, 0, 0, 0, 1, 0, 0, 0, 2]
    tracer.UpdatePipelineInformation()
    times = list(tracer.TimestepValues)
    if not times:
        tracer.UpdatePipeline()  # reports the cause
        raise SystemExit(1)
    simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
    view = show(flow, tracer, times[0])
    folder = os.environ.get("KINEFLOW_DEMO_PICTURES")
    for index in range(4 if folder else 0):
        view.ViewSize = [1200, 900]
        view.ViewTime = times[(len(times) - 1) * index // 3]
        picture = Path(str(folder)) / f"particles_{index}.png"
        simple.SaveScreenshot(str(picture), view)
        print(picture)


main()
