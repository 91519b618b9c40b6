"""Times one tool on one case of bench_sweep.py: FOLDER TOOL SETTING CASE_AS_JSON."""

import json
import sys
import tempfile
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import vtkmodules

# VTK 9.7's Python classes take minutes to forget a few thousand blocks. Its plain ones do not.
getattr(vtkmodules, "MODULE_MAPPER", {}).clear()

from sweep_inputs import Case
from worker_tools import use_all_cores


def prepare(case, folder, tool, setting):
    if tool == "Kineflow" or case.job.endswith("_as_peer"):
        import sweep_jobs

        return getattr(sweep_jobs, case.job)(case, folder)
    import sweep_peers

    use_all_cores(setting.split(":")[0])
    return getattr(sweep_peers, case.job)(case, folder, setting)


def main(parent, tool, setting, case_as_json):
    case = json.loads(case_as_json)
    replays = case.pop("replays", False)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        work = prepare(Case(**case), Path(folder).resolve(), tool, setting)
        print("started", flush=True)
        found = work.replay() if replays else work.measure()
    print(json.dumps(found), flush=True)


main(*sys.argv[1:])
