"""Run by test_client.py, as the client of a server: PORT FOLDER [FLOW_FILE]."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import numpy as np
from model_files import save_and_open
from paraview import servermanager, simple
from pictures import builds_of, look, mismatch, picture_of
from tracing import table_of

FOLDER = Path(sys.argv[2])
LOCAL, REMOTE = 1e6, 0


def received():
    return int((FOLDER / "received").read_text())


def show(port, view, array):
    for other in view.Representations:
        other.Visibility = 0
    display = simple.Show(port, view)
    simple.ColorBy(display, array)
    display.LookupTable.AutomaticRescaleRangeMode = "Never"
    display.LookupTable.RescaleTransferFunction(0, 40)
    return display


def play(motion, view):
    """The worst mismatch of the playback with the frames, and the bytes that came for it."""
    times, colors = (2.0, 15.1), ("POINTS", "Stress")
    look(view, motion, 11)
    start, played, costs = received(), [], []
    view.ViewTime = 0
    display = show(simple.OutputPort(motion, 1), view, colors)
    simple.Render(view)
    costs.append(received() - start)
    builds = builds_of(display, "Playback")
    for view.ViewTime in times:
        start = received()
        played.append(picture_of(view))
        costs.append(received() - start)
    builds = builds_of(display, "Playback") - builds
    show(simple.OutputPort(motion, 0), view, colors)
    mismatches = [
        mismatch(picture, picture_of(view))
        for view.ViewTime, picture in zip(times, played, strict=True)
    ]
    return {
        "mismatch": max(mismatches),
        "first": costs[0],
        "later": max(costs[1:]),
        "builds": builds,
    }


def particles_at(tracer, time):
    tracer.UpdatePipeline(time)
    table = table_of(servermanager.Fetch(tracer))
    order = np.argsort(table.ParticleId)
    return {"ids": table.ParticleId[order].tolist(), "points": table.points[order].tolist()}


def trace_a_turn():
    """About the diagonal of an image that the ranks share, from the emitter that is suggested."""
    flow = simple.Calculator(
        Input=simple.Wavelet(WholeExtent=[-12, 12] * 3),
        Function="cross(iHat + jHat + kHat, coords) / sqrt(3)",
    )
    tracer = simple.KineflowParticleTracer(Input=flow, SteadyDuration=2)
    frames = [particles_at(tracer, time) for time in (0, 2)]
    fields = tracer.FieldData
    handovers = fields["Handovers"].GetRange()[1] if "Handovers" in fields.keys() else 0  # noqa: SIM118
    return {"frames": frames, "handovers": handovers}


def trace_a_file(path):
    """Its reader gives the other ranks nothing."""
    flow = simple.OpenDataFile(path)
    seeds = simple.Line(Point1=[-1, -1, 0.25], Point2=[-1, 1, 0.25], Resolution=20)
    tracer = simple.KineflowParticleTracer(Input=flow, SeedSource=seeds)
    return [particles_at(tracer, flow.TimestepValues[step]) for step in (3, 5, 1)]


def draw_translucent(source, motion, view):
    """Seen along the bridge, so that the ranks' pieces are behind each other."""
    look(view, source, 11, direction=(1, -0.1, 0.1))
    display = show(simple.OutputPort(motion, 1), view, ("POINTS", "Stress"))
    display.Opacity = 0.4
    pictures = [picture_of(view)]
    aged = simple.Calculator(Input=source, ResultArrayName="ParticleAge", Function="1")
    display = show(aged, view, ("POINTS", "Stress"))
    display.Representation = "Kineflow Particles"
    picture_of(view)
    display.FadingAge = 2
    return [*pictures, picture_of(view)]


def main():
    simple.Connect("localhost", int(sys.argv[1]))
    simple._DisableFirstRenderCameraReset()
    view = simple.CreateView("RenderView", ViewSize=[400, 300], OrientationAxesVisibility=0)
    source = simple.KineflowSyntheticStructure(NumberOfPoints=3000, NumberOfSteps=46)
    seen, pictures = {}, []
    for name, view.RemoteRenderThreshold in (("local", LOCAL), ("remote", REMOTE)):
        keys = simple.KineflowKeyFrameReducer(Input=source)
        seen[f"{name} spline"] = play(simple.KineflowBSplineInterpolator(Input=keys), view)
        seen[f"{name} file"] = play(save_and_open(source, FOLDER / f"{name}.kfm"), view)
        cloud = simple.ExtractSurface(Input=source)
        show(cloud, view, ("POINTS", "Stress")).Representation = "Kineflow Particles"
        pictures.append(picture_of(view))
    np.save(FOLDER / "particles.npy", pictures)
    motion = simple.KineflowBSplineInterpolator(Input=source)
    np.save(FOLDER / "translucent.npy", draw_translucent(source, motion, view))
    seen["turn"] = trace_a_turn()
    seen["file"] = [trace_a_file(path) for path in sys.argv[3:]]
    (FOLDER / "seen.json").write_text(json.dumps(seen))
    simple.Disconnect()


main()
