import itertools
import signal

import pytest
from hypothesis import settings

from tests.tables.offline import OfflineServer

# A shell starts a background job with Ctrl-C ignored, which every test's command would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("lead", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("lead")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test, and every command it starts, out of the user's own games."""
    folder = tmp_path / "data"
    monkeypatch.setenv("LEAD_DATA", str(folder))
    return folder


@pytest.fixture
def open_offline(tmp_path, monkeypatch):
    # These tables use a plain Python bot, so compiling ours for each would be wasted.
    monkeypatch.setattr("lead.bots.warm_up", lambda: None)
    opened, numbers = [], itertools.count()

    def open_one(folder=None, **options):
        opened.append(OfflineServer(folder or tmp_path / f"offline{next(numbers)}", **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def offline(open_offline):
    return open_offline()
