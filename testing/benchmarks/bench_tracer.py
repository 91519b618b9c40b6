"""Times the tracer beside its peers on 0.84M Delaunay tetrahedra, through the pipeline."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

from timing import FOLDER, lead_over_fastest, print_timing, time_kineflow, time_peers, viskores
from tracer_case import Case, mesh_path, write_mesh

INTERVALS = 10
SIZES = [(1_000, 0.02, INTERVALS), (1_000_000, 0.02, INTERVALS), (1_000_000, 0.5, 2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--peer-limit", type=float, default=120, help="seconds for each peer")
    parser.add_argument("--only", default="", help="only the peers whose names match this")
    parser.add_argument("--particles", type=int, help="only the cases with this many")
    parser.add_argument("--step", type=float, help="only the cases with this step")
    parser.add_argument("--mesh", choices=["static", "remeshed"])
    arguments = parser.parse_args()
    for index in range(INTERVALS + 1):
        if not mesh_path(FOLDER, index).exists():
            write_mesh(FOLDER, index)
    for size in SIZES:
        if arguments.particles not in (None, size[0]) or arguments.step not in (None, size[1]):
            continue
        for remeshed in [arguments.mesh == "remeshed"] if arguments.mesh else [False, True]:
            case = Case(remeshed, *size)
            print(
                f"{'Remeshed' if remeshed else 'Static'}, {case.particles:,} particles, "
                f"{case.total_steps // case.particles} RK4 steps of {case.step}",
                flush=True,
            )
            own = time_kineflow("tracer_worker.py", asdict(case))
            print_timing(own)
            summary = f"{case.total_steps / own.seconds / 1e6:.3g} M steps/s"
            if not arguments.no_peers:
                others = time_peers(
                    "tracer_worker.py",
                    asdict(case),
                    arguments.peer_limit,
                    arguments.only,
                    viskores(),
                )
                for timing in others:
                    print_timing(timing)
                summary += ", " + lead_over_fastest(own, others)
            print(f"  {summary}", flush=True)


main()
