"""Runs a script in pvbatch on several ranks."""

import os
import subprocess
from pathlib import Path

SUPPORT = Path(__file__).parents[1] / "support"
TIME_LIMIT = 600  # in seconds: only a hang takes so long, even on a crowded machine
MPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}


def mpirun(ranks):
    placing = ["--oversubscribe", "--bind-to", "none"]
    return ["mpirun", "--timeout", str(TIME_LIMIT), *placing, "-np", str(ranks)]


def environment(threads):
    # A process that has started MPI on its own leaves settings that would mislead mpirun.
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "ORTE_"))
    }
    return {**inherited, **MPI_SETTINGS, "OMP_NUM_THREADS": str(threads)}


def run_on_ranks(ranks, script, *arguments, symmetric=False, threads=1):
    """Returns what it printed. With `symmetric`, every rank runs the script. A hang fails."""
    finished = subprocess.run(
        [*mpirun(ranks), "pvbatch", *["--symmetric"] * symmetric, script, *map(str, arguments)],
        env={**environment(threads), "PYTHONPATH": str(SUPPORT)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    output = finished.stdout + finished.stderr
    assert finished.returncode == 0, output
    return output
