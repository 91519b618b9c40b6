import os
import shutil
import subprocess
from pathlib import Path


def test_any_large_allocation_may_fail_and_every_filter_works_afterwards(tmp_path):
    library = Path(os.environ["KINEFLOW_BUILD"]) / "testing" / "libfailing_malloc.so"
    result = subprocess.run(
        [shutil.which("pvpython"), Path(__file__).with_name("starved_job.py"), tmp_path],
        env=os.environ | {"LD_PRELOAD": str(library)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stdout.endswith("all passed\n"), result.stdout[-100:] + result.stderr[-2000:]
