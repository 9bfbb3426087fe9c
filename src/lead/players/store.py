"""Players and their devices in the database.

A browser that has done nothing has no row: it is the player whose id is its cookie's hash. The
schema's triggers give it rows once it owns something.
"""

import time
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from lead.storage.database import Database, Statement

_DEVICES = """
    SELECT devices.id, player, players.id IS NOT NULL, coalesce(name, ''), browser, system,
        devices.last_seen, is_host, invited_at, unread_invitation
    FROM devices LEFT JOIN players ON players.id = player
"""


class Device(NamedTuple):
    """One browser at one address. `name` is its player's, if the server `has_player`.

    `invited_at` is when the host's invitation was used that it owes its player to, and
    `unread_invitation` when another device used one. Either is 0 for never.
    """

    id: str
    player: str
    has_player: bool = False
    name: str = ""
    browser: str = ""
    system: str = ""
    last_seen: float = 0
    is_host: bool = False
    invited_at: float = 0
    unread_invitation: float = 0


class Player(NamedTuple):
    id: str
    name: str
    last_seen: float


class Identity(NamedTuple):
    """What decides which hands a device may be shown.

    `formers` are the players that this one's devices have been before, and until when.
    """

    player: str
    formers: Mapping[str, float] = MappingProxyType({})
    invited_at: float = 0


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def device(self, id: str) -> Device:
        rows = self.database.read(f"{_DEVICES} WHERE devices.id = ?", id)
        return Device(*rows[0]) if rows else Device(id, id)

    def devices(self, player: str) -> list[Device]:
        """The one used last comes first."""
        query = f"{_DEVICES} WHERE player = ? ORDER BY devices.last_seen DESC"
        return [Device(*row) for row in self.database.read(query, player)]

    def player(self, id: str) -> Player | None:
        rows = self.database.read("SELECT id, name, last_seen FROM players WHERE id = ?", id)
        return Player(*rows[0]) if rows else None

    def everyone(self) -> list[Player]:
        """The one seen last comes first. It is work for the queue."""
        query = """
            SELECT id, name, last_seen FROM players
            WHERE id NOT IN (SELECT player FROM handovers) ORDER BY last_seen DESC
        """
        return [Player(*row) for row in self.database.read(query)]

    def identity(self, player: str, invited_at: float = 0) -> Identity:
        query = "SELECT former, until FROM former_players WHERE player = ?"
        return Identity(player, dict(self.database.read(query, player)), invited_at)

    async def rename(self, player: str, name: str) -> None:
        update = "UPDATE players SET name = ? WHERE id = ?"
        await self.database.write([add_player(player), (update, (name, player))])

    async def make_host(self, device: Device) -> None:
        upsert = """
            INSERT INTO devices (id, player, is_host) VALUES (?, ?, 1)
            ON CONFLICT (id) DO UPDATE SET is_host = 1
        """
        await self.database.write([(upsert, (device.id, device.player))])

    async def note_seen(self, device: Device, browser: str, system: str) -> None:
        now, update = time.time(), "UPDATE devices SET browser = ?, system = ?, last_seen = ?"
        await self.database.write(
            [
                (f"{update} WHERE id = ?", (browser, system, now, device.id)),
                ("UPDATE players SET last_seen = ? WHERE id = ?", (now, device.player)),
            ]
        )

    async def note_invitation_read(self, device: Device) -> None:
        update = "UPDATE devices SET unread_invitation = 0 WHERE id = ?"
        await self.database.write([(update, (device.id,))])


def add_player(player: str) -> Statement:
    insert = "INSERT INTO players VALUES (?, '', ?) ON CONFLICT (id) DO NOTHING"
    return insert, (player, time.time())
