"""A person at a real server: a cookie jar, and a socket that keeps all it was sent."""

import json
import secrets
import socket

import httpx
from websockets.sync.client import connect

from lead.web.build import BUILD

PATIENCE = 60


class WebClient:
    """`address` is the loopback address that they seem to come from."""

    def __init__(self, url, address="127.0.0.1", headers=None):
        self.url = url
        self.address = address
        self.headers = headers or {}
        transport = httpx.HTTPTransport(local_address=address, verify=False)
        self.http = httpx.Client(
            base_url=url, transport=transport, headers=headers, timeout=PATIENCE, trust_env=False
        )
        self.socket = None
        self.last = {}
        self.received = []

    @property
    def state(self):
        return self.last["state"]

    def play_now(self):
        return self._enter(self.http.post("/play"))

    def open_table(self, **fields):
        form = {"name": "Ann", "level": "medium", "company": "friends", **fields}
        return self._enter(self.http.post("/new", data=form))

    def _enter(self, response):
        assert response.status_code == 303, response.text
        code = response.headers["location"].rpartition("/")[2]
        self.visit(code)
        return code

    def visit(self, code):
        assert self.http.get(f"/t/{code}").status_code == 200
        self.connect(code)
        self.until(lambda message: message["type"] == "state")
        return self

    def connect(self, code, **headers):
        url = httpx.URL(f"{self.url}/t/{code}/socket?build={BUILD}")
        cookies = "; ".join(f"{each.name}={each.value}" for each in self.http.cookies.jar)
        wire = socket.create_connection((url.host, url.port), source_address=(self.address, 0))
        self.socket = connect(
            str(url.copy_with(scheme="ws")),
            sock=wire,
            additional_headers={"Cookie": cookies, **self.headers, **headers},
            open_timeout=PATIENCE,
            close_timeout=0.1,
            max_queue=None,
        ).__enter__()

    def until(self, condition):
        while True:
            text = self.socket.recv(PATIENCE)
            self.received.append(text)
            message = json.loads(text)
            self.last[message["type"]] = message
            if condition(message):
                return message

    def until_state(self, condition):
        if not condition(self.state):
            self.until(lambda message: message["type"] == "state" and condition(message))
        return self.state

    def command(self, kind, **fields):
        return {
            "type": kind,
            "id": secrets.token_hex(8),
            "version": self.state["version"],
            **fields,
        }

    def send(self, message):
        """Returns the answer to a command, or to any text or bytes."""
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        return self.until(lambda answer: answer["type"] in ("confirmed", "refused", "pong"))

    def do(self, kind, **fields):
        answer = self.send(self.command(kind, **fields))
        assert answer["type"] == "confirmed", answer
        return self.state

    def catch_up(self):
        self.send({"type": "ping"})
        return self.state

    def move(self):
        """Waits for their turn, and passes if they may."""
        legal = self.until_state(lambda state: state["deal"] and state["deal"]["legal"])
        return self.do("play", move=legal["deal"]["legal"][0])

    def close(self):
        if self.socket:
            self.socket.close()
        self.http.close()
