"""Plays clicks and Python snippets back in the ParaView GUI, and returns what those report."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

WINDOW = "pqClientMainWindow"
PANEL = f"{WINDOW}/propertiesDock/propertiesPanel"
PROPERTIES = (
    f"{PANEL}/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/PropertiesFrame/ProxyPanel"
)
VIEW = (
    f"{WINDOW}/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget/"
    "MultiViewWidget1/Container/Frame.0/CentralWidgetFrame/Viewport"
)


class Gui:
    def __init__(self, folder):
        self.folder, self.events = folder, ElementTree.Element("pqevents")
        self.python(
            f"import sys; sys.path.append({str(Path(__file__).parent)!r}); from in_gui import *"
        )

    def event(self, target, command, arguments=""):
        ElementTree.SubElement(
            self.events, "pqevent", object=target, command=command, arguments=arguments
        )

    def python(self, line):
        """This empties the undo stack."""
        self.event(f"{WINDOW}/pythonShellDock/pythonShell/consoleWidget", "executeCommand", line)

    def click(self, target):
        self.event(target, "activate")

    def toolbar(self, name):
        self.click(f"{WINDOW}/KineflowToolbar/{name}")

    def menu(self, path, entry):
        self.event(f"{WINDOW}/menubar", "activate", path.split("/")[0])
        self.event(f"{WINDOW}/menubar/{path}", "activate", entry)

    def apply(self):
        self.click(f"{PANEL}/Accept")

    def drag(self, start, end):
        """With the left button, between two places given as shares of the view."""
        for command, place, buttons in [
            ("mousePress", start, "1,1"),
            ("mouseMove", end, "0,1"),
            ("mouseRelease", end, "1,0"),
        ]:
            self.event(VIEW, command, f"({place[0]},{place[1]},{buttons},0)")

    def pause(self, seconds):
        self.event(WINDOW, "pause", str(int(1000 * seconds)))

    def run(self, *arguments):
        script = self.folder / "events.xml"
        ElementTree.ElementTree(self.events).write(script)
        plugins = os.environ["PV_PLUGIN_PATH"]
        finished = subprocess.run(
            ["paraview", "--disable-registry", f"--test-script={script}", "--exit", *arguments],
            env={
                **os.environ,
                "PV_PLUGIN_PATH": f"{plugins}:{plugins}Gui",
                "KINEFLOW_GUI_RESULTS": str(self.folder),
            },
            timeout=240,
            capture_output=True,
            text=True,
        )
        output = finished.stdout + finished.stderr
        assert finished.returncode == 0 and not any(
            word in output for word in ("ERR|", "WARN|", "Traceback")
        ), output
        return json.loads((self.folder / "reports.json").read_text())
