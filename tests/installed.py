"""Installs Lead outside the checkout and plays a deal in the terminal and in the browser.

Run as `python -m tests.installed wheel`, or `git`. The installation is read-only, and has no Node
and no compiler on its PATH. Started by root, Lead runs as the user `nobody`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import lead
from harness.chromium import launch
from harness.serving import Server
from tests.browser.person import Person

CHECKOUT = Path(__file__).parents[1]
IS_WINDOWS = sys.platform == "win32"
IS_ROOT = not IS_WINDOWS and os.geteuid() == 0
NOBODY = 65534


def install(source, folder):
    """Gives the command that runs the installed `lead`."""
    # Root's own Python may lie where no other user can read it.
    python = shutil.which("python3", path=os.defpath) if IS_ROOT else sys.executable
    subprocess.run([python, "-m", "venv", folder / "venv"], check=True)
    programs = folder / "venv" / ("Scripts" if IS_WINDOWS else "bin")
    if source == "git":
        package = f"git+{CHECKOUT.as_uri()}"
    else:
        build = ["wheel", "--quiet", "--no-deps", "--wheel-dir", folder, CHECKOUT]
        subprocess.run([sys.executable, "-m", "pip", *build], check=True)
        [package] = folder.glob("*.whl")
    subprocess.run([programs / "pip", "install", "-q", "--only-binary=:all:", package], check=True)
    if not IS_WINDOWS:
        subprocess.run(["chmod", "-R", "a+rX,a-w", folder / "venv"], check=True)
    if not IS_ROOT:
        return [programs / "lead"]
    as_nobody = [f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    return [shutil.which("setpriv"), *as_nobody, programs / "lead"]


def play_in_the_terminal(program, environment, home):
    # Someone who tries every move in turn gets through a deal, whatever the cards.
    typed = "\n".join(["pass", *(str(lead.Move(number)) for number in range(58))] * 20)
    command = [*program, "play", "--deals", "1"]
    subprocess.run(
        command, input=typed, env=environment, text=True, stdout=subprocess.DEVNULL, check=True
    )
    [record] = home.rglob("*.toml")
    assert lead.load(record).deals[0].is_over


def play_in_the_browser(program, environment, home):
    server = Server(home / "games", "--pace", 0, env=environment, program=program)
    with server, sync_playwright() as playwright:
        person = Person(launch(playwright), server.url)
        person.visit().get_by_role("button", name="Play now").click()
        person.page.click("#first-match [value=team]")
        person.play_until("over")
        assert person.facts["screen"] == "result"
        assert (person.errors, server.log) == ([], "")


def main(source):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        program = install(source, folder)
        home = folder / "home"
        home.mkdir()
        if IS_ROOT:
            os.chown(home, NOBODY, NOBODY)
        os.chdir(home)
        environment = {"HOME": str(home), "PATH": str(program[-1].parent), "LANG": "C.UTF-8"}
        if IS_WINDOWS:  # Its folders do not follow HOME.
            environment |= {"LEAD_DATA": str(home), "LEAD_CACHE": str(home / "cache")}
            environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "USERPROFILE")}
        play_in_the_terminal(program, environment, home)
        play_in_the_browser(program, environment, home)
        os.chdir(CHECKOUT)
    print(f"Installed from {source}: played a deal in the terminal and one in the browser.")


if __name__ == "__main__":
    main(*sys.argv[1:])
