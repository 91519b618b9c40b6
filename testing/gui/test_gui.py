import json
import os
import subprocess
from pathlib import Path

import numpy as np
from paraview import simple
from tracing import particles_at

HERE = Path(__file__).parent


def test_tracing_from_the_pipeline_browser_matches_a_script(data_file, tmp_path):
    case = data_file("cylinder_shedding_2d")
    subprocess.run(
        [
            "paraview",
            "--disable-registry",
            f"--script={HERE / 'stage_and_watch.py'}",
            f"--test-script={HERE / 'trace_from_the_browser.xml'}",
            "--exit",
        ],
        env={**os.environ, "KINEFLOW_GUI_CASE": case, "KINEFLOW_GUI_RESULTS": str(tmp_path)},
        timeout=180,
        check=True,
    )
    shown = json.loads((tmp_path / "result.json").read_text())
    seeds = simple.Line(Point1=[-2, -1, 0.25], Point2=[-2, 1, 0.25], Resolution=99)
    tracer = simple.KineflowParticleTracer(
        Input=simple.OpenDataFile(case), SeedSource=seeds, ReleaseInterval=0.1
    )
    alive, ended = particles_at(tracer, 68)
    assert (shown["vectors"], shown["is_shown"], shown["time"]) == (["POINTS", "U"], 1, 68)
    assert np.array_equal(shown["points"], alive.points)
    assert shown["ended"] == ended.count == 181 * 100 - alive.count
