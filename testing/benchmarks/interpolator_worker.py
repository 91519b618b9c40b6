"""Times one tool on one case of bench_interpolator.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from memory_series import MemorySeries, add_array, make_grid
from vtkmodules.vtkFiltersHybrid import vtkTemporalInterpolator
from worker_tools import use_all_cores

KEYS, FRAMES = 8, 100  # the paper has 15 frames to a key


def make_series(count):
    rest = np.random.default_rng(3).random((count, 3), np.float32)
    mesh, steps = make_grid(rest, np.arange(count // 4 * 4).reshape(-1, 4)), []
    for key in range(KEYS):
        displacement = np.sin(key + 5 * rest)
        steps.append(make_grid(rest + displacement, np.empty((0, 4))))
        steps[-1].SetCells(mesh.GetCellType(0), mesh.GetCells())
        add_array(steps[-1].GetPointData(), "Displacement", displacement)
    return MemorySeries(range(KEYS), steps)


def main(_folder, tool, setting, case_as_json):
    case = json.loads(case_as_json)
    series = make_series(case["points"])
    if tool == "Kineflow":
        from paraview import simple

        proxy = simple.KineflowBSplineInterpolator(Device=setting)
        interpolator = proxy.GetClientSideObject()
    else:
        use_all_cores(setting)
        interpolator = vtkTemporalInterpolator()
    interpolator.SetInputConnection(series.GetOutputPort())
    print("started", flush=True)
    for _ in range(case["loops"]):
        start, series.seconds = time.perf_counter(), 0
        for frame in range(FRAMES):
            interpolator.UpdateTimeStep((frame + 0.5) / FRAMES * (KEYS - 1))
        seconds = time.perf_counter() - start - series.seconds
    points = interpolator.GetOutputDataObject(0).GetNumberOfPoints()
    print(json.dumps({"seconds": seconds, "points": points}), flush=True)


main(*sys.argv[1:])
