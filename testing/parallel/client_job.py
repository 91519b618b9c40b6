"""Run by test_client.py, as the client of a server: PORT FOLDER."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import numpy as np
from model_files import save_and_open
from paraview import simple
from pictures import builds_of, look, mismatch, picture_of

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
    (FOLDER / "seen.json").write_text(json.dumps(seen))
    simple.Disconnect()


main()
