"""The server's half of static/js/sending.js: a form that is sent again is carried out once."""

import asyncio
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lead.service.codes import receipt_for
from lead.web.visit import CREDENTIAL_COOKIE

KEY_HEADER = "idempotency-key"
ANSWERS_REMEMBERED = 2_000


class AnswerOnce:
    """Repeats the redirect that a form got, to whoever sends the same key with the same cookie.

    Its status is 204, because a script that followed it would load the next page twice.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: dict[bytes, Response] = {}
        self._under_way: WeakValueDictionary[bytes, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or KEY_HEADER not in (request := HTTPConnection(scope)).headers:
            await self._app(scope, receive, send)
            return
        sender = request.cookies.get(CREDENTIAL_COOKIE, "")
        key = receipt_for(sender, f"{scope['path']} {request.headers[KEY_HEADER]}")

        async def keep_a_redirect(message: Message) -> None:
            if message.get("status") == 303:
                self._remember(key, message["headers"])
            elif key not in self._answers:
                await send(message)

        async with self._under_way.setdefault(key, asyncio.Lock()):
            if key not in self._answers:
                await self._app(scope, receive, keep_a_redirect)
            if answer := self._answers.get(key):
                await answer(scope, receive, send)

    def _remember(self, key: bytes, headers: list[tuple[bytes, bytes]]) -> None:
        if len(self._answers) >= ANSWERS_REMEMBERED:
            del self._answers[next(iter(self._answers))]
        self._answers[key] = answer = Response(status_code=204)
        answer.raw_headers = [each for each in headers if each[0] != b"content-length"]
