"""Starts a pvserver for one client on this machine."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from launch import TIME_LIMIT, environment, mpirun


@contextmanager
def server_on(ranks):
    """Gives its port. It must end by itself, and without a complaint, once the client has left."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(
            [*mpirun(ranks), "pvserver", "--disable-registry", f"--server-port={port}"],
            env=environment(threads=1),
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
            server.wait(TIME_LIMIT)
        finally:
            server.terminate()
            print(output())
        assert "ERR|" not in output() and "WARN|" not in output()
