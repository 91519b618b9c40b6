"""Times every filter, reader, writer and representation on inputs unlike the other benchmarks'."""

import argparse
import os
import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent / "support"), str(HERE.parent / "gui")]

import numpy as np
from gui_driver import Gui
from sweep_inputs import Case
from timing import FOLDER, Tool, kineflow, peers, run_worker

GRADED, BLOCKS = {"grading": 100}, {"blocks": 8}
HEXAHEDRA = {"hexahedra": True, "cells": 262_144}
STRUCTURE = {"hexahedra": True, "cells": 64_000, "steps": 400}
LONG = {"hexahedra": True, "cells": 4096, "steps": 2000}
SAMPLING = {"SampledArrays": ["p"], "IntegratedArrays": ["p"]}
MEASURES = {f"Compute{name}": 1 for name in ("Vorticity", "Shear", "PathLength", "ResidenceTime")}
HALF = {"steps": 1, "cells": 300_000, "properties": {"TargetReduction": 0.5}}

CASES = {
    "Tracer, graded": Case("trace", **GRADED),
    "Tracer, graded, dense seeds": Case("trace", **GRADED, spread=0.003),
    "Tracer, graded, 100 seeds": Case("trace", **GRADED, seeds=100),
    "Tracer, graded hexahedra": Case("trace", **GRADED, **HEXAHEDRA),
    "Tracer, 512 blocks": Case("trace", **BLOCKS, **HEXAHEDRA),
    "Tracer, 2,000 steps": Case("trace", **LONG, seeds=100),
    "Tracer, small": Case("trace", cells=6000, seeds=100),
    "Tracer, sampled and integrated": Case("trace", properties=SAMPLING),
    "Tracer, four measures": Case("trace", properties=MEASURES),
    "Tracer, visited cells": Case("trace", properties={"CountVisits": 1}),
    "Timelines": Case("weave", seeds=1000, steps=41, properties={"TraceType": "Timelines"}),
    "Streak surface": Case(
        "weave", seeds=300, steps=41, properties={"TraceType": "Streak Surface"}
    ),
    "Emitter, 1M seeds": Case("emit", steps=2, seeds=1_000_000),
    "FTLE, graded hexahedra": Case("ftle", **GRADED, **HEXAHEDRA, seeds=262_144),
    "Compare Traces": Case("compare", cells=6000, seeds=1_000_000, steps=3, frames=4),
    "Map To Seeds": Case("map_to_seeds", cells=6000, seeds=1_000_000, steps=3, frames=4),
    "Decimation, graded": Case("decimate", **GRADED, **HALF),
    "Decimation, 512 blocks": Case("decimate", **BLOCKS, **HALF),
    "TetGen reader": Case("read_tetgen", **GRADED),
    "Synthetic flow": Case("make_flow", properties={"Case": "ABC", "Mesh": "Remeshed"}),
    "Synthetic structure": Case("make_structure", cells=1_000_000, steps=50),
    **{
        f"{name}{label}": Case(job, **size, frames=frames * size["steps"])
        for name, job, frames in [
            ("Reducer", "reduce", 1),
            ("Interpolator", "interpolate", 3),
            ("Model writer", "write_model", 1),
            ("Model reader", "read_model", 1),
        ]
        for label, size in [
            ("", STRUCTURE),
            (", 512 blocks", STRUCTURE | BLOCKS | {"steps": 20}),
            (", 2,000 steps", LONG),
        ]
    },
    "Playback, 512 blocks": Case("play", **HEXAHEDRA, **BLOCKS, steps=8, frames=11),
    "Particles drawn, dense": Case("draw_particles", cells=6000, spread=0.003, frames=6),
}
WITH_PEERS = {
    "trace",
    "emit",
    "decimate",
    "read_tetgen",
    "interpolate",
    "write_model",
    "read_model",
}
DRAWN = {"play", "draw_particles"}

# Each is run as it is, and with ten times as much of each of these.
GROWTH = {
    "Tracer": (Case("trace", seeds=1_000_000), ["cells", "seeds", "steps"]),
    "Pathlines": (Case("trace", properties={"TraceType": "Pathlines"}), ["seeds", "steps"]),
    **{
        name: (Case(job, **STRUCTURE | {"steps": 100}, frames=300), ["cells", "steps"])
        for name, job in [
            ("Reducer", "reduce"),
            ("Interpolator", "interpolate"),
            ("Model writer", "write_model"),
            ("Model reader", "read_model"),
        ]
    },
}

REPLAYS = {
    "Particles": Case("trace", seeds=1_000_000, frames=20),
    "Continuous release": Case(
        "trace", seeds=20_000, frames=20, properties={"ReleaseInterval": 0.01}
    ),
    "Pathlines": Case("trace", frames=20, properties={"TraceType": "Pathlines"}),
    "Streaklines": Case(
        "weave", seeds=1000, steps=41, frames=40, properties={"TraceType": "Streaklines"}
    ),
    "Interpolator": Case("interpolate", **HEXAHEDRA, steps=20, frames=100),
    "Model reader": Case("read_model", **STRUCTURE),
}


def copy_rate():
    """Bytes a second, on all cores."""
    cores, seconds = len(os.sched_getaffinity(0)), []
    source, target = np.ones((2, cores, 64 << 20), np.uint8)
    with ThreadPoolExecutor(cores) as pool:
        for _ in range(5):
            start = time.perf_counter()
            list(pool.map(np.copyto, target, source))
            seconds.append(time.perf_counter() - start)
    return source.nbytes / min(seconds)


def run_own(case, **more):
    timing = run_worker("sweep_worker.py", kineflow(), asdict(case) | more, 600)
    if timing.outcome != "finished" or timing.details.get("rows") == 0:
        raise RuntimeError((FOLDER / "worker.log").read_text())
    return timing.details


def against_peer(case, own, limit):
    """VTK 9.7, or ParaView where that crashes or has the only peer."""
    tools = [tool for tool in peers() if "cell locator" in tool.name and case.job in WITH_PEERS]
    tools = [replace(tool, name=tool.name.split(",")[0]) for tool in tools]
    if case.job == "read_model" and (case.blocks > 1 or case.steps > 1000):
        return ""  # it would take minutes to write the peer's file
    if case.job in DRAWN:
        tools = [Tool("ParaView", shutil.which("pvpython"), "STDThread")]
        case = replace(case, job=f"{case.job}_as_peer")
    for tool in tools:
        timing = run_worker("sweep_worker.py", tool, asdict(case), limit)
        if timing.outcome != "crashed" and timing.details.get("rows") != 0:
            bound = "over " if timing.outcome == "stopped" else ""
            lead = f"{bound}{timing.seconds / own['seconds']:.3g} times as fast as {tool.name}"
            share = timing.details["rows"] / own["rows"] if "rows" in timing.details else 1
            return lead if 0.8 < share < 1.25 else f"{lead}, which gives {share:.0%} of the points"
    return "no peer finished" if tools else ""


def time_filters(cases, arguments):
    rate = copy_rate()
    print(f"A copy moves {rate / 1e9:.1f} GB/s.")
    for label, case in cases(CASES):
        own = run_own(case)
        limit = arguments.peer_limit
        print(
            f"{label:32} {own['seconds']:7.3f} s {own['MB']:5} MB "
            f"{own['seconds'] * rate / own['bytes']:7.1f} copies  "
            f"{against_peer(case, own, limit) if limit else ''}",
            flush=True,
        )


def time_gui(cases, _arguments):
    """The first case of each job, all in one session, from the Python shell."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        gui = Gui(Path(folder).resolve())
        gui.python(f"sys.path[:0] = {sys.path[:2]!r}; from sweep_in_gui import time_in_gui")
        firsts = {}
        for label, case in cases(CASES):
            firsts.setdefault(case.job, (label, case))
        for label, case in firsts.values():
            gui.python(f"time_in_gui({label!r}, {asdict(case)!r})")
        reports = gui.run()
        for label, _ in firsts.values():
            seconds, showing = reports[label]
            print(f"{label:32} {seconds:7.3f} s in the GUI, and {showing:.3f} s to show")


def time_growth(cases, _arguments):
    for label, case in cases({label: case for label, (case, _) in GROWTH.items()}):
        usual = run_own(case)
        print(f"{label}: {usual['seconds']:.2f} s, {usual['MB']} MB")
        for name in GROWTH[label][1]:
            frames = case.frames * (10 if name == "steps" and case.frames > 1 else 1)
            more = run_own(replace(case, frames=frames, **{name: 10 * getattr(case, name)}))
            print(
                f"  10 times the {name}: {more['seconds']:.2f} s, {more['MB']} MB; "
                f"{more['seconds'] / usual['seconds']:.1f} and "
                f"{more['MB'] / max(usual['MB'], 1):.1f} times as much",
                flush=True,
            )


def time_replays(cases, _arguments):
    for label, case in cases(REPLAYS):
        own = run_own(case, replays=True)
        back, slowest, loop = (own[name] / own["seconds"] for name in ("back", "slowest", "loop"))
        print(
            f"{label}: a forward frame takes {1000 * own['seconds']:.1f} ms; one back {back:.2f} "
            f"of that, at most {slowest:.2f}; a second loop's {loop:.2f}; {own['reads']} reads",
            flush=True,
        )


def main():
    parts = {
        "filters": time_filters,
        "gui": time_gui,
        "growth": time_growth,
        "replay": time_replays,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--cases", default="", help="only those whose labels match this")
    parser.add_argument("--peer-limit", type=float, default=60, help="seconds; 0 leaves peers out")
    parser.add_argument("--scale", type=float, default=1, help="of the cells and the seeds")
    arguments = parser.parse_args()

    def cases(table):
        for label, case in table.items():
            if re.search(arguments.cases, label):
                sizes = {n: int(arguments.scale * getattr(case, n)) for n in ("cells", "seeds")}
                yield label, replace(case, **{name: max(n, 8) for name, n in sizes.items()})

    for name in [arguments.only] if arguments.only else parts:
        parts[name](cases, arguments)


main()
