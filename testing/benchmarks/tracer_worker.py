"""Times one tracer on one case of bench_tracer.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from tracer_case import Case, load_series
from vtkmodules.util.numpy_support import vtk_to_numpy
from worker_tools import kineflow_tracer, peer_tracer, time_tracing


def main(folder, tool, setting, case_as_json):
    case = Case(**json.loads(case_as_json))
    seeds = case.seeds()

    def median_error(output):
        seed_of = vtk_to_numpy(output.GetPointData().GetArray("InjectedPointId"))
        misses = vtk_to_numpy(output.GetPoints().GetData()) - case.exact_ends(seeds[seed_of])
        return {"error": float(np.median(np.linalg.norm(misses, axis=1)))}

    if tool == "Kineflow":
        tracer = kineflow_tracer(setting, case.step)
    else:
        tracer = peer_tracer(setting, not case.remeshed)
    time_tracing(tracer, load_series(folder, case), case.times[-1], seeds, median_error)


main(*sys.argv[1:])
