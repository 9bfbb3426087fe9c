"""A tunnel from its start to its end, and how it stands meanwhile."""

import asyncio
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import msgspec

from lead.phrases import _
from lead.web import network
from lead.web.connections import Listeners
from lead.web.site import Site
from lead.web.tunnel import supervisor
from lead.web.tunnel.programs import Program

Stage = Literal["off", "starting", "approval", "open", "interrupted", "ended", "silent"]

START_SECONDS = 45
APPROVAL_SECONDS = 600
CHECK_EVERY = 10
CHECK_WHILE_STARTING = 0.5
ANSWER_SECONDS = 5
LINES_KEPT = 3

_REPORTS = {
    "off": _("The tunnel is closed."),
    "starting": _("Asking {carrier} for an address…"),
    "approval": _("{carrier} first needs your approval, at {url}"),
    "open": _("People whom you invite can reach Lead from anywhere, at {url}"),
    "interrupted": _(
        "The tunnel to {carrier} does not answer, so friends cannot reach Lead. "
        "Check this computer’s internet connection. It goes on by itself if that comes back."
    ),
    "ended": _("The tunnel program stopped, so friends cannot reach Lead from elsewhere."),
    "silent": _(
        "{carrier} did not open the tunnel in time. "
        "Check this computer’s internet connection, and try again."
    ),
}


class Tunnel:
    """Its visitors come to a listener of their own, so none can pass for this computer."""

    def __init__(self, site: Site, listeners: Listeners, on_report: Callable[[str], None]) -> None:
        self.stage: Stage = "off"
        self.program: Program | None = None
        self.last_lines: deque[str] = deque(maxlen=LINES_KEPT)
        self._site = site
        self._listeners = listeners
        self._on_report = on_report
        self._running: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None and not self._running.done()

    @property
    def has_failed(self) -> bool:
        return self.stage in ("ended", "silent")

    @property
    def is_in_trouble(self) -> bool:
        return self.has_failed or self.stage == "interrupted"

    def report(self, link: Callable[[str], str] = str) -> str:
        """How it stands. `link` can make markup of an address."""
        if self.program is None:
            return _REPORTS["off"]
        url = self.program.url or self.program.approval_url or ""
        return _REPORTS[self.stage].format(carrier=self.program.carrier, url=link(url))

    def start(self, program: Program) -> None:
        if not self.is_running:
            self.program = program
            self.last_lines.clear()
            self._enter("starting")
            self._running = asyncio.create_task(self._run(program))

    async def stop(self) -> None:
        if self._running is not None:
            if not self._running.cancelling():
                self._running.cancel()
            await asyncio.wait([self._running])
        self._enter("off")

    async def _run(self, program: Program) -> None:
        listener = network.listen("127.0.0.1", 0)
        self._listeners.add(listener, is_tunnel=True)
        ending: Stage = "off"
        try:
            ending = await self._watch(program, listener.getsockname()[1])
        except OSError as error:
            ending = "ended"
            self.last_lines.append(str(error))
        finally:
            await self._listeners.remove(listener)
            self._enter(ending)

    async def _watch(self, program: Program, port: int) -> Stage:
        """Returns how the program failed. In a session of its own, it does not get our Ctrl-C."""
        command = sys.executable, "-I", supervisor.__file__, *program.command(port)
        pipe, with_output = asyncio.subprocess.PIPE, asyncio.subprocess.STDOUT
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=with_output, start_new_session=True
        )
        assert process.stdin is not None
        assert process.stdout is not None
        reading = asyncio.create_task(self._read(program, process.stdout))
        started = time.monotonic()
        try:
            while not reading.done():
                if program.url and await _is_connected(program):
                    self._enter("open")
                elif self._site.tunnel_url:
                    self._enter("interrupted")
                else:
                    needs_approval = program.approval_url and not program.url
                    self._enter("approval" if needs_approval else "starting")
                    patience = APPROVAL_SECONDS if program.approval_url else START_SECONDS
                    if time.monotonic() > started + patience:
                        return "silent"
                pause = CHECK_EVERY if self._site.tunnel_url else CHECK_WHILE_STARTING
                await asyncio.wait([reading], timeout=pause)
            return "ended"
        finally:
            process.stdin.close()
            await process.wait()

    async def _read(self, program: Program, output: asyncio.StreamReader) -> None:
        async for data in output:
            if line := data.decode(errors="replace").strip():
                self.last_lines.append(line)
                program.read(line)

    def _enter(self, stage: Stage) -> None:
        if stage != self.stage:
            self.stage = stage
            is_reachable = stage in ("open", "interrupted")
            self._site.note_tunnel(self.program.url if self.program and is_reachable else None)
            for line in (self.report(), *(self.last_lines if self.has_failed else ())):
                self._on_report(line)


async def _is_connected(program: Program) -> bool:
    with suppress(OSError, msgspec.DecodeError):
        return await asyncio.wait_for(program.is_connected(), ANSWER_SECONDS)
    return False
