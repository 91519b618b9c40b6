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
FRAMES = (
    f"{WINDOW}/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget/"
    "MultiViewWidget1/Container"
)
VIEW = f"{FRAMES}/Frame.0/CentralWidgetFrame/Viewport"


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

    def check(self, target, name, value):
        """The run fails unless the widget's Qt property has this value."""
        ElementTree.SubElement(
            self.events, "pqcheck", object=target, property=name, arguments=value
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

    def open(self, path):
        self.menu("menu_File", "actionFileOpen")
        self.event(f"{WINDOW}/FileOpenDialog", "filesSelected", str(path))
        self.apply()

    def save_data(self, path):
        self.menu("menu_File", "actionFileSaveData")
        self.event(f"{WINDOW}/FileSaveDialog", "filesSelected", str(path))
        self.click(f"{WINDOW}/WriterSettingsDialog/widget/OKButton")

    def pick(self, *rows, eye=False):
        """Clicks an item of the pipeline browser, by its row at each level under the server."""
        browser = f"{WINDOW}/pipelineBrowserDock/pipelineBrowser"
        item = "/0:0" + "".join(f"/{row}:0" for row in rows[:-1]) + f"/{rows[-1]}:{int(eye)}"
        place = f"0,{9 if eye else 50},9,{item}"
        self.event(browser, "mousePress", f"1,1,{place}")
        self.event(browser, "mouseRelease", f"1,0,{place}")

    def choose(self, name, entry):
        self.event(f"{PROPERTIES}/{name}/ComboBox", "activated", entry)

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
