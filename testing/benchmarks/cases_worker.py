"""Times one tracer on one case of bench_cases.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

from flow_cases import random_cell_centres
from memory_series import MemorySeries
from vtkmodules.vtkIOLegacy import vtkUnstructuredGridReader
from worker_tools import kineflow_tracer, peer_tracer, time_tracing


def read_grid(path):
    reader = vtkUnstructuredGridReader()
    reader.SetFileName(path)
    reader.Update()
    return reader.GetOutput()


def main(_folder, tool, setting, case_as_json):
    case = json.loads(case_as_json)
    series = MemorySeries(case["times"], [read_grid(path) for path in case["files"]])
    if tool == "Kineflow":
        tracer = kineflow_tracer(setting, case["step"])
    else:
        tracer = peer_tracer(setting, case["is_static"])
    time_tracing(tracer, series, random_cell_centres(series.steps[0], case["seeds"]), lambda _: {})


main(*sys.argv[1:])
