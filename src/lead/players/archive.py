"""All that a player owns, as a zip file that is made a piece at a time."""

import io
import time
from collections.abc import Iterator, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lead.players.belongings import Belongings

UNREADABLE = "could-not-be-read.txt"
PIECE_SECONDS = 0.02


class _Unsent(io.RawIOBase):
    """It cannot seek, so `ZipFile` writes straight on."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def zipped(features: Sequence[Belongings], player: str) -> Iterator[bytes]:
    """Each piece is work for the queue."""
    unsent, damaged = _Unsent(), []
    with ZipFile(unsent, "w") as archive:

        def add(name: str, contents: bytes | str) -> None:
            archive.writestr(ZipInfo(name, time.localtime()[:6]), contents, ZIP_DEFLATED)

        since = time.monotonic()
        for name, contents in (file for each in features for file in each.files(player)):
            if contents is None:
                damaged.append(f"{name}\n")
            else:
                add(name, contents)
            if time.monotonic() - since > PIECE_SECONDS:
                yield unsent.take()
                since = time.monotonic()
        if damaged:
            add(UNREADABLE, "".join(damaged))
    yield unsent.take()
