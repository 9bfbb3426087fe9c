"""Keeps one address from holding up the others, however much it asks for at once."""

import asyncio
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lead.service import limits
from lead.service.work import Requester, requester
from lead.web.connections import ClientConnection
from lead.web.network import subscriber


class Fairness:
    """An address starts one request, socket or message in each round of the event loop.

    It also tells the work queue whom a request is for, and when they have gone. Only heavy work
    is then given up: cancelling a whole handler could stop it inside a commit.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asking = Requester(subscriber(scope["client"][0] if scope["client"] else ""))
        requester.set(asking)
        connection: ClientConnection = scope["state"]["connection"]
        turn = self._turns.setdefault(asking.address, asyncio.Lock())

        async def receive_in_turn() -> Message:
            message = await receive()
            await _take(turn)
            return message

        connection.stop_waiting()
        try:
            await _take(turn)
            if scope["type"] == "websocket":
                await self._app(scope, receive_in_turn, send)
            else:
                await self._request(scope, receive, send, connection, asking)
        finally:
            connection.wait_at_most(limits.TRANSFER_SECONDS)

    async def _request(
        self,
        scope: Scope,
        receive: Receive,
        send: Send,
        connection: ClientConnection,
        asking: Requester,
    ) -> None:
        arrived: asyncio.Queue[Message] = asyncio.Queue(1)

        async def read_ahead() -> None:
            connection.wait_at_most(limits.TRANSFER_SECONDS)
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    asking.gone.set()
                elif not message.get("more_body"):
                    connection.stop_waiting()
                await arrived.put(message)

        async def send_in_time(message: Message) -> None:
            if message["type"] == "http.response.start":
                reading.cancel()
                connection.wait_at_most(limits.TRANSFER_SECONDS)
            await send(message)

        reading = asyncio.create_task(read_ahead())
        try:
            await self._app(scope, arrived.get, send_in_time)
        finally:
            reading.cancel()


async def _take(turn: asyncio.Lock) -> None:
    await turn.acquire()
    asyncio.get_running_loop().call_soon(turn.release)
