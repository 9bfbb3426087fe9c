"""Every way in which a device goes from being one player to being another.

Each is one commit. In each, the new player inherits the old one as a former player, so that the
hands which the device may have seen go with it.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from lead.phrases import _
from lead.players import limits
from lead.players.belongings import Belongings, Handovers
from lead.players.keys import Key, KeyStore
from lead.players.store import Device, PlayerStore
from lead.service.codes import hash_of, new_credential
from lead.service.refusal import Refusal, refuse_if
from lead.storage.database import Database, Statement

SIGNED_OUT = _("This device has been signed out.")
SIGNED_IN = _("This device has signed in as another player. Reload this page to carry on.")
CHANGED = _("Something changed since this page was drawn, so nothing was done. Start again.")
STILL_MOVING = _("The matches of an earlier merge are still being moved. Try again in a minute.")

Closer = Callable[[str | None], None]
"""Closes a socket: for good with a reason, and otherwise so that its page connects again."""


class SignIns:
    def __init__(self, database: Database, features: Sequence[Belongings]) -> None:
        self._database = database
        self._players = PlayerStore(database)
        self.features = features
        self.keys = KeyStore(database)
        self.handovers = Handovers(database, features)
        self._changing = asyncio.Lock()
        self._sockets: dict[str, list[Closer]] = {}

    @contextmanager
    def while_connected(self, device: Device, close: Closer) -> Iterator[None]:
        """Enter it with no `await` since `device` was read."""
        sockets = self._sockets.setdefault(device.id, [])
        sockets.append(close)
        try:
            yield
        finally:
            sockets.remove(close)
            if not sockets:
                del self._sockets[device.id]

    def summaries(self, player: str) -> list[str]:
        """Work for the queue."""
        return [summary for each in self.features if (summary := each.summary(player))]

    def objection(self, device: Device, key: Key, *, merging: bool) -> str | None:
        """Work for the queue."""
        old, new = self._players.identity(device.player), self._players.identity(key.player)
        if not (device.has_player or old.formers):
            return None
        objections = (each.objection(old, new, merging=merging) for each in self.features)
        return next(filter(None, objections), None)

    async def sign_in(self, device: Device, secret: str, *, merging: bool) -> str:
        """The device's new credential. Whoever has a copy of the old one gains nothing."""
        key = self.keys.find(secret)
        if key is None or key.player == device.player:
            raise Refusal(CHANGED, "stale")
        refuse_if(await self._database.work.run(self.objection, device, key, merging=merging))
        async with self._changing:
            device = self._unchanged(device)
            if self.keys.find(secret) != key:
                raise Refusal(CHANGED, "stale")
            if merging and any(map(self.handovers.involves, (device.player, key.player))):
                raise Refusal(STILL_MOVING, "stale")
            others = self._players.devices(key.player)
            if merging:
                others += [d for d in self._players.devices(device.player) if d.id != device.id]
            others.sort(key=lambda each: each.last_seen, reverse=True)
            surplus, credential = others[limits.DEVICES - 1 :], new_credential()
            brings_a_past = device.has_player or self._players.identity(device.player).formers
            await self._database.write(
                [
                    *(statement for each in surplus for statement in _signed_out(each)),
                    *_signed_in(device, hash_of(credential), key, merging=merging),
                ]
            )
            self._close([device], SIGNED_IN)
            self._close(surplus, SIGNED_OUT)
            # Their tables must learn what this device has seen.
            self._close(others if brings_a_past else [], None)
            self.handovers.resume()
        await self.handovers.wait_for(device.player)
        return credential

    async def sign_out(self, asker: Device, device_id: str) -> None:
        """One of the asker's player's devices. One that has gone already is as they wished."""
        async with self._changing:
            device = self._players.device(device_id)
            if device.player == self._unchanged(asker).player and device.has_player:
                await self._database.write(_signed_out(device))
                self._close([device], SIGNED_OUT)

    async def delete(self, asker: Device) -> None:
        async with self._changing:
            player = self._unchanged(asker).player
            refuse_if(STILL_MOVING if self.handovers.involves(player) else None)
            if not asker.has_player:
                return
            devices = self._players.devices(player)
            statements = [statement for each in devices for statement in _signed_out(each)]
            await self._database.write(statements + _ended(player, None))
            self._close(devices, SIGNED_OUT)
            self.handovers.resume()
        await self.handovers.wait_for(player)

    def _unchanged(self, device: Device) -> Device:
        now = self._players.device(device.id)
        if now.player != device.player:
            raise Refusal(CHANGED, "stale")
        return now

    def _close(self, devices: Iterable[Device], reason: str | None) -> None:
        for device in devices:
            for close in self._sockets.get(device.id, ()):
                close(reason)


def _signed_in(device: Device, new_id: str, key: Key, *, merging: bool) -> list[Statement]:
    now, player = time.time(), key.player
    invited_at = now if key.kind == "invitation" else key.invited_at
    statements: list[Statement] = [
        ("DELETE FROM sign_in_keys WHERE hash = ? AND kind != 'recovery'", (key.hash,)),
        (
            "UPDATE sign_in_keys SET maker = ? WHERE maker = ? AND kind = 'invitation'",
            (new_id, device.id),
        ),
        *_inherited(device, player),
        *_signed_out(device),
    ]
    if key.kind == "invitation":
        announce = "UPDATE devices SET unread_invitation = ? WHERE player = ?"
        statements.append((announce, (now, player)))
    if merging:
        statements += _merged(device, player, invited_at)
        invited_at = max(invited_at, device.invited_at)
    insert = "INSERT INTO devices (id, player, last_seen, is_host, invited_at) VALUES (?,?,?,?,?)"
    return [*statements, (insert, (new_id, player, now, device.is_host, invited_at))]


def _merged(device: Device, heir: str, invited_at: float) -> list[Statement]:
    """Each side gets the other's seats with no more right than this device had to them."""
    statements: list[Statement] = []
    for table in ("devices", "sign_in_keys"):
        move = f"UPDATE {table} SET player = ?, invited_at = max(invited_at, ?) WHERE player = ?"
        statements += [
            (move, (heir, device.invited_at, heir)),
            (move, (heir, invited_at, device.player)),
        ]
    name = "UPDATE players SET name = ? WHERE id = ? AND name = ''"
    return [*statements, (name, (device.name, heir)), *_ended(device.player, heir)]


def _signed_out(device: Device) -> list[Statement]:
    """Its cookie becomes a new player, who owns nothing."""
    nobody = secrets.token_hex(16)
    return [
        *_inherited(device, nobody),
        ("INSERT OR REPLACE INTO devices (id, player) VALUES (?, ?)", (device.id, nobody)),
        ("DELETE FROM sign_in_keys WHERE maker = ? AND kind != 'recovery'", (device.id,)),
    ]


def _inherited(device: Device, heir: str) -> list[Statement]:
    inherit = """
        INSERT INTO former_players
        SELECT ?1, former, until FROM (
            SELECT former, until FROM former_players WHERE player = ?2
            UNION ALL SELECT id, ?3 FROM players WHERE id = ?2
        ) WHERE former != ?1
        ON CONFLICT (player, former) DO UPDATE SET until = max(until, excluded.until)
    """
    trim = """
        DELETE FROM former_players WHERE player = ?1 AND former IN (
            SELECT former FROM former_players WHERE player = ?1
            ORDER BY until DESC LIMIT -1 OFFSET ?2
        )
    """
    return [(inherit, (heir, device.player, time.time())), (trim, (heir, limits.FORMER_PLAYERS))]


def _ended(player: str, heir: str | None) -> list[Statement]:
    return [
        ("DELETE FROM players WHERE id = ?", (player,)),
        ("DELETE FROM sign_in_keys WHERE player = ?", (player,)),
        ("DELETE FROM former_players WHERE player = ?", (player,)),
        ("INSERT INTO handovers VALUES (?, ?)", (player, heir)),
    ]
