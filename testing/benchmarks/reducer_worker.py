"""Times the reducer on one case of bench_reducer.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

from flow_cases import times_of
from paraview import simple
from series_tools import table_of
from timing import peak_megabytes


def main(_folder, _tool, _setting, case_as_json):
    case = json.loads(case_as_json)
    source = (
        simple.OpenDataFile(case["file"])
        if "file" in case
        else simple.KineflowSyntheticStructure(**case["made"])
    )
    times, algorithm = times_of(source), source.GetClientSideObject()
    print("started", flush=True)
    for _ in range(2):  # the first time warms the caches
        start = time.perf_counter()
        for step_time in times:
            algorithm.UpdateTimeStep(step_time)
    read, memory = time.perf_counter() - start, peak_megabytes()
    start = time.perf_counter()
    table = table_of(simple.KineflowKeyFrameReducer(Input=source))
    details = {
        "seconds": time.perf_counter() - start,
        "read": read,
        "memory": peak_megabytes() - memory,
    }
    details.update(keys=table["NumberOfKeyFrames"][0], kept=table["BytesKept"][0] / 1e6)
    print(json.dumps(details), flush=True)


main(*sys.argv[1:])
