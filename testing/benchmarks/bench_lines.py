"""Times pathlines, streaklines and streamlines beside their peers, on 0.84M tetrahedra."""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

from timing import FOLDER, lead_over_fastest, print_timing, time_kineflow, time_peers
from tracer_case import Case, mesh_path, write_mesh

# Chosen so that the lines are at least as accurate as every peer's. The rest are defaults.
AS_ACCURATE = {
    "Pathlines": {"LineTolerance": 3.2e-5},
    "Streaklines": {"Spacing": 0, "ReleaseInterval": 0.04},
    "Streamlines": {"LineTolerance": 7e-5},
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--peer-limit", type=float, default=60, help="seconds for each peer")
    parser.add_argument("--seeds", type=int, nargs="*", default=[100, 100_000])
    parser.add_argument("--types", nargs="*", default=list(AS_ACCURATE))
    arguments = parser.parse_args()
    if not mesh_path(FOLDER, 0).exists():
        write_mesh(FOLDER, 0)
    for trace_type in arguments.types:
        for seeds in arguments.seeds:
            case = {**asdict(Case(False, seeds, 0.02, 10)), "trace_type": trace_type}
            print(f"{trace_type}, {seeds:,} seeds: with defaults, then as accurate as the peers")
            for properties in ({}, AS_ACCURATE[trace_type]):
                case["properties"] = properties
                own = time_kineflow("lines_worker.py", case)
                print_timing(own)
            if arguments.no_peers:
                continue
            others = time_peers("lines_worker.py", case, arguments.peer_limit)
            for timing in others:
                print_timing(timing)
            print(f"  {lead_over_fastest(own, others)}", flush=True)


main()
