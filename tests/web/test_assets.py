import re
from graphlib import CycleError

import pytest

from lead.web import assets
from lead.web.build import BUILD


def test_a_page_needs_few_files_and_a_browser_may_keep_them_all(server, person):
    ann = person(server.url)
    code = ann.open_table()
    page = ann.http.get(f"/t/{code}").text
    addresses = set(re.findall(r'(?:href|src)="(/static/[^"]+\.(?:css|js))"', page))
    assert 2 <= len(addresses) <= 5
    for address in addresses:
        answer = ann.http.get(address)
        assert (BUILD in address, answer.headers["content-encoding"]) == (True, "gzip")
        assert "immutable" in answer.headers["cache-control"]
        assert ann.http.get(address, headers={"accept-encoding": ""}).content == answer.content


@pytest.mark.parametrize(
    "address",
    [
        "/static/0123456789ab/css/base.css",
        assets.address_of("css/base.css", "js/page.js"),
        assets.address_of("css/base.css", "css/missing.css"),
        assets.address_of("js/messages.d.ts"),
        assets.address_of("%2e%2e/app.py"),
        assets.address_of(""),
    ],
)
def test_another_builds_files_and_other_files_are_not_served_or_kept(server, person, address):
    answer = person(server.url).http.get(address)
    assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")


@pytest.mark.parametrize("name", sorted(each for each in assets.FILES if each.endswith(".js")))
def test_every_script_can_be_joined(name):
    assert assets.joined_script(name).startswith("globalThis.modules")


@pytest.mark.parametrize(
    ("source", "error"),
    [('import { a } from "./odd.js";', CycleError), ("export let a = 1;", ValueError)],
)
def test_what_joining_would_get_wrong_is_refused(tmp_path, monkeypatch, source, error):
    (tmp_path / "odd.js").write_text(source)
    monkeypatch.setattr(assets, "FOLDER", tmp_path)
    monkeypatch.setattr(assets, "EVERY_PAGES_SCRIPT", "odd.js")
    monkeypatch.setattr(assets, "_wrapped", assets._wrapped.__wrapped__)
    with pytest.raises(error):
        assets.joined_script("odd.js")
