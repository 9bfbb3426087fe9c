import pytest

from lead import folders

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64__qbz5n2kfra8p0"


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    folder = tmp_path / "AppData" / "Local" / "lead"
    folder.mkdir(parents=True)
    (folder / "lead.sqlite").write_text("matches")
    return folder


def test_the_stores_python_takes_the_matches_to_a_folder_that_outlasts_it(usual, monkeypatch):
    assert folders._on_windows(usual) == usual
    with monkeypatch.context() as patch:
        patch.setattr("sys.base_prefix", STORE)
        lasting = folders._on_windows(usual)
    assert "AppData" not in lasting.parts
    assert (lasting / "lead.sqlite").read_text() == "matches"
    assert folders._on_windows(usual) == lasting


def test_matches_that_cannot_be_copied_stay_in_use(usual, tmp_path, monkeypatch):
    def locked(*arguments, **options):
        raise PermissionError

    monkeypatch.setattr("sys.base_prefix", STORE)
    monkeypatch.setattr("shutil.copyfile", locked)
    assert folders._on_windows(usual) == usual
    assert not list((tmp_path / "Saved Games").iterdir())
