"""Times a frame of the interpolator beside the peers' linear one, with the steps in memory."""

import os
import shutil
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent)]

from timing import Tool, lead_over_fastest, print_timing, time_kineflow, time_tool

PEERS = [
    Tool("VTK 9.7", os.environ.get("KINEFLOW_PEER_PYTHON"), "TBB"),
    Tool("ParaView", shutil.which("pvpython"), "STDThread"),
]


def main():
    for points in (83_846, 1_000_000):
        for loops, label in [(1, "the first time through"), (2, "looping")]:
            case = {"points": points, "loops": loops}
            print(f"{points:,} points with one vector array, {label}: seconds for 100 frames")
            others = [
                time_tool("interpolator_worker.py", peer, case) for peer in PEERS if peer.python
            ]
            own = time_kineflow("interpolator_worker.py", case)
            for timing in [*others, own]:
                print_timing(timing)
            print(f"  {lead_over_fastest(own, others)}", flush=True)


main()
