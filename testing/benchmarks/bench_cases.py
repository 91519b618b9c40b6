"""Times the tracer beside its peers on real solver output, with the steps already in memory."""

import argparse
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from flow_cases import CASES, DATA, case_file, grid_at, times_of
from memory_series import with_velocity
from paraview import simple
from timing import FOLDER, lead_over_fastest, print_timing, time_kineflow, time_peers
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOLegacy import vtkUnstructuredGridWriter

INTERVALS = 10
STEADY_INTERVAL = 0.01  # of the time to cross the domain at the mean speed


def export(name):
    """Writes the first steps in a form that every tool reads."""
    reader = simple.OpenDataFile(case_file(name))
    times = times_of(reader)[: INTERVALS + 1]
    is_steady, files, meshes = len(times) < 2, [], set()
    for index, time in enumerate([0] if is_steady else times):
        grid = grid_at(reader, time)
        velocity = vtk_to_numpy(grid.GetPointData().GetArray(CASES[name][1])).copy()
        grid.GetPointData().Initialize()
        grid.GetCellData().Initialize()
        grid.GetFieldData().Initialize()
        meshes.add(vtk_to_numpy(grid.GetPoints().GetData()).tobytes())
        files.append(str(FOLDER / f"case_{index}.vtk"))
        writer = vtkUnstructuredGridWriter()
        writer.SetInputData(with_velocity(grid, velocity))
        writer.SetFileName(files[-1])
        writer.SetFileTypeToBinary()
        writer.Write()
    if is_steady:
        crossing = grid.GetLength() / np.linalg.norm(velocity, axis=1).mean()
        times = STEADY_INTERVAL * crossing * np.arange(INTERVALS + 1)
    simple.Delete(reader)
    return {"times": [float(t) for t in times], "files": files, "is_static": len(meshes) == 1}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(CASES))
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--only", default="", help="only the peers whose names match this")
    parser.add_argument("--seeds", type=int, nargs="+", default=[100_000, 100])
    arguments = parser.parse_args()
    if not DATA.is_dir():
        print(f"Skipped: there is no solver output in {DATA}.")
        return
    for name in arguments.names:
        case = export(name)
        same_step = max(np.diff(case["times"])) / 2
        for seeds in arguments.seeds:
            steps = [same_step, None] if seeds > 1000 else [None]
            case["seeds"] = seeds
            others = (
                []
                if arguments.no_peers
                else time_peers("cases_worker.py", case, 60, arguments.only)
            )
            print(f"{name}, {seeds:,} seeds")
            for timing in others:
                print_timing(timing)
            for step in steps:
                own = time_kineflow("cases_worker.py", {**case, "step": step})
                print_timing(own)
                settings = "the same steps" if step else "default settings"
                print(f"    with {settings}: {lead_over_fastest(own, others)}", flush=True)


main()
