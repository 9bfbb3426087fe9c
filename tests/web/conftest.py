import sys
from contextlib import ExitStack, closing

import pytest

import lead.bots
from harness.people import WebClient
from harness.serving import Server


@pytest.fixture(scope="session")
def compiled_bots():
    """Fills the cache once, so that no server has to compile."""
    lead.bots.warm_up()


@pytest.fixture(scope="session")
def shared_server(compiled_bots, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--pace", 0, "--rollouts", 20) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """One for all tests, none of which may make it log an error."""
    logged = len(shared_server.log)
    yield shared_server
    assert shared_server.log[logged:] == ""


@pytest.fixture
def own_server(compiled_bots, data_folder):
    with ExitStack() as servers:
        yield lambda *options, data=data_folder, **more: servers.enter_context(
            Server(data, "--pace", 0, *options, **more)
        )


@pytest.fixture
def person():
    with ExitStack() as people:

        def arrive(url, address="127.0.0.1", headers=None):
            if address != "127.0.0.1" and sys.platform == "darwin":
                pytest.skip("macOS has only one loopback address")
            return people.enter_context(closing(WebClient(url, address, headers)))

        yield arrive


@pytest.fixture
def friends(person):
    """Seats Ann and Bo at a new table, with two bots, and deals."""

    def seat(url):
        ann = person(url)
        code = ann.open_table()
        bo = person(url).visit(code)
        bo.do("sit", name="Bo")
        ann.do("start")
        bo.catch_up()
        return code, ann, bo

    return seat
