import os
import subprocess
import time

from harness.serving import LEAD
from lead.players.host import TOKEN_MINUTES, new_host_token, opening_link
from lead.players.store import PlayerStore
from lead.service.codes import hash_of
from lead.storage.database import Database
from lead.web.visit import CREDENTIAL_COOKIE


def lead_host(data):
    command = [*LEAD, "host", "--data", str(data)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_printed_link_makes_one_browser_the_host_once(own_server, person):
    server = own_server()
    link = lead_host(server.data).stdout.splitlines()[1]
    assert link.startswith(f"{server.url}/host#")
    host, other = person(server.url), person(server.url)
    assert other.http.get(link).status_code == 200
    assert host.http.post("/host", data={"key": link}).status_code == 303
    assert other.http.post("/host", data={"key": link}).status_code == 403
    server.kill()
    assert "No Lead server is using" in lead_host(server.data).stderr
    players = PlayerStore(Database(server.data))
    devices = [hash_of(each.http.cookies[CREDENTIAL_COOKIE]) for each in (host, other)]
    assert [players.device(each).is_host for each in devices] == [True, False]
    players.database.close()


def test_an_old_token_is_refused(server, person):
    token, then = new_host_token(server.data), time.time() - TOKEN_MINUTES * 60
    for file in server.data.glob("*.host-token"):
        assert token not in file.name
        os.utime(file, (then, then))
    answer = person(server.url, "127.0.3.1").http.post("/host", data={"key": token})
    assert answer.status_code == 403
    assert "too old" in answer.text


def test_lead_still_opens_its_page_if_it_cannot_write_a_token(tmp_path):
    assert opening_link(tmp_path / "gone", "http://127.0.0.1:1/") == "http://127.0.0.1:1/"
