"""Decimation beside VTK's, its growth with size, and what it does to traces."""

import argparse
import os
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from flow_cases import DATA, case_file, grid_at, times_of
from memory_series import MemorySeries, add_array, make_cloud, make_grid
from paraview import simple
from peak_memory import watch_memory
from tetrahedra import points_of, probe, summary_of, tets_of, values_of, volumes_of
from timing import FOLDER, Tool, kineflow, lead_over_fastest, print_timing, time_kineflow, time_tool
from tracer_case import mesh_path, write_mesh
from tracing import source_of, table_of

WORKER = "decimation_worker.py"
PEER = Tool("VTK 9.7", os.environ.get("KINEFLOW_PEER_PYTHON"), "")
INPUT = FOLDER / "to_decimate.npz"
JUNCTION = "tjunction_poly_3d"


def waves(points):
    x, y, z = points.T
    return np.sin(6 * x) * np.cos(5 * y) + np.sin(4 * z + 3 * x)


def save_input(grid, scalars):
    np.savez(INPUT, points=points_of(grid), tets=tets_of(grid), scalars=scalars)


def load_grid(path):
    with np.load(path) as mesh:
        grid = make_grid(mesh["points"], mesh["tets"])
        add_array(grid.GetPointData(), "scalars", mesh["scalars"])
    return grid


def save_delaunay():
    if not mesh_path(FOLDER, 0).exists():
        write_mesh(FOLDER, 0)
    with np.load(mesh_path(FOLDER, 0)) as mesh:
        save_input(make_grid(mesh["points"], mesh["tets"]), waves(mesh["points"].astype(float)))


def save_lattice(resolution=44):
    grid = grid_at(simple.KineflowSyntheticFlow(Resolution=resolution, NumberOfSteps=1), 0)
    save_input(grid, waves(points_of(grid)))


def save_junction():
    """VTK's class takes only tetrahedra and one scalar, so both tools get just that."""
    reader = simple.OpenDataFile(case_file(JUNCTION))
    split = simple.KineflowDecimateTetrahedra(Input=reader, TargetReduction=0, WholeSeries=0)
    grid = grid_at(split, times_of(reader)[0])
    save_input(grid, np.linalg.norm(values_of(grid.GetPointData(), "U").astype(float), axis=1))


def print_errors(original, outputs, truth):
    """Each tool is judged at the places that lie in both outputs."""
    points, tets = points_of(original), tets_of(original)
    scalars = values_of(original.GetPointData(), "scalars")
    some = tets[np.random.default_rng(1).integers(len(tets), size=50_000)]
    centres = points[some].mean(axis=1)
    at_points, at_centres = (
        np.array([probe(grid, "scalars", places) for grid in outputs])
        for places in (points, centres)
    )
    measures = {
        "at the input's points": at_points - scalars,
        "at its cells' centres": at_centres - scalars[some].mean(axis=1),
        **({"there, from the true field": at_centres - truth(centres)} if truth else {}),
    }
    for label, errors in measures.items():
        peer, own = np.sqrt(np.mean(errors[:, np.isfinite(errors).all(axis=0)] ** 2, axis=1))
        print(f"  RMS error {label}: {own:.3g} against {peer:.3g}, ratio {own / peer:.2f}")
    peer, own = (volumes_of(grid).sum() / volumes_of(original).sum() - 1 for grid in outputs)
    print(f"  Change of volume: {own:.3%} against {peer:.3%}", flush=True)


def compare(name, save, truth=None):
    save()
    original = load_grid(INPUT)
    for reduction in (0.5, 0.8):
        print(f"{name}, {original.GetNumberOfCells():,} tetrahedra, reduced by {reduction:.0%}")
        case, timings, outputs = {"file": str(INPUT), "reduction": reduction}, [], []
        for tool in [PEER, kineflow()] if PEER.python else [kineflow()]:
            timings.append(time_tool(WORKER, tool, case))
            outputs.append(load_grid(FOLDER / "decimated.npz"))
            print_timing(timings[-1])
        if PEER.python:
            print(f"  {lead_over_fastest(timings[1], timings[:1])}")
            print_errors(original, outputs, truth)


def growth():
    for resolution in (44, 64, 95):
        save_lattice(resolution)
        own = time_kineflow(WORKER, {"file": str(INPUT), "reduction": 0.8})
        count = 12 * resolution**3
        print(
            f"{count:,} tetrahedra, reduced by 80%: {own.seconds:.2f} s, {own.details['MB']} MB; "
            f"each {1e6 * own.seconds / count:.2f} us, {1e6 * own.details['MB'] / count:.0f} bytes",
            flush=True,
        )


def steps_of(proxy, times):
    """In memory, with the velocity alone."""
    steps = []
    for moment in times:
        grid = grid_at(proxy, moment)
        step = grid.NewInstance()
        step.CopyStructure(steps[0] if steps else grid)
        step.GetPointData().AddArray(grid.GetPointData().GetArray("U"))
        steps.append(step)
    return MemorySeries(times, steps)


def trace(series, seeds, moments):
    """Returns the cost, and each particle's place at each moment, or NaN once it has ended."""
    proxy = simple.KineflowParticleTracer(
        Input=simple.KineflowSyntheticFlow(Resolution=1), Device="CPU"
    )
    tracer = proxy.GetClientSideObject()
    tracer.SetInputConnection(0, series.GetOutputPort())
    tracer.SetInputDataObject(1, make_cloud(seeds))
    tracer.SetInputArrayToProcess(0, 0, 0, 0, "U")
    places, seconds = np.full((len(moments), len(seeds), 3), np.nan), 0
    gained = watch_memory()
    for index, moment in enumerate(moments):
        start = time.perf_counter()
        tracer.UpdateTimeStep(moment)
        seconds += time.perf_counter() - start
        alive = table_of(tracer.GetOutputDataObject(0))
        places[index, alive.ParticleId] = alive.points
    cost = f"{seconds:.2f} s and {gained()} MB"
    simple.Delete(proxy)
    return cost, places


def print_drift(label, series, traced, reference):
    mesh = series.steps[0]
    fields = (len(series.steps) - 1) * mesh.GetPointData().GetActualMemorySize()
    size = (mesh.GetActualMemorySize() + fields) * 1024 / 1e6
    print(f"{label}: {mesh.GetNumberOfCells():,} cells, {len(series.steps)} steps, {size:.0f} MB")
    print(f"  traced in {traced[0]}")
    for places, exact in zip(traced[1], reference, strict=True):
        drift = np.linalg.norm(places - exact, axis=1)
        median, most, nearly_all, worst = np.nanquantile(drift, [0.5, 0.95, 0.999, 1])
        fates = np.mean(np.isnan(places[:, 0]) != np.isnan(exact[:, 0]))
        print(
            f"  drift: median {median:.2g}, 95% within {most:.2g}, 99.9% within {nearly_all:.2g}, "
            f"worst {worst:.2g}; {fates:.2%} ended in only one",
            flush=True,
        )


def drift():
    reader = simple.OpenDataFile(case_file(JUNCTION))
    times = times_of(reader)
    full = steps_of(reader, times)
    moments = [times[len(times) // 2], times[-1]]
    corners = points_of(full.steps[0])
    seeds = np.random.default_rng(2).uniform(corners.min(axis=0), corners.max(axis=0), (250_000, 3))
    seeds = seeds[np.isfinite(probe(full.steps[0], "U", seeds)[:, 0])][:50_000]
    print(f"{JUNCTION}: {len(seeds):,} particles, compared at the times {moments}")
    reference = trace(full, seeds, moments)
    print_drift("The input", full, reference, reference[1])
    stand_in = source_of(full.steps[0])
    for reduction in (0, 0.01, 0.1, 0.2, 0.5, 0.8):
        proxy = simple.KineflowDecimateTetrahedra(Input=stand_in, TargetReduction=reduction)
        decimator = proxy.GetClientSideObject()
        decimator.SetInputConnection(full.GetOutputPort())
        start = time.perf_counter()
        decimator.UpdateTimeStep(times[0])
        seconds, summary = time.perf_counter() - start, summary_of(proxy)
        series = steps_of(proxy, times)
        print_drift(
            f"Reduced by {reduction:.0%}", series, trace(series, seeds, moments), reference[1]
        )
        print(f"  decimated in {seconds:.1f} s: {summary}".replace("\n", "\n    "))
        simple.Delete(proxy)
    for count in (13, 7):
        reducer = simple.KineflowKeyFrameReducer(Input=stand_in, NumberOfKeyFrames=count)
        reducer.GetClientSideObject().SetInputConnection(full.GetOutputPort())
        reducer.UpdatePipeline(times[0])
        series = steps_of(reducer, times_of(reducer))
        print_drift(f"{count} key frames", series, trace(series, seeds, moments), reference[1])


PARTS = {
    "delaunay": lambda: compare("Random points", save_delaunay, waves),
    "lattice": lambda: compare("Jittered lattice", save_lattice, waves),
    "junction": lambda: compare(JUNCTION, save_junction),
    "growth": growth,
    "drift": drift,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    for part in parser.parse_args().parts:
        if part in ("junction", "drift") and not DATA.is_dir():
            print(f"Skipped {part}: there is no solver output in {DATA}.")
        else:
            PARTS[part]()


main()
