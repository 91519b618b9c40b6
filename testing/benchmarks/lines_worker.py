"""Times one tool on one case of bench_lines.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from tracer_case import Case, load_series
from vtkmodules import vtkFiltersFlowPaths as flow_paths
from vtkmodules.util.numpy_support import vtk_to_numpy
from worker_tools import kineflow_tracer, peer_tracer, time_tracing, use_all_cores

STREAMLINE_LENGTH = 0.5


def peer_stream_tracer(setting):
    """With the defaults of ParaView's Stream Tracer, but no vorticity."""
    backend, locator_setter = setting.split(":")
    use_all_cores(backend)
    tracer = flow_paths.vtkStreamTracer()
    tracer.SetIntegratorTypeToRungeKutta45()
    tracer.SetInitialIntegrationStep(0.2)
    tracer.SetMaximumIntegrationStep(0.5)
    tracer.SetMaximumPropagation(STREAMLINE_LENGTH)
    tracer.SetComputeVorticity(False)
    getattr(tracer, locator_setter)()
    return tracer


def make_tracer(tool, setting, trace_type, case, properties):
    if tool == "Kineflow":
        return kineflow_tracer(
            setting, None, TraceType=trace_type, MaximumLength=STREAMLINE_LENGTH, **properties
        )
    if trace_type == "Streamlines":
        return peer_stream_tracer(setting)
    if trace_type == "Pathlines":
        return peer_tracer(setting, True, flow_paths.vtkParticlePathFilter)
    tracer = peer_tracer(setting, True, flow_paths.vtkStreaklineFilter)
    tracer.SetForceReinjectionEveryNSteps(1)
    return tracer


def describe_lines(output, case, seeds):
    """In this steady flow every line is its seed's helix. Segments count by their middles."""
    rows = vtk_to_numpy(output.GetLines().GetConnectivityArray())
    offsets = vtk_to_numpy(output.GetLines().GetOffsetsArray())
    if len(rows) == 0:
        return {"lines": 0}
    if output.GetCellData().HasArray("SeedIds"):
        seed_of = np.repeat(
            vtk_to_numpy(output.GetCellData().GetArray("SeedIds")), np.diff(offsets)
        )
    else:
        seed_of = vtk_to_numpy(output.GetPointData().GetArray("InjectedPointId"))[rows]
    starts = np.delete(np.arange(len(rows)), offsets[1:] - 1)
    points = vtk_to_numpy(output.GetPoints().GetData())
    first, second, seed = points[rows[starts]], points[rows[starts + 1]], seeds[seed_of[starts]]
    middle, lengths = (first + second) / 2, np.linalg.norm(second - first, axis=1)
    exact = (seed[:, 0] + 1j * seed[:, 1]) * np.exp(1j * (middle[:, 2] - seed[:, 2]) / case.rise)
    misses = abs(middle[:, 0] + 1j * middle[:, 1] - exact)
    return {
        "lines": len(offsets) - 1,
        "length": float(lengths.sum() / len(seeds)),
        "error": float(np.average(misses, weights=lengths)),
    }


def main(folder, tool, setting, case_as_json):
    arguments = json.loads(case_as_json)
    trace_type, properties = arguments.pop("trace_type"), arguments.pop("properties")
    case = Case(**arguments)
    seeds, end = case.seeds(), 0 if trace_type == "Streamlines" else case.times[-1]
    tracer = make_tracer(tool, setting, trace_type, case, properties)
    time_tracing(
        tracer,
        load_series(folder, case),
        end,
        seeds,
        lambda output: describe_lines(output, case, seeds),
    )


main(*sys.argv[1:])
