"""Times the tracer on one rank of bench_ranks.py: FOLDER CASE_AS_JSON."""

import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

import numpy as np
from memory_series import make_cloud, make_grid, with_velocity
from pieces import RANK, RANKS, PieceSeries, piece_of, update
from tracer_case import Case, mesh_path
from vtkmodules.vtkParallelCore import vtkMultiProcessController
from worker_tools import kineflow_tracer, proxies


def own_series(folder, case):
    """Cut along z, as a solver would."""
    mesh = np.load(mesh_path(folder, 0))
    points, tets = mesh["points"], mesh["tets"]
    whole = make_grid(points, tets[np.argsort(points[tets, 2].sum(axis=1))])
    piece = piece_of(with_velocity(whole, case.velocity(points)))
    return PieceSeries(case.times, [piece] * len(case.times))


def main(folder, case_as_json):
    arguments = json.loads(case_as_json)
    spreads, case = arguments.pop("spreads"), Case(**arguments)
    seeds = case.seeds() * [1, 1, 2.5] - [0, 0, 0.1]
    series, cloud = (
        own_series(folder, case),
        PieceSeries([], [make_cloud(np.array_split(seeds, RANKS)[RANK])]),
    )
    tracer = kineflow_tracer("CPU", case.step, SpreadParticles=spreads)
    tracer.SetInputConnection(0, series.GetOutputPort())
    tracer.SetInputConnection(1, cloud.GetOutputPort())
    vtkMultiProcessController.GetGlobalController().Barrier()
    start = time.perf_counter()
    update(tracer, case.times[-1])
    seconds = time.perf_counter() - start - series.seconds
    handovers = tracer.GetOutputDataObject(0).GetFieldData().GetArray("Handovers")
    proxies[-1].SMProxy.UpdatePropertyInformation()
    megabytes = float(proxies[-1].GetPropertyValue("Summary").splitlines()[-1].split()[0]) / RANKS
    if RANK == 0:
        print(json.dumps([seconds, megabytes, handovers.GetValue(0) if handovers else 0]))


main(*sys.argv[1:])
