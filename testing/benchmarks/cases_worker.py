"""Times one tracer on one case of bench_cases.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from memory_series import MemorySeries
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOLegacy import vtkUnstructuredGridReader
from worker_tools import kineflow_tracer, peer_tracer, time_tracing


def read_grid(path):
    reader = vtkUnstructuredGridReader()
    reader.SetFileName(path)
    reader.Update()
    return reader.GetOutput()


def seeds_in(grid, count):
    """Around the centres of random cells. VTK's tracer drops a seed that repeats another."""
    random, cells = np.random.default_rng(3), grid.GetCells()
    offsets = vtk_to_numpy(cells.GetOffsetsArray())
    corners = vtk_to_numpy(grid.GetPoints().GetData())[vtk_to_numpy(cells.GetConnectivityArray())]
    sizes = np.diff(offsets)
    chosen = random.integers(len(sizes), size=count)
    centres = (np.add.reduceat(corners.astype(float), offsets[:-1]) / sizes[:, None])[chosen]
    towards = corners[offsets[chosen] + random.integers(sizes[chosen])]
    return centres + random.uniform(0, 0.5, (count, 1)) * (towards - centres)


def main(_folder, tool, setting, case_as_json):
    case = json.loads(case_as_json)
    steps = [read_grid(path) for path in case["files"]]
    series = MemorySeries(case["times"] if len(steps) > 1 else [], steps)
    if tool == "Kineflow":
        tracer = kineflow_tracer(setting, case["step"])
    else:
        tracer = peer_tracer(setting, case["is_static"])
        if len(steps) == 1:  # the peers refuse steady data
            series = MemorySeries(case["times"], steps * len(case["times"]))
    time_tracing(tracer, series, case["times"][-1], seeds_in(steps[0], case["seeds"]), lambda _: {})


main(*sys.argv[1:])
