"""Where Lead keeps its files."""

import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder of the database and saved terminal games; `LEAD_DATA` overrides it."""
    if chosen := os.environ.get("LEAD_DATA"):
        return Path(chosen)
    usual = platformdirs.user_data_path("lead", False)
    return _on_windows(usual) if sys.platform == "win32" else usual


def cache_folder() -> Path:
    """The folder of compiled code, which is safe to delete; `LEAD_CACHE` overrides it."""
    return Path(os.environ.get("LEAD_CACHE") or platformdirs.user_cache_path("lead", False))


def _on_windows(usual: Path) -> Path:
    """What the Microsoft Store's Python writes to AppData is deleted when it is uninstalled."""
    lasting = Path.home() / "Saved Games" / "Lead"
    if "WindowsApps" in sys.base_prefix and not lasting.exists():
        # A running server's files cannot be copied, so they stay in use until the next start.
        with suppress(OSError):
            lasting.parent.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=lasting.parent) as drafts:
                draft = Path(drafts, "Lead")
                draft.mkdir()
                if usual.exists():
                    no_cache = shutil.ignore_patterns("Cache")
                    shutil.copytree(usual, draft, ignore=no_cache, dirs_exist_ok=True)
                draft.rename(lasting)
    return lasting if lasting.exists() else usual
