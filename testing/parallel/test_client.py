"""The tracer, both representations and the GUI, as the client of a server of one or two ranks."""

import json
import select
import socket
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "gui")]

from flow_cases import DATA, case_file
from gui_driver import PROPERTIES, WINDOW, Gui
from launch import TIME_LIMIT
from pictures import mismatch
from scipy.spatial.transform import Rotation
from server import server_on


def relay(listener, port, tally):
    """Passes a client's connection on to the server, and counts the bytes that come back."""
    with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
        total = 0
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            for end in select.select([client, server], [], [])[0]:
                if not (data := end.recv(1 << 20)):
                    return
                if end is server:
                    total += len(data)
                    with tally.open("r+") as file:
                        file.write(f"{total:20}")
                (client if end is server else server).sendall(data)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """By the server's ranks: what the client left."""
    found = {ranks: tmp_path_factory.mktemp("client") for ranks in (1, 2)}
    flows = [case_file("cylinder_shedding_2d")] if DATA.is_dir() else []
    for ranks, folder in found.items():
        (folder / "received").write_text("0")
        with server_on(ranks) as port, socket.create_server(("127.0.0.1", 0)) as listener:
            arguments = (listener, port, folder / "received")
            threading.Thread(target=relay, args=arguments, daemon=True).start()
            script = Path(__file__).with_name("client_job.py")
            client = subprocess.run(
                ["pvpython", script, str(listener.getsockname()[1]), folder, *flows],
                timeout=TIME_LIMIT,
                capture_output=True,
                text=True,
            )
            assert (folder / "seen.json").exists() and "ERR|" not in client.stderr, client.stderr
    return found


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("model", ["spline", "file"])
def test_a_model_plays_as_its_frames_and_crosses_once(folders, ranks, model):
    seen = json.loads((folders[ranks] / "seen.json").read_text())
    local, remote = seen[f"local {model}"], seen[f"remote {model}"]
    assert local["mismatch"] < 0.01 and remote["mismatch"] < 0.01
    assert local["first"] > 300_000 and local["later"] < 2000
    assert remote["first"] < local["first"] / 2 and remote["later"] > 2000


def test_particles_look_the_same_wherever_they_are_drawn(folders):
    pictures = [each for ranks in (1, 2) for each in np.load(folders[ranks] / "particles.npy")]
    assert all(mismatch(picture, pictures[0]) < 0.02 for picture in pictures[1:])


def test_translucent_things_are_blended_as_on_one_rank(folders):
    one, two = (np.load(folders[ranks] / "translucent.npy") for ranks in (1, 2))
    assert all(mismatch(*pair) < 0.01 for pair in zip(two, one, strict=True))


def test_the_tracer_starts_from_the_same_emitter_and_hands_particles_over(folders):
    one, two = (json.loads((folders[ranks] / "seen.json").read_text())["turn"] for ranks in (1, 2))
    first, last = two["frames"]
    assert first == one["frames"][0] and first["ids"] == last["ids"] and two["handovers"] > 100
    turn = Rotation.from_rotvec(np.full(3, 2 / np.sqrt(3)))
    np.testing.assert_allclose(last["points"], turn.apply(first["points"]), atol=1e-3)


def test_a_real_case_is_traced_as_on_one_rank(folders, data_file):
    """A step that reaches the edge of a piece is halved, so paths differ by the steps' errors."""
    one, two = (json.loads((folders[ranks] / "seen.json").read_text())["file"] for ranks in (1, 2))
    for expected, frame in zip(one[0], two[0], strict=True):
        assert frame["ids"] == expected["ids"] != []
        np.testing.assert_allclose(frame["points"], expected["points"], atol=5e-4)


def start_gui(folder, rendering):
    gui = Gui(folder)
    gui.python(
        f"view = GetActiveView(); view.RemoteRenderThreshold = {1e6 * (rendering == 'local')}"
    )
    gui.python("count = lambda source: source.GetDataInformation().GetNumberOfPoints()")
    gui.python("summary = lambda: GetActiveSource().GetProperty('Summary').GetElement(0)")
    return gui


def use_series_filters(gui, path):
    gui.python("source = KineflowSyntheticStructure(NumberOfPoints=9000, NumberOfSteps=91); Show()")
    gui.menu("menu_File", "actionFileSaveData")
    gui.event(f"{WINDOW}/FileSaveDialog", "filesSelected", path)
    gui.click(f"{WINDOW}/WriterSettingsDialog/widget/OKButton")
    gui.menu("menuFilters/Kineflow", "KineflowKeyFrameReducer")
    gui.event(f"{PROPERTIES}/Tolerance/DoubleLineEdit0", "set_string", "0.05")
    gui.apply()
    gui.python("report(keys=len(GetActiveSource().TimestepValues), reducer=summary())")
    gui.python("report(rows=GetActiveSource()[1].GetDataInformation().GetNumberOfRows())")
    gui.python("SetActiveView(view)")
    gui.menu("menuFilters/Kineflow", "KineflowBSplineInterpolator")
    gui.apply()
    gui.python("report(spline=str(display('KineflowBSplineInterpolator1', 1).Representation))")
    gui.python("report(interpolator=summary()); HideAll()")
    gui.menu("menu_File", "actionFileOpen")
    gui.event(f"{WINDOW}/FileOpenDialog", "filesSelected", path)
    gui.apply()
    gui.python("report(file=str(display('bridge.kfm', 1).Representation), reader=summary())")
    gui.python("report(points=[count(source), count(GetActiveSource()[0])]); HideAll()")
    gui.python("SetActiveSource(source)")
    gui.toolbar("Reduce")
    gui.event(f"{WINDOW}/KineflowToolbar/RealTime", "set_boolean", "true")
    gui.pause(1)
    gui.event(f"{WINDOW}/KineflowToolbar/RealTime", "set_boolean", "false")
    gui.python("report(time=view.ViewTime); HideAll(); go_to(0)")
    gui.python("flow = KineflowSyntheticFlow(Case='ABC', Resolution=8, NumberOfSteps=3); Show()")
    gui.menu("menuFilters/Kineflow", "KineflowDecimateTetrahedra")
    gui.python("GetActiveSource().Region = 'Sphere'; GetActiveSource().Region.Radius = 0.1")
    gui.apply()
    gui.python("report(decimation=summary()); HideAll(); SetActiveSource(flow)")


def use_flow_filters(gui):
    gui.toolbar("Trace")
    gui.python(
        "tracer().Emitter.Count = 50; go_to(0.1); Render(); report(released=count(tracer()))"
    )
    gui.toolbar("Release")
    gui.python("Render(); report(more=count(tracer()), tracer=summary())")
    gui.python("report(kind=str(display('KineflowParticleTracer1').Representation))")
    gui.python("SetActiveSource(flow)")
    gui.menu("menuFilters/Kineflow", "KineflowFTLE")
    gui.python("GetActiveSource().Dimensions = [8, 8, 8]")
    gui.event(f"{PROPERTIES}/IntegrationTime/DoubleLineEdit0", "set_string", "0.2")
    gui.apply()
    gui.python("report(ftle=count(GetActiveSource())); seeds = PointSource(NumberOfPoints=50)")
    gui.python("fine = KineflowParticleTracer(Input=flow, SeedSource=seeds)")
    gui.python("rough = KineflowParticleTracer(Input=flow, SeedSource=seeds, Integrator='Euler')")
    gui.python("mapped = KineflowMapToSeeds(Input=fine, SeedSource=seeds); Show(); Render()")
    gui.python("report(mapped=[count(mapped), mapped.PointData['NumberOfParticles'].GetRange()])")
    gui.python("gap = KineflowCompareTraces(Input=rough, Reference=fine)")
    gui.python("Show(gap, CreateView('XYChartView')); Render(); SetActiveView(view)")
    gui.python("report(compared=gap.GetDataInformation().GetNumberOfRows())")


def open_tetgen_file(gui, folder):
    (folder / "one.node").write_text("4 3 0 0\n1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n")
    (folder / "one.ele").write_text("1 4 0\n1 1 2 3 4\n")
    gui.menu("menu_File", "actionFileOpen")
    gui.event(f"{WINDOW}/FileOpenDialog", "filesSelected", str(folder / "one.node"))
    gui.apply()
    gui.python("report(tetgen=count(GetActiveSource()))")


@pytest.mark.parametrize(("ranks", "rendering"), [(1, "local"), (2, "remote")])
def test_the_gui_works_on_a_server(tmp_path, ranks, rendering):
    gui = start_gui(tmp_path, rendering)
    use_series_filters(gui, str(tmp_path / "bridge.kfm"))
    use_flow_filters(gui)
    open_tetgen_file(gui, tmp_path)
    with server_on(ranks) as port:
        seen = gui.run(f"--url=cs://localhost:{port}")
    assert seen["reducer"].startswith(f"{seen['keys']} of 91 frames") and seen["rows"] == 91
    assert seen["spline"] == seen["file"] == "'Kineflow Playback'"
    assert f"{seen['keys']} key frames" in seen["interpolator"] and "91 steps" in seen["reader"]
    assert seen["points"][0] == seen["points"][1] > 5000 and seen["time"] > 0
    assert "% of 6144 tetrahedra. The target was reached." in seen["decimation"]
    assert seen["tetgen"] == 4
    assert (seen["released"], seen["more"], seen["kind"]) == (50, 100, "'Kineflow Particles'")
    assert "CPU" in seen["tracer"] or "CUDA" in seen["tracer"]
    assert seen["ftle"] == 512 and seen["mapped"] == [50, [1, 1]] and seen["compared"] > 0
