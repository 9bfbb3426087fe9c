"""A real `lead serve` in a process of its own, for tests and benchmarks."""

import socket
import subprocess
import sys
import tempfile
import time
from urllib.parse import urlsplit

import httpx


def lead_after(setup):
    """The `lead` command, in a process that first runs some Python."""
    return [sys.executable, "-c", f"{setup}\nfrom lead.cli.main import main; main()"]


LEAD = lead_after("")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


class Server:
    """`url` has no slash at its end. A restart keeps the port."""

    def __init__(self, data, *options, port=0, env=None, command=("serve",), program=LEAD):
        self.data = data
        self.port = port
        self.process = None
        self._arguments = [*program, *command, "--data", str(data), *map(str, options)]
        self._env = env
        self._log = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            [*self._arguments, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            encoding="utf-8",
            env=self._env,
        )
        first_line = self.process.stdout.readline()
        assert first_line.startswith("Lead is at "), first_line + self.log
        self.url = first_line.split()[-1].rstrip("/")
        self.port = urlsplit(self.url).port
        return self

    def health(self):
        return httpx.get(f"{self.url}/health", timeout=60, trust_env=False, verify=False).json()

    def wait_for_bots(self):
        wait_for(lambda: self.health()["bots_ready"], seconds=400)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._log.close()
