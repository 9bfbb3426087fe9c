"""What a test cannot do without. It is skipped, unless LEAD_NO_SKIP=1 forbids that."""

import importlib
import importlib.util
import os

import pytest


def do_without(reason):
    if os.environ.get("LEAD_NO_SKIP") == "1":
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)


def needed(module):
    if importlib.util.find_spec(module) is None:
        do_without(f"{module} is not installed")
    return importlib.import_module(module)
