import itertools

import pytest

from lead.web.visit import CREDENTIAL_COOKIE

_addresses = itertools.count(1)


@pytest.fixture
def reader(server, person):
    """Somebody with an address, and so allowances, of their own."""

    def arrive(credential=None, at=server):
        someone = person(at.url, f"127.0.5.{next(_addresses)}")
        if credential:
            someone.http.cookies.set(CREDENTIAL_COOKIE, credential, domain="127.0.0.1")
        return someone

    return arrive
