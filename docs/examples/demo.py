"""Shows particles in a built-in flow above a collapsing bridge, or particles in KINEFLOW_DEMO_FILE.

In the ParaView GUI it leaves the scene ready to play. If KINEFLOW_DEMO_PICTURES names a folder, it
writes a few frames there.
"""

import os
from pathlib import Path
from typing import Any

from paraview import simple

DURATION = 18  # the bridge's


def dark_view() -> Any:
    view = simple.CreateView("RenderView", OrientationAxesVisibility=0)
    view.UseColorPaletteForBackground = 0
    view.Background = [0.05, 0.06, 0.09]
    return view


def aim(view: Any, focus: list[float], offset: list[float]) -> None:
    view.CameraFocalPoint = focus
    view.CameraPosition = [start + step for start, step in zip(focus, offset, strict=True)]
    view.CameraViewUp = [0, 1, 0] if abs(offset[2]) == max(map(abs, offset)) else [0, 0, 1]


def colour(display: Any, name: str, limits: tuple[float, float]) -> None:
    simple.ColorBy(display, ("POINTS", name))
    display.LookupTable.ApplyPreset("Turbo")
    display.LookupTable.AutomaticRescaleRangeMode = "Never"
    display.LookupTable.RescaleTransferFunction(*limits)


def show_particles(flow: Any, tracer: Any, view: Any) -> Any:
    simple.Show(flow, view, Representation="Outline")
    display = simple.Show(tracer, view)
    arrays = flow.PointData if tracer.Vectors[0] == "POINTS" else flow.CellData
    colour(display, tracer.Vectors[1], arrays[tracer.Vectors[1]].GetRange(-1))
    display.SetScalarBarVisibility(view, True)
    return display


def built_in_flow(view: Any) -> None:
    flow = simple.KineflowSyntheticFlow(
        Case="ABC", Resolution=32, NumberOfSteps=91, Duration=DURATION
    )
    tracer = simple.KineflowParticleTracer(Input=flow)
    tracer.Emitter = "Sphere"
    tracer.Emitter.Center, tracer.Emitter.Radius = [0.1, 0.1, 0], 0.2
    tracer.Emitter.Count = 1_000_000
    tracer.PeriodicTranslations = [1, 0, 0, 0, 1, 0, 0, 0, 2]
    show_particles(flow, tracer, view).ParticleRadius = 0.003
    aim(view, [0, 0, 0], [3, 0.9, 0])
    view.CameraViewUp = [0, 1, 0]


def built_in_bridge(view: Any) -> None:
    analysis = simple.KineflowSyntheticStructure(Case="Bridge", NumberOfPoints=40_000)
    motion = simple.KineflowBSplineInterpolator(
        Input=simple.KineflowKeyFrameReducer(Input=analysis, Arrays=["Points"])
    )
    display = simple.Show(simple.OutputPort(motion, 1), view)
    colour(display, "Displacement", (0, 45))
    display.LookupTable.RGBPoints = [0, 0.9, 0.86, 0.78, 20, 1, 0.65, 0.2, 45, 0.85, 0.15, 0.1]
    display.SetScalarBarVisibility(view, True)
    aim(view, [142, 0, 16], [-70, -210, 50])


def built_in_scene(layout: Any) -> list[float]:
    upper, lower = dark_view(), dark_view()
    cell = layout.SplitVertical(0, 0.62)
    layout.AssignView(cell, upper)
    layout.AssignView(cell + 1, lower)
    built_in_flow(upper)
    built_in_bridge(lower)
    return [0, DURATION]


def scene_from(path: str, layout: Any) -> list[float]:
    flow = simple.OpenDataFile(path)
    if flow is None:
        raise SystemExit(f"ParaView has no reader for {path}")
    centres = simple.CellCenters(Input=flow)
    seeds = simple.MaskPoints(
        Input=centres, OnRatio=1, RandomSampling=1, MaximumNumberofPoints=100_000
    )
    tracer = simple.KineflowParticleTracer(Input=flow, SeedSource=seeds)
    tracer.UpdatePipelineInformation()
    times = list(tracer.TimestepValues)
    if not times:
        tracer.UpdatePipeline()  # reports the cause
        raise SystemExit(1)
    view = dark_view()
    layout.AssignView(0, view)
    view.ViewTime = times[0]
    show_particles(flow, tracer, view)
    bounds = flow.GetDataInformation().GetBounds()
    sizes = [bounds[2 * axis + 1] - bounds[2 * axis] for axis in range(3)]
    aim(view, [0, 0, 0], [[1, 0.3, 0.2], [0.3, 1, 0.2], [0.2, 0.3, 1]][sizes.index(min(sizes))])
    simple.ResetCamera(view)
    return times


def main() -> None:
    simple._DisableFirstRenderCameraReset()
    if simple.GetActiveView():
        simple.RemoveViewsAndLayouts()
    layout = simple.CreateLayout("Kineflow")
    path = os.environ.get("KINEFLOW_DEMO_FILE")
    times = scene_from(path, layout) if path else built_in_scene(layout)
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    if not path:
        scene.PlayMode, scene.NumberOfFrames = "Sequence", 181
    simple.RenderAllViews()
    folder = os.environ.get("KINEFLOW_DEMO_PICTURES")
    for index in range(4 if folder else 0):
        layout.SetSize(1200, 900)
        scene.AnimationTime = times[0] + (times[-1] - times[0]) * index / 3
        picture = Path(str(folder)) / f"frame_{index}.png"
        simple.SaveScreenshot(str(picture), layout)
        print(picture)


main()
