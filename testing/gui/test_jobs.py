"""The README's two jobs, from solver output to a result, with the mouse."""

import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent))

from flow_cases import times_of
from gui_driver import PANEL, PROPERTIES, WINDOW, Gui
from paraview import simple


def test_from_a_flow_to_lines_and_a_table_of_exits(data_file, tmp_path):
    gui = Gui(tmp_path)
    gui.open(data_file("cylinder_re35_ensight"))
    gui.check(f"{WINDOW}/KineflowToolbar/Speed", "visible", "true")
    gui.toolbar("Trace")
    gui.event(f"{PROPERTIES}/ComputeResidenceTime/CheckBox", "set_boolean", "true")
    for kind in ("Streamlines", "Timelines", "Particles"):
        gui.choose("TraceType", kind)
        gui.apply()
        gui.python(f"report({kind}=[tracer().Emitter.GetXMLLabel(), tracer().Emitter.Count])")
    gui.click(f"{WINDOW}/VCRToolbar/actionVCRLastFrame")
    gui.pick(0, 0, 1)
    gui.save_data(tmp_path / "exits.csv")
    gui.click(f"{PANEL}/Help")
    gui.check(f"{WINDOW}/pqHelpWindow/1QTextBrowser0", "documentTitle", "Kineflow Particle Tracer")
    assert gui.run() == {
        "Streamlines": ["Sphere", 100],
        "Timelines": ["Line", 100],
        "Particles": ["Line", 10000],
    }
    exits = np.genfromtxt(tmp_path / "exits.csv", delimiter=",", names=True)
    assert sorted(exits["ParticleId"]) == list(range(10000))
    assert np.all(exits["Points0"] == 15) and np.all(exits["EndReason"] == 1)
    assert np.allclose(exits["ResidenceTime"], exits["EndTime"], rtol=1e-3)


def test_reduce_and_play_keeps_the_look_and_the_time(data_file, tmp_path):
    case, gui = data_file("mug"), Gui(tmp_path)
    reader = simple.OpenDataFile(case)
    times, ranges = times_of(reader), []
    for time in times:
        reader.UpdatePipeline(time)
        ranges += reader.PointData["convected"].GetRange()
    gui.open(case)
    gui.python(
        "shown = Show(); shown.SetRepresentationType('Surface With Edges'); "
        f"ColorBy(shown, ('POINTS', 'convected')); go_to({times[17]})"
    )
    gui.toolbar("Reduce")
    gui.python(
        "report(time=GetActiveView().ViewTime, **look_of('KineflowBSplineInterpolator1', 1))"
    )
    seen = gui.run()
    assert seen.pop("range") == pytest.approx([min(ranges), max(ranges)], abs=0.02 * np.ptp(ranges))
    assert seen == {"time": times[17], "array": "convected", "legend": 1, "edges": 1}
