import json
import socket
import subprocess
import sys

import psutil
import pytest
from distributed import Client, LocalCluster
from typer.testing import CliRunner

from lead.cli.main import app
from lead.lab import arena
from lead.lab.arena import workers
from tests.lab.tables import untimed

LOOPBACK = "127.0.0.1"
BOT = """
import random

class Mine:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def move(self, view):
        return self.random.choice(view.legal_moves[:2])

class Clumsy:
    def move(self, view):
        return "AS"
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address, and its two workers' processes."""
    quiet = {"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    with LocalCluster(n_workers=0, host=LOOPBACK, scheduler_kwargs=quiet) as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", LOOPBACK]
        command += ["--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]
        command += ["--no-nanny", "--nthreads", "1"]
        folder = tmp_path_factory.mktemp("workers")
        processes = [psutil.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with Client(address) as client:
                client.wait_for_workers(2, timeout=120)
            assert scheduler.scheduler.http_server.address == LOOPBACK
            sockets = [c for each in processes for c in each.net_connections()]
            assert {c.laddr.ip for c in sockets if c.status == psutil.CONN_LISTEN} == {LOOPBACK}
            yield address, processes
        finally:
            for process in processes:
                if process.poll() is None:
                    process.kill()
                process.wait()


@pytest.fixture
def bot_file(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(BOT)
    return path


def test_the_command_gives_the_local_result(cluster, bot_file):
    bots = [f"{bot_file}:Mine", "timid"]
    options = ["--deals", "30", "--seed", "4", "--json", "--cluster", cluster[0]]
    run = CliRunner().invoke(app, ["arena", *bots, *options])
    local = arena.play(arena.Contest(*bots, deals=30, seed=4), workers=0)
    assert untimed(json.loads(run.stdout)) == untimed(local.summary())


def test_a_failure_comes_back_as_it_would_locally(cluster, bot_file):
    contest, failures = arena.Contest(f"{bot_file}:Clumsy", "timid", seed=4), []
    for place in ({"workers": 0}, {"cluster": cluster[0]}):
        with pytest.raises(arena.BotFailure) as caught:
            arena.play(contest, **place)
        failures.append((str(caught.value), caught.value.record, caught.value.seed))
    assert failures[0] == failures[1]


def test_a_worker_killed_midway_changes_nothing(cluster, bot_file):
    address, (victim, _) = cluster
    contest = arena.Contest(f"{bot_file}:Mine", "timid", deals=300, seed=5)
    bot_file.unlink()  # As on another machine.
    killed_at = None
    for result in arena.progress(contest, cluster=address):
        if killed_at is None and result.played >= 10:
            victim.kill()
            killed_at = result.played
    local = arena.play(contest, workers=0)
    assert killed_at < 200
    assert result.margins == local.margins
    assert untimed(result.summary()) == untimed(local.summary())


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(workers, "CLUSTER_TIMEOUT", 0.2)
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        address = f"tcp://{LOOPBACK}:{closed.getsockname()[1]}"
        with pytest.raises(arena.ArenaError, match=f"Cannot reach a Dask scheduler at '{address}'"):
            arena.play(arena.Contest("timid", "timid"), cluster=address)
