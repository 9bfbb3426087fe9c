import itertools

import pytest
from hypothesis import settings

from tests.tables.club import Club

settings.register_profile("lead", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("lead")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test, and every command it starts, out of the user's own games."""
    folder = tmp_path / "data"
    monkeypatch.setenv("LEAD_DATA", str(folder))
    return folder


@pytest.fixture
def open_club(tmp_path, monkeypatch):
    # These tables use a plain Python bot, so compiling ours for each would be wasted.
    monkeypatch.setattr("lead.bots.warm_up", lambda: None)
    clubs, numbers = [], itertools.count()

    def open_one(folder=None, **options):
        clubs.append(Club(folder or tmp_path / f"club{next(numbers)}", **options))
        return clubs[-1]

    yield open_one
    for each in clubs:
        each.close()


@pytest.fixture
def club(open_club):
    return open_club()
