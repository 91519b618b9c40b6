"""Times two MPI ranks of one thread beside one process of two, on the tracer benchmark's mesh."""

import json
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent / "support"), str(HERE.parent / "parallel")]

from launch import run_on_ranks
from ranks_case import HELIX, LAYOUTS
from timing import FOLDER, KINEFLOW_RUNS
from tracer_case import mesh_path, write_mesh

WAYS = {
    "One process": (1, False),
    "Two ranks, by space": (2, False),
    "Two ranks, spread": (2, True),
}


def measure() -> dict[tuple[str, int, bool], list[float]]:
    """Every layout and way, once."""
    found = {}
    for ranks in (1, 2):
        ways = [(name, way[1]) for name in LAYOUTS for way in WAYS.values() if way[0] == ranks]
        script, threads = HERE / "ranks_worker.py", 2 // ranks
        text = run_on_ranks(
            ranks, script, FOLDER, json.dumps(ways), symmetric=True, threads=threads
        )
        rows = json.loads(next(line for line in text.splitlines() if line.startswith("[[")))
        for (name, spreads), row in zip(ways, rows, strict=True):
            found[name, ranks, spreads] = row
    return found


def main() -> None:
    if not mesh_path(FOLDER, 0).exists():
        write_mesh(FOLDER, 0)
    runs = [measure() for _ in range(KINEFLOW_RUNS)]
    medians = {key: sorted(run[key] for run in runs)[KINEFLOW_RUNS // 2] for key in runs[0]}
    for name, layout in LAYOUTS.items():
        print(f"{name}: the busier home has {layout.share_of_busier_rank():.0%} of the particles")
        for title, way in WAYS.items():
            seconds, megabytes, handovers = medians[(name, *way)]
            print(
                f"  {title:20} {seconds:5.2f} s, "
                f"{medians[name, 1, False][0] / seconds:4.0%} of the speed, "
                f"{megabytes:.0f} MB of prepared steps a rank, "
                f"{handovers / HELIX.particles:.3f} handovers a particle"
            )


main()
