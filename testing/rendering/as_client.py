"""Run by test_model_playback.py, as the client of a server: PORT FILE."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from model_files import save_and_open
from paraview import simple
from pictures import look, mismatch, picture_of

simple.Connect("localhost", int(sys.argv[1]))
source = simple.KineflowSyntheticStructure(NumberOfPoints=3000, NumberOfSteps=30)
view, mismatches = simple.CreateView("RenderView", RemoteRenderThreshold=1000, ViewTime=11), []
for motion in (
    simple.KineflowBSplineInterpolator(Input=source),
    save_and_open(source, sys.argv[2]),
):
    pictures = []
    for port in (0, 1):
        display = simple.Show(simple.OutputPort(motion, port), view)
        simple.ColorBy(display, None)
        simple.Render(view)
        look(view, motion, 0)
        pictures.append(picture_of(view))
        display.Visibility = 0
    mismatches.append(mismatch(*pictures))
Path(sys.argv[2]).with_suffix(".json").write_text(json.dumps(mismatches))
