"""What Lead knows of each tunnel program: its command, its output and its headers."""

import asyncio
import os
import platform
import re
import shutil
import sys
from abc import ABC, abstractmethod
from contextlib import closing
from pathlib import Path

import msgspec

from lead.phrases import _

# Installers put them here, which a server that was started earlier may not have on its PATH.
USUAL_FOLDERS = (
    "~/.local/bin",
    "/opt/homebrew/bin",
    "/Applications/Tailscale.app/Contents/MacOS",
    "C:/Program Files/Tailscale",
    "C:/Program Files (x86)/cloudflared",
)


class Program(ABC):
    """One run of a program. `url` and `approval_url` are set as its output names them."""

    name: str
    carrier: str
    traffic: str
    """Who carries the traffic, which the host is told before anything starts."""
    terms: str
    address_header: str

    def __init__(self, path: str) -> None:
        self.path = path
        self.url: str | None = None
        self.approval_url: str | None = None

    @abstractmethod
    def command(self, port: int) -> list[str]: ...

    @abstractmethod
    def read(self, line: str) -> None: ...

    @abstractmethod
    async def is_connected(self) -> bool:
        """Asks the program, on this computer. A hung one never answers."""


class Tailscale(Program):
    name, carrier = "tailscale", "Tailscale"
    traffic = _("Tailscale carries the traffic, and cannot read it.")
    terms = _("It needs your Tailscale account. The address stays the same, so links keep working.")
    address_header = "x-forwarded-for"

    class _Status(msgspec.Struct, rename="pascal"):
        backend_state: str
        self: dict[str, object] | None = None

    def command(self, port: int) -> list[str]:
        return [self.path, "funnel", f"http://127.0.0.1:{port}"]

    def read(self, line: str) -> None:
        if found := re.fullmatch(r"(https://[\w.-]+\.ts\.net)/", line, re.ASCII):
            self.url = found[1]
        elif re.fullmatch(r"https://login\.tailscale\.com/\S+", line):
            self.approval_url = line

    async def is_connected(self) -> bool:
        asking = await asyncio.create_subprocess_exec(
            self.path, "status", "--json", "--peers=false", stdout=asyncio.subprocess.PIPE
        )
        try:
            answer, _errors = await asking.communicate()
        finally:
            if asking.returncode is None:
                asking.kill()
        status = msgspec.json.decode(answer, type=self._Status)
        return status.backend_state == "Running" and bool((status.self or {}).get("Online"))


class Cloudflared(Program):
    name, carrier = "cloudflared", "Cloudflare"
    traffic = _("Cloudflare carries the traffic, and could read it: names, cards and chat.")
    terms = _("It needs no account. The address is new each time, so old links stop working.")
    address_header = "cf-connecting-ip"
    _metrics_port = 0

    def command(self, port: int) -> list[str]:
        # The rules of a configuration that the host has for other uses would replace `--url`.
        quiet = ["--config", os.devnull, "--no-autoupdate", "--metrics", "127.0.0.1:0"]
        return [self.path, "tunnel", *quiet, "--url", f"http://127.0.0.1:{port}"]

    def read(self, line: str) -> None:
        if found := re.search(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|", line):
            self.url = found[1]
        elif found := re.search(r"127\.0\.0\.1:(\d+)/metrics", line):
            self._metrics_port = int(found[1])

    async def is_connected(self) -> bool:
        if not self._metrics_port:
            return False
        reader, writer = await asyncio.open_connection("127.0.0.1", self._metrics_port)
        with closing(writer):
            writer.write(b"GET /ready HTTP/1.0\r\n\r\n")
            return (await reader.readline()).split()[1:2] == [b"200"]


PROGRAMS = Tailscale, Cloudflared


def installed_programs() -> dict[str, Program]:
    """By name, the one with a lasting address first."""
    folders = [*os.get_exec_path(), *(str(Path(each).expanduser()) for each in USUAL_FOLDERS)]
    paths = {kind: shutil.which(kind.name, path=os.pathsep.join(folders)) for kind in PROGRAMS}
    return {kind.name: kind(path) for kind, path in paths.items() if path}


def install_command() -> str:
    """For cloudflared, which needs no account."""
    if sys.platform == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if sys.platform == "darwin":
        return "brew install cloudflared"
    machine = platform.machine()
    kind = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf"}.get(machine, machine)
    releases = "https://github.com/cloudflare/cloudflared/releases/latest/download"
    file = "~/.local/bin/cloudflared"
    return (
        f"curl -fL --create-dirs -o {file} {releases}/cloudflared-linux-{kind} && chmod +x {file}"
    )
