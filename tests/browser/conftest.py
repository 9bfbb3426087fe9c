from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.chromium import launch
from harness.serving import Server
from tests.browser.person import PATIENCE_MS, Person
from tests.browser.staging import Stage

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright's event loop would get in other tests' way."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def serve(browser, tmp_path_factory):
    """Starts servers, whose bots move at once unless given a pace."""
    with ExitStack() as running:

        def serve(*options, pace=0, port=0):
            data = tmp_path_factory.mktemp("data")
            usual = ["--pace", pace, "--rollouts", 50, "--network-address", "127.0.0.2"]
            return running.enter_context(Server(data, *usual, *options, port=port))

        yield serve


@pytest.fixture(scope="module")
def server(serve):
    return serve().wait_for_bots()


@pytest.fixture
def arrive(browser, request):
    """Makes people, by default at `server`. The test fails if any of their pages had an error."""
    people = []

    def arrive(url=None, **options):
        people.append(Person(browser, url or request.getfixturevalue("server").url, **options))
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def stage(server, arrive):
    return partial(Stage, server, arrive)
