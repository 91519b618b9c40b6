"""Sets up and times a tracer in a worker process: pvpython, or a peer's Python."""

import json
import os
import time

from memory_series import make_cloud
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkFiltersFlowPaths import vtkParticleTracer

proxies = []  # each owns its tracer


def kineflow_tracer(device, step, **properties):
    from paraview import simple

    fixed = {"Integrator": "RK4", "StepControl": "Fixed", "StepSize": step} if step else {}
    proxies.append(simple.KineflowParticleTracer(Device=device, **fixed, **properties))
    return proxies[-1].GetClientSideObject()


def use_all_cores(backend):
    if not vtkSMPTools.SetBackend(backend):
        raise RuntimeError(f"this VTK has no {backend} back end")
    vtkSMPTools.Initialize(len(os.sched_getaffinity(0)))


def peer_tracer(setting, is_static, kind=vtkParticleTracer):
    backend, locator_setter = setting.split(":")
    use_all_cores(backend)
    tracer = kind()
    tracer.SetIntegratorType(1)  # RK4
    tracer.SetComputeVorticity(False)
    tracer.SetIgnorePipelineTime(False)
    tracer.SetStaticSeeds(True)
    tracer.SetForceReinjectionEveryNSteps(0)
    if is_static:
        tracer.SetMeshOverTimeToStatic()
    else:
        tracer.SetMeshOverTimeToDifferent()
    getattr(tracer, locator_setter)()
    return tracer


def time_tracing(tracer, series, end, seeds, describe):
    """Prints the seconds taken outside the series, with what `describe` says of the output."""
    tracer.SetInputConnection(0, series.GetOutputPort())
    tracer.SetInputDataObject(1, make_cloud(seeds))
    tracer.SetInputArrayToProcess(0, 0, 0, 0, "U")
    print("started", flush=True)
    start = time.perf_counter()
    tracer.UpdateTimeStep(end)
    seconds = time.perf_counter() - start - series.seconds
    output = tracer.GetOutputDataObject(0)
    details = {"seconds": seconds, "alive": output.GetNumberOfPoints(), **describe(output)}
    print(json.dumps(details), flush=True)
