import os
import shutil
import subprocess
from pathlib import Path


def test_any_large_allocation_may_fail_and_every_filter_works_afterwards(tmp_path):
    # By name, since LD_PRELOAD cannot hold a path with a space.
    folders = [f"{os.environ['KINEFLOW_BUILD']}/testing", os.environ.get("LD_LIBRARY_PATH")]
    search_path = ":".join(filter(None, folders))
    result = subprocess.run(
        [shutil.which("pvpython"), Path(__file__).with_name("starved_job.py"), tmp_path],
        env=os.environ | {"LD_PRELOAD": "libfailing_malloc.so", "LD_LIBRARY_PATH": search_path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stdout.endswith("all passed\n"), result.stdout[-100:] + result.stderr[-2000:]
