"""A browser that does what the pages about players offer."""

import html
import re
import sqlite3
from contextlib import closing

from harness.people import WebClient
from lead.players.host import new_host_token
from lead.service.codes import hash_of
from lead.storage.database import FILE_NAME
from lead.web.visit import CREDENTIAL_COOKIE


def words(response):
    return " ".join(
        html.unescape(re.sub("<[^>]*>", "", response.text.replace("<small", " <"))).split()
    )


def field(response, name):
    return html.unescape(re.search(f'(?:name|id)="{name}" value="([^"]*)"', response.text)[1])


def rows(server, query, *values):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database, database:
        return database.execute(query, values).fetchall()


class Device(WebClient):
    def __init__(self, server, address):
        super().__init__(server.url, address)
        self.server = server

    @property
    def credential(self):
        if CREDENTIAL_COOKIE not in self.http.cookies:
            self.http.get("/")
        return self.http.cookies[CREDENTIAL_COOKIE]

    @property
    def player(self):
        id = hash_of(self.credential)
        return (rows(self.server, "SELECT player FROM devices WHERE id = ?", id) or [[id]])[0][0]

    @property
    def hand(self):
        return [each["card"] for each in self.catch_up()["deal"]["hand"]]

    def holding(self, credential):
        self.http.cookies.set(CREDENTIAL_COOKIE, credential, domain="127.0.0.1")
        return self

    def read(self, path="/"):
        return words(self.http.get(path))

    def has(self, code):
        return code in self.http.get("/").text

    def post(self, path, **fields):
        answer = self.http.post(path, data=fields)
        assert answer.status_code == 303, words(answer)
        return answer.headers["location"]

    def _secret_from(self, path):
        return field(self.http.get(self.post(path)), "secret")

    def link(self):
        return self._secret_from("/you/link")

    def key(self):
        return self._secret_from("/you/key")

    def invitation_for(self, other):
        self.post("/host", key=new_host_token(self.server.data))
        return self._secret_from(f"/people/{getattr(other, 'player', other)}")

    def look_up(self, secret):
        return self.http.post("/sign-in", data={"key": secret})

    def try_sign_in(self, secret, merge=False):
        fields = {"key": secret, "player": self.player, "merge": "on" * merge}
        return self.http.post("/sign-in/confirm", data=fields)

    def sign_in(self, secret, merge=False):
        answer = self.try_sign_in(secret, merge)
        assert answer.status_code == 303, words(answer)
        return self

    def sign_out(self, other=None):
        self.post(f"/you/devices/{hash_of((other or self).credential)}/sign-out")
        return self

    def delete(self):
        self.post("/you/delete", player=self.player)
        return self

    def last_words(self):
        return self.until(lambda message: message["type"] == "closing")["reason"]


def seat_two(ann, bo):
    """At a new table with two bots, in a deal that waits for one of them."""
    code = ann.open_table(level="easy")
    bo.visit(code).do("sit", name="Bo")
    ann.do("start")
    return code
