"""Times Viskores on one case of bench_tracer.py: FOLDER TOOL LIBRARY CASE_AS_JSON."""

import ctypes
import json
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from tracer_case import STEPS_PER_INTERVAL, Case, load_series
from vtkmodules.util.numpy_support import vtk_to_numpy


def step_of(grid):
    """As viskores_peer.cxx has it. The arrays stay the grid's."""
    arrays = (
        grid.GetPoints().GetData(),
        grid.GetPointData().GetArray("U"),
        grid.GetCells().GetConnectivityArray(),
    )
    addresses = [vtk_to_numpy(array).ctypes.data for array in arrays]
    return [*addresses, grid.GetNumberOfPoints(), grid.GetNumberOfCells()]


def main(folder, _tool, library, case_as_json):
    case = Case(**json.loads(case_as_json))
    series, cross = load_series(folder, case), ctypes.CDLL(library).cross_interval
    cross.restype = number = ctypes.c_int64
    cross.argtypes = [ctypes.c_void_p, ctypes.c_float, ctypes.c_int, ctypes.c_void_p, number]
    steps = np.array([step_of(grid) for grid in series.steps], np.int64)
    positions, alive = case.seeds().astype(np.float32), case.particles
    print("started", flush=True)
    start = time.perf_counter()
    for first in steps[:-1]:
        alive = cross(
            first.ctypes.data, case.step, STEPS_PER_INTERVAL, positions.ctypes.data, alive
        )
    seconds = time.perf_counter() - start
    misses = np.linalg.norm(positions - case.exact_ends(case.seeds()), axis=1)
    details = {"seconds": seconds, "alive": alive, "error": float(np.median(misses))}
    print(json.dumps(details), flush=True)


main(*sys.argv[1:])
