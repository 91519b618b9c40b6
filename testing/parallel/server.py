"""Starts a pvserver for one client on this machine."""

import os
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from launch import MPI_SETTINGS


@contextmanager
def server_on(ranks, time_limit=240):
    """Gives its port. It must end by itself, and without a complaint, once the client has left."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "ORTE_"))
    }
    launcher = ["mpirun", "--timeout", str(time_limit), "--bind-to", "none", "-np", str(ranks)]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            [*launcher, "pvserver", "--disable-registry", f"--server-port={port}"],
            env={**inherited, **MPI_SETTINGS, "OMP_NUM_THREADS": "1"},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
        ) as server,
    ):
        output = Path(log.name).read_text
        try:
            while "Accepting connection" not in output():
                assert server.poll() is None, output()
                time.sleep(0.05)
            yield port
            server.wait(30)
        finally:
            server.terminate()
            print(output())
        assert "ERR|" not in output() and "WARN|" not in output()
