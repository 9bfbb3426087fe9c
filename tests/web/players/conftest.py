import itertools
import sys
from contextlib import ExitStack, closing

import pytest

from tests.web.players.devices import Device

_addresses = (f"127.0.{10 + n // 250}.{1 + n % 250}" for n in itertools.count())


@pytest.fixture
def device(request):
    """Makes browsers, each at an address of its own, since the limits are by address."""
    if sys.platform == "darwin":
        pytest.skip("macOS has only one loopback address")
    with ExitStack() as devices:

        def arrive(server=None):
            made = Device(server or request.getfixturevalue("server"), next(_addresses))
            return devices.enter_context(closing(made))

        yield arrive
