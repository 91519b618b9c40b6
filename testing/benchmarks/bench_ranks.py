"""Times two MPI ranks of one thread beside one process of two, on the tracer benchmark's mesh."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent / "support"), str(HERE.parent / "parallel")]

from launch import run_on_ranks
from timing import FOLDER, KINEFLOW_RUNS
from tracer_case import Case, mesh_path, write_mesh

CASE = Case(False, 1_000_000, 0.02, 20)
WAYS = {
    "One process": (1, False),
    "Two ranks, by space": (2, False),
    "Two ranks, spread": (2, True),
}


def measure(ranks, spreads):
    case = json.dumps({**asdict(CASE), "spreads": spreads})
    output = run_on_ranks(
        ranks, HERE / "ranks_worker.py", FOLDER, case, symmetric=True, threads=2 // ranks
    )
    return json.loads(next(line for line in output.splitlines() if line.startswith("[")))


def main():
    if not mesh_path(FOLDER, 0).exists():
        write_mesh(FOLDER, 0)
    runs = [[measure(*way) for way in WAYS.values()] for _ in range(KINEFLOW_RUNS)]
    medians = [sorted(way)[KINEFLOW_RUNS // 2] for way in zip(*runs, strict=True)]
    for name, (seconds, megabytes, handovers) in zip(WAYS, medians, strict=True):
        print(
            f"{name:20} {seconds:5.2f} s, {100 * medians[0][0] / seconds:3.0f} % of the speed, "
            f"{megabytes:.0f} MB of prepared steps a rank, "
            f"{handovers / CASE.particles:.3f} handovers a particle"
        )


main()
