"""Times one tracer on one case, in a process of its own, and prints the result as JSON.

Usage: tracer_worker.py MESH_FOLDER TOOL SETTING CASE_AS_JSON
"""

import json
import os
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from memory_series import MemorySeries, make_cloud, make_grid, with_velocity
from tracer_case import Case, mesh_path
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkFiltersFlowPaths import vtkParticleTracer


def load_series(folder, case):
    steps = []
    for index in range(case.intervals + 1):
        if index == 0 or case.remeshed:
            mesh = np.load(mesh_path(folder, index))
            points = mesh["points"]
            grid = make_grid(points, mesh["tets"])
        steps.append(with_velocity(grid, case.velocity(points)))
    return MemorySeries(case.times, steps)


def kineflow_tracer(case, device):
    from paraview import simple

    proxy = simple.KineflowParticleTracer()
    proxy.Integrator = "RK4"
    proxy.StepControl = "Fixed"
    proxy.StepSize = case.step
    proxy.Device = device
    return proxy.GetClientSideObject(), proxy


def peer_tracer(case, backend, locator_setter):
    if not vtkSMPTools.SetBackend(backend):
        raise RuntimeError(f"this VTK has no {backend} back end")
    vtkSMPTools.Initialize(len(os.sched_getaffinity(0)))
    tracer = vtkParticleTracer()
    tracer.SetIntegratorType(1)  # RK4
    tracer.SetComputeVorticity(False)
    tracer.SetStaticSeeds(True)
    tracer.SetForceReinjectionEveryNSteps(0)
    if case.remeshed:
        tracer.SetMeshOverTimeToDifferent()
    else:
        tracer.SetMeshOverTimeToStatic()
    getattr(tracer, locator_setter)()
    return tracer, None


def main(folder, tool, setting, case_as_json):
    case = Case(**json.loads(case_as_json))
    series = load_series(folder, case)
    seeds = case.seeds()
    if tool == "Kineflow":
        tracer, _proxy = kineflow_tracer(case, setting)
    else:
        tracer, _proxy = peer_tracer(case, *setting.split(":"))
    tracer.SetInputConnection(0, series.GetOutputPort())
    tracer.SetInputDataObject(1, make_cloud(seeds))
    tracer.SetInputArrayToProcess(0, 0, 0, 0, "U")

    print("started", flush=True)
    start = time.perf_counter()
    tracer.UpdateTimeStep(case.times[-1])
    seconds = time.perf_counter() - start

    output = tracer.GetOutputDataObject(0)
    seed_of = vtk_to_numpy(output.GetPointData().GetArray("InjectedPointId"))
    misses = vtk_to_numpy(output.GetPoints().GetData()) - case.exact_ends(seeds[seed_of])
    error = float(np.median(np.linalg.norm(misses, axis=1)))
    print(json.dumps({"seconds": seconds, "alive": len(seed_of), "error": error}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
