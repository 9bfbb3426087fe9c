"""Tells the work queue whom each request is for, and when they have gone."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lead.service.work import Requester, requester
from lead.web.network import subscriber


class TrackRequesters:
    """Only heavy work is given up: cancelling a whole handler could stop it inside a commit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asking = Requester(subscriber(scope["client"][0] if scope["client"] else ""))
        requester.set(asking)
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        arrived: asyncio.Queue[Message] = asyncio.Queue(1)

        async def read_ahead() -> None:
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    asking.gone.set()
                await arrived.put(message)

        reading = asyncio.create_task(read_ahead())
        try:
            await self._app(scope, arrived.get, send)
        finally:
            reading.cancel()
