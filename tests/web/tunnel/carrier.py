"""A server whose only tunnel programs are stand-ins."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import httpx
import psutil

from harness.needs import do_without
from harness.serving import Server, free_port, lead_after, wait_for

HOSTS = {"cloudflared": "stand-in.trycloudflare.com", "tailscale": "stand-in.tail0000.ts.net"}
# So that a real program on this computer is never found, and a failure is noticed at once.
SETUP = (
    "from lead.web.tunnel import programs, running; programs.USUAL_FOLDERS = (); "
    "running.CHECK_EVERY = running.CHECK_WHILE_STARTING = 0.1; running.ANSWER_SECONDS = 2"
)


class Carrier:
    def __init__(self, folder, port=None):
        if not (caddy := shutil.which("caddy")):
            do_without("Caddy is not installed")
        self.folder, self.port = folder, port or free_port()
        settings = {"hosts": HOSTS, "port": self.port, "caddy": caddy}
        (folder / "bin").mkdir(parents=True)
        (folder / "settings.json").write_text(json.dumps(settings))
        self.env = os.environ | {"PATH": str(folder / "bin")}

    def install(self, name):
        script = Path(__file__).with_name("stand_in.py")
        command = shlex.join([sys.executable, "-S", str(script), str(self.folder), name])
        (program := self.folder / "bin" / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        program.chmod(0o700)
        self.url = f"https://{HOSTS[name]}"

    def server(self, *options, setup=""):
        program = lead_after(f"{SETUP}; {setup}")
        options = "--pace", 0, "--rollouts", 20, "--network-address", "127.0.0.2", *options
        return Server(self.folder / "data", *options, env=self.env, program=program)

    def visitor(self, address="127.0.0.51", **headers):
        """It is given only the loopback address, so no name is ever looked up."""
        client = httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            transport=httpx.HTTPTransport(local_address=address, verify=False),
            headers={"host": self.url.removeprefix("https://"), "origin": self.url, **headers},
            trust_env=False,
            timeout=60,
        )
        wait_for(lambda: _answers(client), seconds=30)
        return client

    @property
    def processes(self):
        """The stand-in and its Caddy."""
        return [psutil.Process(int(pid)) for pid in (self.folder / "pids").read_text().split()]


def _answers(client):
    try:
        return client.get("/static/missing")
    except httpx.ConnectError:  # Caddy is still making its certificate.
        return None


def printed_until(server, words):
    lines = []
    while not lines or words not in lines[-1]:
        lines.append(server.process.stdout.readline())
        assert lines[-1], "".join(lines) + server.log
    return "".join(lines)
