"""One open page's line to a table, whatever carries it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator

from lead.players.store import Identity
from lead.service import limits
from lead.tables.messages import Closing, ServerMessage
from lead.text.languages import ENGLISH, Language


class Connection:
    """Sending never waits. A reader that falls too far behind is cut off, and can reconnect."""

    def __init__(self, identity: Identity, language: Language = ENGLISH) -> None:
        self.identity = identity
        self.player = identity.player
        """Who the table takes it for: somebody else, while it may not see its player's hand."""
        self.language = language
        self.closed = asyncio.Event()
        self._unsent: deque[bytes] = deque()
        self._has_news = asyncio.Event()

    def send(self, message: ServerMessage) -> None:
        self.send_encoded(self.encode(message))

    def encode(self, message: ServerMessage) -> bytes:
        return self.language.encode_json(message)

    def send_encoded(self, message: bytes) -> None:
        if self.closed.is_set():
            return
        if len(self._unsent) >= limits.UNSENT_MESSAGES:
            self._unsent.clear()
            self.closed.set()
        else:
            self._unsent.append(message)
        self._has_news.set()

    def close(self, reason: str | None = None, build: str | None = None) -> None:
        """With a reason, the page is told not to come straight back."""
        if reason is not None:
            self.send(Closing(reason, build))
        self.closed.set()
        self._has_news.set()

    def take_unsent(self) -> bytes | None:
        return self._unsent.popleft() if self._unsent else None

    async def messages(self) -> AsyncIterator[bytes]:
        """Each message as JSON, until the connection is closed."""
        while self._unsent or not self.closed.is_set():
            if message := self.take_unsent():
                yield message
            else:
                self._has_news.clear()
                await self._has_news.wait()
