"""Finds and starts the browser for the tests and the benchmarks."""

import shutil
from pathlib import Path

from harness.needs import do_without

# A name that is not `localhost`, so that the browser treats it as it treats a home network.
INSECURE_HOST = "lead.test"

ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]


def launch(playwright, *more_arguments):
    """The Chromium on PATH, or else Playwright's own."""
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    program = next(filter(None, on_path), playwright.chromium.executable_path)
    if not Path(program).exists():
        do_without("No Chromium: put one on PATH, or run `playwright install chromium`")
    return playwright.chromium.launch(executable_path=program, args=[*ARGUMENTS, *more_arguments])
