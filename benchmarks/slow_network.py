"""How long each page takes to open in Chromium, at 150 ms round trip and 1.6 Mbit/s.

The line is a relay on loopback. It delays the socket too, and charges a round trip for each new
connection. A later visit has the browser's cache, but no open connection.
"""

import asyncio
import random
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness import crowd
from harness.chromium import launch
from harness.pads import EIGHT_DEALS, filled_pad
from harness.serving import Server, free_port
from lead.pads.store import save_pad
from lead.service.codes import new_credential, player_of
from lead.tables.store import insert_game

ROUND_TRIP = 0.150
BYTES_A_SECOND = 1_600_000 / 8
PACKET = 1460
RUNS = 3
# Each page, and what shows that it is ready for use.
PAGES = {
    "/t/PLAY": "#hand .card",
    "/": "main",
    "/new": "main",
    "/learn": "main",
    "/rules": "main",
    "/advice": "main",
    "/you": "main",
    "/pad": "main",
    "/pad/P": "main",
    "/review": "main",
    "/t/DONE/review": "main",
    "/t/DONE/review/1": "main .card",
}
READY_AT = """selector => new Promise(done => {
  const look = () => document.readyState === "complete" && document.querySelector(selector)
    ? done(performance.now()) : setTimeout(look, 2);
  look();
})"""


class Line:
    """All connections share each direction's bandwidth."""

    def __init__(self, server_port):
        self.port, self._server_port = free_port(), server_port
        self._free_at, self._ends = {"up": 0, "down": 0}, []
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(asyncio.start_server(self._relay, "127.0.0.1", self.port))
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def hang_up(self):
        while self._ends:
            self._loop.call_soon_threadsafe(self._ends.pop().close)
        time.sleep(2 * ROUND_TRIP)

    async def _relay(self, from_browser, to_browser):
        await asyncio.sleep(ROUND_TRIP)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        self._ends += [to_browser, to_server]
        await asyncio.gather(
            self._carry(from_browser, to_server, "up"), self._carry(from_server, to_browser, "down")
        )

    async def _carry(self, reader, writer, way):
        def deliver(data):
            if not writer.is_closing():
                writer.write(data)

        with suppress(OSError):
            while data := await reader.read(PACKET):
                sent = max(self._free_at[way], self._loop.time()) + len(data) / BYTES_A_SECOND
                self._free_at[way] = sent
                self._loop.call_at(sent + ROUND_TRIP / 2, deliver, data)
        last = max(self._free_at[way], self._loop.time())
        self._loop.call_at(last + ROUND_TRIP / 2 + 0.001, writer.close)


def visits(browser, line, credential, path):
    """Seconds for a first visit, and for a later one."""
    url, seconds = f"http://127.0.0.1:{line.port}", []
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        context.add_cookies([{"name": "lead_seat", "value": credential, "url": url}])
        page = context.new_page()
        for _ in range(2):
            assert page.goto(url + path, wait_until="commit").ok, path
            seconds.append(page.evaluate(READY_AT, PAGES[path]) / 1000)
            page.wait_for_timeout(1000)
            page.goto("about:blank")
            line.hang_up()
    return seconds


def report(browser, line, credential):
    print(f"{f'seconds, median of {RUNS}':24}{'first':>7}{'later':>7}")
    for path in PAGES:
        runs = [visits(browser, line, credential, path) for _ in range(RUNS)]
        first, later = map(statistics.median, zip(*runs, strict=True))
        print(f"{path:24}{first:7.2f}{later:7.2f}")


def main():
    credential, chance = new_credential(), random.Random()
    done = crowd.play_on(crowd.new_game([credential], target=30), 10**6, chance)
    rows = insert_game("PLAY", crowd.new_game([credential])) + insert_game("DONE", done)
    rows += save_pad("P", filled_pad(EIGHT_DEALS, owner=player_of(credential)), b"receipt")
    with tempfile.TemporaryDirectory() as folder:
        crowd.store(Path(folder), rows)
        with Server(folder) as server:
            line = Line(server.wait_for_bots().port)
            with sync_playwright() as playwright:
                report(launch(playwright), line, credential)


if __name__ == "__main__":
    main()
