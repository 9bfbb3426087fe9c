"""The screen and the keyboard: boards redrawn in place at a terminal, one by one in a pipe."""

import io
import sys
import time
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.text import Text

from lead.cli.exits import printable

_WIDTH = 78
_ERASE_SCROLLBACK = "\x1b[3J"
_LONGEST_ECHO = 80


class Quit(Exception):
    """A person has typed `quit`, or the input has ended."""


class Screen:
    def __init__(self, console: Console, pace: float) -> None:
        self.console = console
        self.is_live = console.is_terminal and not console.is_dumb_terminal
        self._pace = pace if self.is_live else 0
        self._drawn_at = 0.0
        self._is_typed = sys.stdin is not None and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self._is_typed:
            with suppress(ImportError):  # Windows edits lines by itself.
                import readline

                # The next person at the keyboard could call up what the last one had typed.
                readline.set_auto_history(False)

    def draw(self, *parts: RenderableType) -> None:
        with self.console:
            if self.is_live:
                self.console.clear()
            self.say(*parts)
        self._drawn_at = time.monotonic()

    def say(self, *parts: RenderableType) -> None:
        for part in parts:
            self.console.print(part, width=min(self.console.width, _WIDTH))

    def say_unbroken(self, line: str) -> None:
        """For a path or a command, which must survive being copied."""
        self.console.print(Text(printable(line)), soft_wrap=True)

    def wipe(self) -> None:
        """Leaves nothing of a hand for the next person to see or to scroll back to."""
        if self.is_live:
            self.console.clear()
            if not self.console.legacy_windows:
                self.console.file.write(_ERASE_SCROLLBACK)
                self.console.file.flush()
        elif self.console.is_terminal:
            self.console.line(self.console.height)

    def hold(self, seconds: float) -> None:
        """Counts from the last drawing, so that a pause does not show how long a bot thought."""
        time.sleep(max(0, self._drawn_at + seconds * self._pace - time.monotonic()))

    def read(self, prompt: str) -> str:
        """A line from the player; `Quit` when there are no more."""
        if sys.stdin is None:
            raise Quit
        try:
            line = input(prompt)
        except EOFError:
            raise Quit from None
        if not self._is_typed:
            self.say_unbroken(line[:_LONGEST_ECHO])
        return line

    def drop_typed_ahead(self) -> None:
        """An Enter too many must not turn up the next person's hand, or skip the score."""
        if not self._is_typed:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
