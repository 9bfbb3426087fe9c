"""The WebSocket of a table."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from lead.phrases import _
from lead.rules.names import clean_name
from lead.service import limits
from lead.service.limits import Allowance
from lead.service.refusal import Refusal
from lead.tables import commands
from lead.tables.connection import Connection
from lead.tables.messages import Invitation, Pong, Refused
from lead.tables.table import Table
from lead.web.build import BUILD
from lead.web.visit import NO_TABLE, Visit

LAST_WORDS_SECONDS = 2
FAULT_LENGTH = 170

_CHATTER = (commands.Say, commands.Rename, commands.Claim, commands.AskToReturn)
_decoder = msgspec.json.Decoder(commands.ClientMessage)


class _Envelope(msgspec.Struct):
    id: str


async def table_socket(socket: WebSocket) -> None:
    visit = Visit(socket)
    identity = visit.players.identity(visit.player, visit.device.invited_at)
    connection = Connection(identity, visit.language)
    with visit.services.sign_ins.while_connected(visit.device, connection.close):
        await _serve(socket, visit, connection)


async def _serve(socket: WebSocket, visit: Visit, connection: Connection) -> None:
    await socket.accept()
    sending = asyncio.create_task(_send_all(socket, connection))
    try:
        with _counted(visit.services.open_sockets, visit.subscriber):
            await _attend(socket, visit, connection)
    except Refusal as refusal:
        connection.close(str(refusal))
    except HTTPException as error:
        connection.close(error.detail)
    finally:
        connection.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(sending, LAST_WORDS_SECONDS)


async def _attend(socket: WebSocket, visit: Visit, connection: Connection) -> None:
    # Only a browser has a page to reload. One from before builds were named just shows the reason.
    if "origin" in socket.headers and socket.query_params.get("build") != BUILD:
        return connection.close(_("Lead has been updated. Reload this page to carry on."), BUILD)
    table = await visit.registry.table(visit.table_code())
    if table is None:
        raise Refusal(NO_TABLE)

    def invite() -> None:
        was_shared = visit.can_share and visit.site.was_shared
        connection.send(Invitation(visit.link_to(f"/t/{table.code}"), was_shared))

    invite()
    await table.join(connection)
    visit.site.on_shared.add(invite)
    reader = _Reader(visit, table, connection)
    receiving = asyncio.create_task(_receive_all(socket, reader))
    receiving.add_done_callback(lambda _task: connection.close())
    try:
        await connection.closed.wait()
    finally:
        visit.site.on_shared.remove(invite)
        async with reader.handling:
            receiving.cancel()
        await table.leave(connection)


@contextmanager
def _counted(open_sockets: Counter[str], subscriber: str) -> Iterator[None]:
    if open_sockets[subscriber] >= limits.SOCKETS_PER_ADDRESS:
        raise Refusal(_("Too many tables are open from your address. Close some, then reload."))
    open_sockets[subscriber] += 1
    try:
        yield
    finally:
        open_sockets[subscriber] -= 1
        if not open_sockets[subscriber]:
            del open_sockets[subscriber]


async def _send_all(socket: WebSocket, connection: Connection) -> None:
    # Sending on a socket that has gone is a RuntimeError in some of its states.
    with suppress(WebSocketDisconnect, RuntimeError):
        async for message in connection.messages():
            await socket.send_text(message.decode())
        await socket.close()
    connection.close()


async def _receive_all(socket: WebSocket, reader: "_Reader") -> None:
    while (event := await socket.receive())["type"] == "websocket.receive":
        await reader.read(event.get("bytes") or (event.get("text") or "").encode())


class _Reader:
    """Holds one socket's messages to the limits, and passes its commands to the table."""

    def __init__(self, visit: Visit, table: Table, connection: Connection) -> None:
        self._visit = visit
        self._table = table
        self._connection = connection
        self._messages = Allowance(limits.MESSAGES)
        self._excess = Allowance(limits.MESSAGES)
        self._chat = Allowance(limits.CHAT_LINES)
        self.handling = asyncio.Lock()
        """Held while the table has a command, which must not be cancelled halfway."""

    async def read(self, data: bytes) -> None:
        try:
            message = self._checked(data)
        except Refusal as refusal:
            self._connection.send(Refused(_id_in(data), refusal.cause, str(refusal)))
            # A burst is read without a pause, so give the other tables their turn.
            await asyncio.sleep(0)
            return
        if isinstance(message, commands.Ping):
            self._connection.send(Pong())
            return
        async with self.handling:
            is_done = await self._table.handle(self._connection, message)
        if is_done and isinstance(message, commands.Sit | commands.Rename):
            await self._visit.remember_name(clean_name(message.name))

    def _checked(self, data: bytes) -> commands.ClientMessage:
        if not self._messages.take():
            if not self._excess.take():
                self._connection.close(_("Far too many messages came from this page. Reload it."))
            raise Refusal(limits.MESSAGES.refusal, "limit")
        if len(data) > limits.MESSAGE_BYTES:
            reason = _("A message can have {most:,} bytes at most.", most=limits.MESSAGE_BYTES)
            raise Refusal(reason, "limit")
        try:
            message: commands.ClientMessage = _decoder.decode(data)
        except (ValueError, RecursionError) as error:
            reason = _("That message cannot be read: {fault}", fault=str(error)[:FAULT_LENGTH])
            raise Refusal(reason, "unreadable") from None
        if isinstance(message, _CHATTER):
            self._chat.spend()
        if isinstance(message, commands.Sit | commands.Claim) and not self._visit.is_known:
            raise Refusal(_("Allow cookies for this site and reload: a cookie keeps your seat."))
        if isinstance(message, commands.Rematch):
            self._visit.spend(limits.NEW_TABLES)
        return message


def _id_in(data: bytes) -> str | None:
    try:
        return msgspec.json.decode(data, type=_Envelope).id[:64]
    except (ValueError, RecursionError):
        return None


ROUTES = [WebSocketRoute("/t/{code}/socket", table_socket)]
