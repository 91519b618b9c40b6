"""Saving pictures from the menus, and the lives of views and representations, in the GUI."""

import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent))

from gui_driver import FRAMES, PANEL, WINDOW, Gui
from pictures import mismatch, read_picture

# The source, the toolbar's button, and the rows of the result in the pipeline browser.
SCENES = {
    "particles": ("KineflowSyntheticFlow(Resolution=3, NumberOfSteps=3)", "Trace", (0, 0, 0)),
    "playback": (
        "KineflowSyntheticStructure(NumberOfPoints=3000, NumberOfSteps=3)",
        "Reduce",
        (0, 0, 0, 0, 1),
    ),
}


def save_screenshot(gui, name):
    gui.pick(0)  # a selected tracer shows its emitter
    gui.menu("menu_File", "actionFileSaveScreenshot")
    gui.event(f"{WINDOW}/SaveScreenshotFileDialog", "filesSelected", f"{gui.folder}/{name}.png")
    gui.click(f"{WINDOW}/SaveScreenshotDialog/widget/OKButton")


def save_pictures(gui):
    gui.menu("menu_File", "actionFileSaveAnimation")
    gui.event(f"{WINDOW}/SaveAnimationFileDialog", "filesSelected", f"{gui.folder}/frame.png")
    gui.click(f"{WINDOW}/SaveAnimationDialog/widget/OKButton")
    for index in (1, 0, 2):
        gui.python(f"go_to(source.TimestepValues[{index}])")
        save_screenshot(gui, f"still{index}")


def use_two_views(gui, rows):
    gui.click(f"{FRAMES}/Frame.0/TitleBar/SplitHorizontal")
    gui.python("second = CreateView('RenderView'); AssignViewToLayout(second, GetLayout(first), 2)")
    gui.pick(*rows, eye=True)
    gui.python("compose(second, bounds); alive = watch(*displays_of(result))")
    gui.python("report(at_first=alive()); del second, result")
    save_screenshot(gui, "shown")
    gui.pick(*rows, eye=True)
    save_screenshot(gui, "hidden")
    gui.pick(*rows, eye=True)
    gui.python("compose(GetActiveView(), bounds)")  # ParaView has reset the camera
    save_screenshot(gui, "shown_again")
    gui.click(f"{FRAMES}/Frame.2/TitleBar/Close")
    gui.python("SetActiveView(first); report(after_closing=alive())")
    save_screenshot(gui, "left")
    gui.pick(*rows)
    gui.click(f"{PANEL}/Delete")
    gui.python("HideAll()")  # ParaView has shown the input again
    save_screenshot(gui, "deleted")
    gui.python("report(after_deleting=alive())")


@pytest.fixture(scope="module", params=SCENES)
def session(request, tmp_path_factory):
    source, button, rows = SCENES[request.param]
    gui = Gui(tmp_path_factory.mktemp(request.param))
    gui.python(f"source = {source}; Show(); bounds = source.GetDataInformation().GetBounds()")
    gui.toolbar(button)
    gui.python("result = GetActiveSource(); first = GetActiveView(); Hide(source)")
    gui.python("SetActiveSource(source); compose(first, bounds)")
    save_pictures(gui)
    use_two_views(gui, rows)
    seen = gui.run()
    return seen, {file.stem: read_picture(file) for file in gui.folder.glob("*.png")}


def test_saved_animations_and_screenshots_show_their_times(session):
    _, pictures = session
    frames = [pictures[name] for name in sorted(pictures) if name.startswith("frame")]
    assert len(frames) == 3
    for index, frame in enumerate(frames):
        assert mismatch(frame, pictures[f"still{index}"]) < 0.01
        assert mismatch(frame, frames[index - 1]) > 0.1


def test_hiding_closing_and_deleting_leave_the_rest_and_free_what_went(session):
    seen, pictures = session
    assert mismatch(pictures["shown_again"], pictures["shown"]) == 0
    assert mismatch(pictures["left"], pictures["still2"]) < 0.01
    assert np.ptp(pictures["hidden"], axis=(0, 1)).max() == 0
    assert np.ptp(pictures["deleted"], axis=(0, 1)).max() == 0
    assert seen == {"at_first": 2, "after_closing": 1, "after_deleting": 0}
