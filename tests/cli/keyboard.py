"""Ways to run `lead`: in this process, as a process on pipes, and on a pseudo-terminal."""

import codecs
import os
import re
import select
import subprocess
import sys
from contextlib import suppress

from typer.testing import CliRunner

import lead
from lead.cli.main import app

# A test run in the background inherits a deaf ear for Ctrl-C.
HEAR_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
LEAD = [sys.executable, "-c", f"{HEAR_CTRL_C}; from lead.cli.main import main; main()"]
PLAIN = {"COLUMNS": "80", "FORCE_COLOR": None, "TTY_COMPATIBLE": None, "NO_COLOR": None}
PATIENCE = 120

RECORD = """\
format = 1
players = ["Ann", "Bo", "Cy", "Di"]
variant = "team"
bots = ["", "medium", "medium", "medium"]

[[deals]]
dealer = 3
hands = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3"]
bids = "6 pass 7 pass 8 pass"
trumps = "S"
call = "AD"
tricks = ["AS 3S 5S 6S", "7C KC 2C 3C", "AH 6H 4H"]
"""
"""Ann is to play, and must follow hearts. Cy holds the called card."""


def run(*arguments, typed="", charset="utf-8"):
    return CliRunner(charset=charset).invoke(
        app, list(map(str, arguments)), input=typed, env=PLAIN, catch_exceptions=False
    )


def words(output):
    """Output without its layout."""
    return " ".join(output.split())


def saved_files(data_folder):
    return sorted(data_folder.rglob("*.toml"))


def saved_match(data_folder):
    [path] = saved_files(data_folder)
    return lead.load(path)


def played_match(rules, deals, level="medium", names=None):
    match, player = lead.Match(rules, names, seed=1), lead.bot(level, seed=1)
    while len(match.deals) < deals and not match.is_over:
        deal = match.next_deal()
        while not deal.is_over:
            deal.play(player.move(deal.view(deal.turn)))
    return match


def answer(screen):
    """What a person who knows only the screen might type: the first thing that it offers."""
    asked = words(screen).replace("♠", "S").replace("♥", "H").replace("♦", "D").replace("♣", "C")
    if "Press Enter" in asked or "press Enter" in asked:
        return ""
    offers = (r"\[(\w\w\w?)\]", r"to call: (\w+)", r"Name trumps: (\w+)", r"or (pass)", r"bid (1) ")
    return next(found[1] for offer in offers if (found := re.search(offer, asked)))


class Running:
    """The real command, on pipes or on a terminal."""

    def __init__(self, *arguments, terminal=False, **environment):
        wanted = os.environ | PLAIN | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment
        if terminal:
            self._from_lead, its_output = os.openpty()
            self._to_lead, its_input = os.dup(self._from_lead), os.dup(its_output)
        else:
            self._from_lead, its_output = os.pipe()
            its_input, self._to_lead = os.pipe()
        self.process = subprocess.Popen(
            [*LEAD, *map(str, arguments)],
            stdin=its_input,
            stdout=its_output,
            stderr=its_output,
            env={name: value for name, value in wanted.items() if value is not None},
        )
        os.close(its_input)
        os.close(its_output)
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def read(self):
        """All that it writes until it prompts or ends."""
        text = ""
        while not text.endswith("> "):
            assert select.select([self._from_lead], [], [], PATIENCE)[0], f"Stuck after: {text}"
            try:
                chunk = os.read(self._from_lead, 65536)
            except OSError:  # How a terminal says that the other side has gone.
                chunk = b""
            if not chunk:
                self.process.wait(PATIENCE)
                break
            text += self._decoder.decode(chunk)
        return text

    def type(self, line):
        os.write(self._to_lead, f"{line}\n".encode())
        return self.read()

    def signal(self, number):
        self.process.send_signal(number)
        # Python overlooks a signal that comes just before it reads, until the read returns.
        with suppress(BrokenPipeError):
            os.write(self._to_lead, b"score\n")
        return self.read()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._from_lead)
        os.close(self._to_lead)
