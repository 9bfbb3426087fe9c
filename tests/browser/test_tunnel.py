import pytest
from playwright.sync_api import expect, sync_playwright

from harness.chromium import launch
from harness.serving import free_port
from lead.players.host import opening_link
from tests.browser.looks import PHONE, serious_faults
from tests.browser.person import next_to_act
from tests.web.tunnel.carrier import HOSTS, Carrier

PORT = free_port()


@pytest.fixture(scope="module")
def browser():
    """The stand-in's name leads to its Caddy, and no other name is looked up."""
    rules = f"MAP {HOSTS['cloudflared']} 127.0.0.1:{PORT}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield launch(playwright, f"--host-resolver-rules={rules}")


def test_a_host_with_no_tunnel_program_gets_a_relative_to_the_table(tmp_path, arrive):
    carrier = Carrier(tmp_path / "carrier", PORT)
    with carrier.server() as server:
        ann = arrive(server.url, screen=PHONE)
        page = ann.page
        page.goto(opening_link(server.data, server.url))
        page.wait_for_url(f"{server.url}/")
        code = ann.open_table("friends", players=3).rpartition("/")[2]

        page.get_by_role("link", name="Invite someone anywhere").click()
        expect(page.locator("code")).to_contain_text("cloudflared")
        carrier.install("cloudflared")
        page.get_by_role("link", name="I have installed it").click()
        expect(page.get_by_text("Cloudflare carries the traffic")).to_be_visible()
        assert serious_faults(page) == []
        ann.button("Start with Cloudflare").click()
        page.get_by_role("link", name="Get the invitation").click()
        expect(page.get_by_label("Invitation link")).to_have_value(f"{carrier.url}/t/{code}")

        carrier.visitor().close()
        bo = arrive(carrier.url, screen=PHONE, ignore_https_errors=True)
        expect(bo.visit().get_by_role("heading", name="By invitation")).to_be_visible()
        bo.sit_down(f"{carrier.url}/t/{code}", "Bo")
        ann.button("Start with 1 bot").click()
        while not (person := next_to_act([ann, bo])).trick:
            person.move()
        assert {cookie["secure"] for cookie in bo.context.cookies()} == {True}
        expect(bo.visit().get_by_role("button", name="Play now")).to_be_visible()
        expect(bo.page.get_by_role("link", name="The tunnel")).to_have_count(0)

        (carrier.folder / "offline").touch()
        expect(page.get_by_text("The tunnel is down")).to_be_visible()
        (carrier.folder / "offline").unlink()
        expect(page.get_by_text("The tunnel is down")).to_have_count(0)

        ann.visit().get_by_role("link", name="The tunnel: see or stop it").click()
        ann.button("Stop the tunnel").click()
        expect(ann.button("Start with Cloudflare")).to_be_visible()
        assert server.log == ""
