"""Runs benchmark workers, each in a process of its own, since peers crash and take minutes."""

import json
import os
import re
import select
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(os.environ.get("KINEFLOW_BENCH_FOLDER", "build/bench"))
KINEFLOW_RUNS = int(os.environ.get("KINEFLOW_BENCH_RUNS", 3))


@dataclass(frozen=True)
class Tool:
    name: str
    python: str
    setting: str
    script: str = ""  # in place of the benchmark's worker


@dataclass(frozen=True)
class Timing:
    tool: Tool
    seconds: float
    outcome: str  # "finished", "stopped" or "crashed"
    details: dict


def peak_megabytes():
    """Unlike getrusage, this leaves out what the parent process took."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def kineflow(device="Auto"):
    return Tool("Kineflow", shutil.which("pvpython"), device)


def peers():
    """Each peer with each of its cell locators, on all cores. The usual winner comes first."""
    vtk, pvpython = os.environ.get("KINEFLOW_PEER_PYTHON"), shutil.which("pvpython")
    tools = [
        Tool("VTK 9.7, cell locator", vtk, "TBB:SetCellLocatorToStaticCellLocator"),
        Tool("VTK 9.7, jump and walk", vtk, "TBB:SetCellLocatorToJumpAndWalkCellLocator"),
        Tool("ParaView, cell locator", pvpython, "STDThread:SetInterpolatorTypeToCellLocator"),
        Tool(
            "ParaView, point locator",
            pvpython,
            "STDThread:SetInterpolatorTypeToDataSetPointLocator",
        ),
    ]
    return [tool for tool in tools if tool.python]


def viskores():
    """./run bench tracer builds it."""
    python, library = os.environ.get("KINEFLOW_PEER_PYTHON"), FOLDER.resolve() / "viskores.so"
    tool = Tool("Viskores 1.2", python, str(library), "viskores_worker.py")
    return [tool] if python and library.exists() else []


def run_worker(script, tool, case, time_limit=None):
    command = [tool.python, str(Path(__file__).with_name(tool.script or script)), str(FOLDER)]
    command += [tool.name, tool.setting, json.dumps(case)]
    with (
        (FOLDER / "worker.log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, bufsize=0) as worker,
    ):
        while worker.stdout.readline() not in (b"started\n", b""):
            pass
        answered = select.select([worker.stdout], [], [], time_limit)[0]
        line = worker.stdout.readline() if answered else b""
        worker.kill()
    if not line.startswith(b"{"):
        return Timing(tool, time_limit, "crashed" if answered else "stopped", {})
    details = json.loads(line)
    return Timing(tool, details["seconds"], "finished", details)


def time_tool(script, tool, case, time_limit=120):
    """The median of a few runs."""
    runs = [run_worker(script, tool, case, time_limit) for _ in range(KINEFLOW_RUNS)]
    if any(run.outcome != "finished" for run in runs):
        raise RuntimeError((FOLDER / "worker.log").read_text())
    return sorted(runs, key=lambda run: run.seconds)[KINEFLOW_RUNS // 2]


def time_kineflow(script, case, device="Auto", time_limit=120):
    return time_tool(script, kineflow(device), case, time_limit)


def time_peers(script, case, time_limit, only="", more=()):
    """A peer is stopped once it is slower than one before it, so its time is then a lower bound."""
    timings = []
    for tool in (tool for tool in [*peers(), *more] if re.search(only, tool.name)):
        timings.append(run_worker(script, tool, case, time_limit))
        if timings[-1].outcome == "finished":
            time_limit = min(time_limit, timings[-1].seconds)
    return timings


def lead_over_fastest(own, peer_timings):
    ran = [timing for timing in peer_timings if timing.outcome != "crashed"]
    if not ran:
        return "no peer finished"
    fastest = min(ran, key=lambda timing: (timing.seconds, timing.outcome))
    bound = "over " if fastest.outcome == "stopped" else ""
    return f"{bound}{fastest.seconds / own.seconds:.1f} times as fast as {fastest.tool.name}"


def print_timing(timing):
    text = {
        "finished": f"{timing.seconds or 0:8.3f} s",
        "stopped": f"stopped after {timing.seconds or 0:.1f} s",
        "crashed": "crashed",
    }[timing.outcome]
    notes = [f"{name} {value:.7g}" for name, value in timing.details.items() if name != "seconds"]
    print(f"  {timing.tool.name:26} {text}  {', '.join(notes)}", flush=True)
