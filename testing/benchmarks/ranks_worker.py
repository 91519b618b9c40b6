"""Times the tracer on one rank of bench_ranks.py: FOLDER WAYS_AS_JSON."""

import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

import numpy as np
from memory_series import make_cloud, make_grid, with_velocity
from paraview import simple
from pieces import RANK, RANKS, PieceSeries, piece_of, update
from ranks_case import HELIX, LAYOUTS, Layout
from tracer_case import mesh_path
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkUnstructuredGrid
from vtkmodules.vtkParallelCore import vtkMultiProcessController
from worker_tools import kineflow_tracer, proxies


def own_piece(folder: str) -> vtkUnstructuredGrid:
    """Cut along z, as a solver would."""
    mesh = np.load(mesh_path(folder, 0))
    points, tets = mesh["points"], mesh["tets"]
    return piece_of(make_grid(points, tets[np.argsort(points[tets, 2].sum(axis=1))]))


def measure(piece: vtkUnstructuredGrid, layout: Layout, spreads: bool) -> list[float]:
    step = with_velocity(piece, layout.velocity(vtk_to_numpy(piece.GetPoints().GetData())))
    series = PieceSeries(HELIX.times, [step] * len(HELIX.times))
    cloud = PieceSeries([], [make_cloud(np.array_split(layout.seeds(), RANKS)[RANK])])
    tracer = kineflow_tracer("CPU", HELIX.step, SpreadParticles=spreads)
    tracer.SetInputConnection(0, series.GetOutputPort())
    tracer.SetInputConnection(1, cloud.GetOutputPort())
    vtkMultiProcessController.GetGlobalController().Barrier()
    start = time.perf_counter()
    update(tracer, HELIX.times[-1])
    seconds = time.perf_counter() - start - series.seconds
    handovers = tracer.GetOutputDataObject(0).GetFieldData().GetArray("Handovers")
    proxies[-1].SMProxy.UpdatePropertyInformation()
    megabytes = float(proxies[-1].GetPropertyValue("Summary").splitlines()[-1].split()[0]) / RANKS
    figures = [seconds, megabytes, handovers.GetValue(0) if handovers else 0]
    simple.Delete(proxies.pop())
    return figures


def main(folder: str, ways_as_json: str) -> None:
    piece = own_piece(folder)
    figures = [measure(piece, LAYOUTS[name], spreads) for name, spreads in json.loads(ways_as_json)]
    if RANK == 0:
        print(json.dumps(figures))


main(*sys.argv[1:])
