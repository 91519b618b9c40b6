"""Runs one case of bench_decimation.py with one tool: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from memory_series import add_array, make_grid
from peak_memory import watch_memory
from tetrahedra import points_of, tets_of, values_of
from vtkmodules.vtkFiltersCore import vtkUnstructuredGridQuadricDecimation


def main(folder, tool, _setting, case_as_json):
    case = json.loads(case_as_json)
    with np.load(case["file"]) as mesh:
        grid = make_grid(mesh["points"], mesh["tets"])
        add_array(grid.GetPointData(), "scalars", mesh["scalars"])
    if tool == "Kineflow":
        from paraview import simple

        proxy = simple.KineflowDecimateTetrahedra(
            Input=simple.Wavelet(), TargetReduction=case["reduction"]
        )
        decimator = proxy.GetClientSideObject()
    else:
        decimator = vtkUnstructuredGridQuadricDecimation()
        decimator.SetTargetReduction(case["reduction"])
    decimator.SetInputDataObject(grid)
    gained = watch_memory()
    print("started", flush=True)
    start = time.perf_counter()
    decimator.Update()
    details = {"seconds": time.perf_counter() - start, "MB": gained()}
    output = decimator.GetOutputDataObject(0)
    scalars = values_of(output.GetPointData(), "scalars")
    np.savez(
        f"{folder}/decimated.npz", points=points_of(output), tets=tets_of(output), scalars=scalars
    )
    print(json.dumps({**details, "tetrahedra": output.GetNumberOfCells()}), flush=True)


main(*sys.argv[1:])
