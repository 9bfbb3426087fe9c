import pytest
from hypothesis import settings

settings.register_profile("lead", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("lead")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test, and every command it starts, out of the user's own games."""
    folder = tmp_path / "data"
    monkeypatch.setenv("LEAD_DATA", str(folder))
    return folder
