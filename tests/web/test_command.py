"""`lead`, `lead serve` and `lead backup`, as real processes."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from harness.serving import LEAD, Server, lead_after, wait_for
from lead.storage.files import FILE_NAME
from tests.web.test_reach import HOSTING


def lead(*arguments, program=LEAD, **options):
    command = [*program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


@pytest.fixture
def browser(tmp_path, monkeypatch):
    """The addresses that a browser was asked to open."""
    opened, program = tmp_path / "opened", tmp_path / "browser"
    opened.touch()
    program.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    program.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(program))
    return lambda: opened.read_text().split()


def test_lead_opens_the_browser_and_a_second_opens_the_same_server(
    compiled_bots, data_folder, browser, person
):
    with Server(data_folder, command=()) as server:
        wait_for(browser)
        second = lead("--port", server.port)
        assert (second.returncode, "already running" in second.stdout) == (0, True)
        links = [link.split("#") for link in browser()]
        assert [page for page, _ in links] == [f"{server.url}/host?at-once"] * 2
        for _, token in links:
            assert person(server.url).http.post("/host", data={"key": token}).status_code == 303
        third = lead("serve", "--port", server.port)
        assert (third.returncode, "already running" in third.stderr) == (1, True)

        person(server.url).open_table()
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(60), server.log) == (0, "")


def test_a_port_that_is_someone_elses_is_named(browser):
    with socket.create_server(("127.0.0.1", 0)) as theirs:
        port = theirs.getsockname()[1]
        result = lead("--port", port)
    assert (result.returncode, browser()) == (1, [])
    assert result.stderr.startswith(f"Port {port} is in use by another program")


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--public-url", "example.org", "must look like"),
        ("--proxy", "*", "must be an address"),
        ("--bot", "missing.py:Bot", "Cannot read"),
    ],
)
def test_a_wrong_option_is_one_line(option, value, reason):
    result = lead("serve", "--port", 0, option, value)
    assert (result.returncode, reason in result.stderr, result.stderr.count("\n")) == (1, True, 1)


@pytest.mark.parametrize(
    ("option", "value"),
    [("--host", " "), ("--network-address", "my-laptop"), ("--network-address", "0.0.0.0")],
)
def test_what_is_no_address_is_refused_before_listening(option, value):
    """An empty host, from an unset variable, would otherwise let the whole network in."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = lead("serve", "--port", taken.getsockname()[1], option, value)
    assert (result.returncode, result.stderr.startswith(f"{option} must be")) == (1, True)


def test_serve_prints_the_shared_address_with_a_qr_code_and_opens_no_browser(own_server, browser):
    server = own_server("--public-url", "https://lead.test")
    assert server.health()["lead"] == "ok"
    server.process.terminate()
    printed = server.process.stdout.read()
    assert printed.startswith("Others can join at https://lead.test/")
    assert printed.count("█") > 100
    assert browser() == []


def test_the_hosts_own_bot_is_offered_and_plays(own_server, person, tmp_path):
    source = "class Greedy:\n    def move(self, view):\n        return str(view.legal_moves[-1])\n"
    (tmp_path / "greedy.py").write_text(source)
    ann = person(own_server("--bot", f"{tmp_path / 'greedy.py'}:Greedy").url)
    assert 'value="Greedy"' in ann.http.get("/new").text
    ann.play_now()
    assert ann.state["seats"][1]["bot"] == "Greedy"
    assert ann.move()["deal"]
    assert ann.until_state(lambda state: state["deal"]["bid"] == 13)["deal"]["bidder"] != 0


def test_a_backup_of_a_running_server_restores_as_documented(own_server, friends, tmp_path):
    server = own_server()
    code, ann, _ = friends(server.url)
    before = ann.until_state(lambda state: state["deal"]["turn"] in (0, 1))["deal"]
    commands = re.findall(r"```sh\n(.*?)\n```", HOSTING.partition("## Back up")[2], re.DOTALL)
    *steps, serve = "\n".join(commands).splitlines()
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"  # noqa: PTH120
    script = " && ".join(steps)
    subprocess.run(script, shell=True, check=True, cwd=tmp_path, env={**os.environ, "PATH": path})
    assert "exists" in lead("backup", "lead-backup.sqlite", cwd=tmp_path).stderr
    ann.do("say", text="After the backup")
    server.kill()

    own_server(data=tmp_path / serve.split()[-1], port=server.port)
    assert (ann.visit(code).state["deal"], ann.last["chat"]["lines"]) == (before, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_takes_no_more_refuses_and_then_recovers(own_server, friends):
    import resource

    server = own_server().wait_for_bots()
    _, ann, bo = friends(server.url)
    turn = ann.until_state(lambda state: state["deal"]["turn"] in (0, 1))["deal"]["turn"]
    mover = (ann, bo)[turn]
    move = mover.command("play", move=mover.catch_up()["deal"]["legal"][0])
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limit[1]))
    assert "disk" in mover.send(move)["reason"]
    assert ann.http.post("/play").status_code == 507
    assert ann.http.get("/health").status_code == 503
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
    assert mover.send(move)["type"] == "confirmed"


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_after_any_orderly_stop_the_file_alone_is_whole(own_server, person, tmp_path, stop):
    server = own_server()
    code = person(server.url).open_table()
    server.process.send_signal(getattr(signal, stop))
    assert (server.process.wait(60), server.log) == (0, "")
    (tmp_path / "copy").mkdir()
    shutil.copy(server.data / FILE_NAME, tmp_path / "copy")
    assert person(own_server(data=tmp_path / "copy").url).visit(code).state["stage"] == "lobby"


def test_moves_are_refused_and_health_fails_while_the_folder_is_away(own_server, person, tmp_path):
    server = own_server()
    ann = person(server.url)
    ann.open_table()
    server.data.rename(tmp_path / "moved")
    assert "moved or removed" in ann.send(ann.command("start"))["reason"]
    health = ann.http.get("/health")
    assert (health.status_code, "moved or removed" in health.json()["reason"]) == (503, True)
    (tmp_path / "moved").rename(server.data)
    assert (ann.do("start")["stage"], server.health()["lead"]) == ("playing", "ok")


def test_health_fails_if_the_bots_could_not_be_compiled(own_server):
    server = own_server(program=lead_after("import lead.bots; lead.bots.warm_up = lambda: 1 / 0"))
    health = wait_for(lambda: (health := server.health())["lead"] != "ok" and health)
    assert (health["bots_ready"], "ZeroDivisionError" in health["reason"]) == (False, True)
