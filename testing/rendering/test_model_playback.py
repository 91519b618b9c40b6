"""A model file's playback against ParaView's own pictures of its first port."""

import json
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
from flow_cases import times_of
from model_files import save_and_open
from paraview import simple
from pictures import count_executions, look
from series_tools import arrays_at
from test_playback import check_pictures, show_both


def test_a_collapse_plays_with_no_filter_running(view, tmp_path):
    source = simple.KineflowSyntheticStructure(NumberOfPoints=6000, NumberOfSteps=120)
    reader = save_and_open(source, tmp_path / "bridge.kfm", MemoryBudget=5)
    look(view, reader, 0)
    played, plain = show_both(view, reader, ("POINTS", "Stress"))
    check_pictures(view, (played, plain), [0, 11.03, 4.4, 18])
    simple.Hide(reader, view)
    played.Visibility = 1
    executions = count_executions(reader)
    for view.ViewTime in (1, 9, 3):
        simple.Render(view)
    assert not executions


def test_the_ranges_cover_all_times(view, tmp_path):
    source = simple.KineflowSyntheticStructure(Case="Tower", NumberOfPoints=900, NumberOfSteps=90)
    reader = save_and_open(source, tmp_path / "tower.kfm")
    moves = np.concatenate([arrays_at(reader, time)["Displacement"] for time in times_of(reader)])
    simple.Show(simple.OutputPort(reader, 1), view)
    array = simple.OutputPort(reader, 1).PointData["Displacement"]
    assert array.GetRange(0) == pytest.approx((moves[:, 0].min(), moves[:, 0].max()), rel=0.003)
    assert array.GetRange(-1)[1] == pytest.approx(np.linalg.norm(moves, axis=1).max(), rel=0.003)


def test_blocks_play_and_their_displacement_is_not_doubled(view, data_file, tmp_path):
    reader = save_and_open(simple.OpenDataFile(data_file("blow_restart")), tmp_path / "blow.kfm")
    times = times_of(reader)
    look(view, reader, times[-1])
    displays = show_both(view, reader, ("POINTS", "THICKNESS"))
    displays[0].DisplacementArray = "DISPLACEMENT"
    check_pictures(view, displays, [times[0], (times[4] + times[5]) / 2, times[-1]], allowed=0.02)


def test_a_client_plays_what_a_server_holds(tmp_path):
    with socket.create_server(("localhost", 0)) as free:
        port = str(free.getsockname()[1])
    with subprocess.Popen(["pvserver", f"--server-port={port}"]) as server:
        try:  # the client waits for it
            script = Path(__file__).with_name("as_client.py")
            subprocess.run(["pvpython", script, port, tmp_path / "a.kfm"], timeout=120, check=False)
        finally:
            server.terminate()
    assert json.loads((tmp_path / "a.json").read_text()) == pytest.approx([0, 0], abs=0.01)
