"""Saving and opening a model file from the GUI's menus."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from gui_driver import WINDOW, Gui


def test_save_data_then_open_shows_the_playback(tmp_path):
    path, gui = str(tmp_path / "bridge.kfm"), Gui(tmp_path)
    gui.python("source = KineflowSyntheticStructure(NumberOfPoints=9000, NumberOfSteps=91); Show()")
    gui.save_data(path)
    gui.python("Delete(source)")
    gui.open(path)
    gui.python(
        "go_to(9); Render(); played = display('bridge.kfm', 1); "
        "report(kind=str(played.Representation), visible=played.Visibility, "
        "frames=display('bridge.kfm') is not None, steps=len(GetTimeKeeper().TimestepValues))"
    )
    gui.check(f"{WINDOW}/variableToolbar/displayColor/Variables", "enabled", "true")
    assert gui.run() == {"kind": "'Kineflow Playback'", "visible": 1, "frames": False, "steps": 91}
