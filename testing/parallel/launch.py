"""Runs a script in pvbatch on several ranks."""

import os
import subprocess
from pathlib import Path

SUPPORT = Path(__file__).parents[1] / "support"
MPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}


def run_on_ranks(ranks, script, *arguments, symmetric=False, threads=1, time_limit=240):
    """Returns what it printed. With `symmetric`, every rank runs the script. A hang fails."""
    # A process that has started MPI on its own leaves settings that would mislead mpirun.
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "ORTE_"))
    }
    finished = subprocess.run(
        ["mpirun", "--timeout", str(time_limit), "--bind-to", "none", "-np", str(ranks), "pvbatch"]
        + ["--symmetric"] * symmetric
        + [str(script), *map(str, arguments)],
        env={
            **inherited,
            **MPI_SETTINGS,
            "OMP_NUM_THREADS": str(threads),
            "PYTHONPATH": str(SUPPORT),
        },
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    output = finished.stdout + finished.stderr
    assert finished.returncode == 0, output
    return output
