"""Runs a command until standard input closes, as it does however the server ends.

A tunnel that outlived a killed server would lead to whatever took its port next.
"""

import subprocess
import sys
import threading
from contextlib import suppress

STOP_SECONDS = 2


def main() -> None:
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def stop_with_the_server() -> None:
        sys.stdin.buffer.raw.read()  # type: ignore[union-attr]
        program.terminate()
        with suppress(subprocess.TimeoutExpired):
            program.wait(STOP_SECONDS)
        program.kill()

    threading.Thread(target=stop_with_the_server, daemon=True).start()
    program.wait()


if __name__ == "__main__":
    main()
