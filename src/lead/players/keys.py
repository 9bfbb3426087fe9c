"""The secrets that make a device a player: a link, a recovery key and the host's invitation."""

import math
import time
from typing import Literal, NamedTuple

from lead.players import limits
from lead.players.store import Device, add_player
from lead.service.codes import hash_of, new_long_code
from lead.storage.database import Database

KeyKind = Literal["link", "recovery", "invitation"]
LINK_MINUTES = 10
INVITATION_DAYS = 7
# Also how long the page that made a key can show it.
_LINK_SECONDS = LINK_MINUTES * 60
_SECONDS = {"link": _LINK_SECONDS, "recovery": math.inf, "invitation": INVITATION_DAYS * 86_400}
_KEYS = "SELECT hash, kind, player, made_at, invited_at FROM sign_in_keys"
_WITHDRAW = "DELETE FROM sign_in_keys WHERE kind = ? AND player = ?"


class Key(NamedTuple):
    """`invited_at` is that of the device which made it."""

    hash: str
    kind: KeyKind
    player: str
    made_at: float
    invited_at: float

    @property
    def is_fresh(self) -> bool:
        return time.time() - self.made_at < _SECONDS[self.kind]


class KeyStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._on_show: dict[tuple[str, KeyKind, str], str] = {}

    def find(self, secret: str) -> Key | None:
        return self._first("hash = ?", hash_of(secret))

    def latest(self, kind: KeyKind, player: str) -> Key | None:
        return self._first("kind = ? AND player = ? ORDER BY made_at DESC", kind, player)

    async def make(self, kind: KeyKind, player: str, maker: Device) -> None:
        """In place of the player's others of its kind."""
        secret = new_long_code()
        values = hash_of(secret), kind, player, maker.id, time.time(), maker.invited_at
        await self._database.write(
            [
                add_player(player),
                (_WITHDRAW, (kind, player)),
                ("INSERT INTO sign_in_keys VALUES (?, ?, ?, ?, ?, ?)", values),
            ]
        )
        if len(self._on_show) >= limits.KEYS_ON_SHOW:
            del self._on_show[next(iter(self._on_show))]
        self._on_show[maker.id, kind, player] = secret

    async def withdraw(self, kind: KeyKind, player: str) -> None:
        await self._database.write([(_WITHDRAW, (kind, player))])

    def on_show(self, kind: KeyKind, player: str, maker: Device) -> str | None:
        """A new key's text. It is only in memory, so that reloading its page makes no other."""
        secret = self._on_show.get((maker.id, kind, player))
        key = self.find(secret) if secret else None
        return secret if key and time.time() - key.made_at < _LINK_SECONDS else None

    def _first(self, condition: str, *values: str) -> Key | None:
        keys = (Key(*row) for row in self._database.read(f"{_KEYS} WHERE {condition}", *values))
        return next((key for key in keys if key.is_fresh), None)
