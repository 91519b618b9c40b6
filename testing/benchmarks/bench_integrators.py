"""Plots work against error for each integrator, which is how the default was chosen."""

import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from flow_cases import DATA, case_file, grid_at, random_cell_centres, times_of
from matplotlib.figure import Figure
from paraview import simple
from timing import FOLDER
from tracing import make_tracer, particles_at

SEEDS = 10_000
TOLERANCES = {
    "Euler": [1e-5, 1e-6, 1e-7],
    "RK3": [1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8],
    "RK4": [1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8],
    "DOPRI5": [1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9],
}


def flows():
    for case, resolution in [("Spiral", 4), ("ABC", 24)]:
        source = simple.KineflowSyntheticFlow(Case=case, Resolution=resolution, NumberOfSteps=5)
        yield f"{case}, {12 * resolution**3:,} tetrahedra", source
    for name in ["cylinder_shedding_2d", "mixer_ami_2d"] if DATA.is_dir() else []:
        yield name, simple.OpenDataFile(case_file(name))


def trace(tracer, end, integrator, tolerance):
    """The steps are cached by now, so this times the tracing alone."""
    tracer.Integrator, tracer.Tolerance = integrator, tolerance
    start = time.perf_counter()
    alive, ended = particles_at(tracer, end)
    seconds, places = time.perf_counter() - start, np.empty((SEEDS, 3))
    for table in (alive, ended):
        places[table.ParticleId] = table.points
    return seconds, places


def plot(axes, name, source):
    times = times_of(source)[:11]
    grid = grid_at(source, times[0])
    tracer = make_tracer(source, random_cell_centres(grid, SEEDS), Device="CPU")
    _, converged = trace(tracer, times[-1], "RK4", 1e-10)
    for integrator, tolerances in TOLERANCES.items():
        curve = []
        for tolerance in tolerances:
            seconds, places = trace(tracer, times[-1], integrator, tolerance)
            error = np.quantile(np.linalg.norm(places - converged, axis=1), 0.99) / grid.GetLength()
            curve.append((error, 1e6 * seconds / SEEDS))
            axes.annotate(f"{np.log10(tolerance):.0f}", curve[-1], fontsize=7)
            print(f"{name:26} {integrator:6} {tolerance:5.0e} {seconds:7.3f} s, error {error:.1e}")
        axes.loglog(*zip(*curve, strict=True), marker=".", label=integrator)
    axes.set(title=name, xlabel="99th percentile of error / diagonal", ylabel="µs per particle")
    axes.legend(title="labels: log10 of Tolerance", fontsize=8, title_fontsize=8)


def main():
    figure = Figure(figsize=(10, 7), layout="constrained")
    for index, (name, source) in enumerate(flows()):
        plot(figure.add_subplot(2, 2, index + 1), name, source)
    figure.savefig(FOLDER / "work_against_error.png", dpi=80)
    print(f"The plot is {FOLDER / 'work_against_error.png'}")


main()
