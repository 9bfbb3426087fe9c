"""Where Lead keeps its files."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder of the database and saved terminal games; `LEAD_DATA` overrides it."""
    return Path(os.environ.get("LEAD_DATA") or platformdirs.user_data_path("lead", False))


def cache_folder() -> Path:
    """The folder of compiled code, which is safe to delete; `LEAD_CACHE` overrides it."""
    return Path(os.environ.get("LEAD_CACHE") or platformdirs.user_cache_path("lead", False))
