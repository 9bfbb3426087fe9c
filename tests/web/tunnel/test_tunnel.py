import re
import subprocess

import httpx
import psutil
import pytest

from harness.serving import lead_after, wait_for
from lead.service import limits
from tests.web.tunnel.carrier import HOSTS, SETUP, Carrier, printed_until

OPEN = "can reach Lead from anywhere"


@pytest.fixture
def carrier(compiled_bots, tmp_path):
    return Carrier(tmp_path / "carrier")


def are_gone(processes):
    return all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)


@pytest.mark.parametrize("name", HOSTS)
def test_invited_people_get_in_and_strangers_do_not(carrier, person, name):
    carrier.install(name)
    with carrier.server("--tunnel") as server:
        printed = printed_until(server, OPEN)
        assert printed.index("carries the traffic") < printed.index("Asking")
        assert printed.endswith(f"{carrier.url}\n")
        ann = person(server.url)
        code = ann.open_table()
        assert ann.last["invitation"]["url"] == f"{carrier.url}/t/{code}"

        stranger = carrier.visitor()
        assert "By invitation" in stranger.get("/").text
        assert "Secure" in stranger.get(f"/t/{code}").headers["set-cookie"]
        for path in ("/play", "/new", "/learn", "/pad", "/review", "/share", "/anywhere"):
            assert stranger.post(path, data={"name": "Eve"}).status_code == 403, path
        assert stranger.get("/health").status_code == 403

        friend = carrier.visitor(cookie=f"lead_seat={ann.http.cookies['lead_seat']}")
        assert friend.post("/new", data={"name": "Ann"}).status_code == 303
        assert friend.post("/new", headers={"origin": server.url}).status_code == 403
        assert friend.post("/share").status_code == 403

        claims = {"x-forwarded-for": "127.0.0.53", "cf-connecting-ip": "127.0.0.53"}
        guesser = carrier.visitor("127.0.0.52", **claims)
        for number in range(limits.WRONG_CODES.burst + 5):
            guesser.get(f"/t/A{number}")
        assert guesser.get(f"/t/{code}").status_code == 429
        assert carrier.visitor("127.0.0.53").get(f"/t/{code}").status_code == 200

        # Even with no header of the carrier's, its listener is not this computer.
        direct = (carrier.folder / "target").read_text()
        assert httpx.post(f"{direct}/share", trust_env=False).status_code == 400
        assert server.log == ""


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_it_ends_with_the_server(carrier, stop):
    carrier.install("cloudflared")
    with carrier.server("--tunnel") as server:
        printed_until(server, OPEN)
        processes = carrier.processes
        getattr(server.process, stop)()
        wait_for(lambda: are_gone(processes), seconds=30)
        assert server.log == ""


def test_a_tunnel_that_hangs_recovers_and_dies_is_reported_each_time(carrier, person):
    carrier.install("cloudflared")
    with carrier.server("--tunnel") as server:
        printed_until(server, OPEN)
        ann = person(server.url)
        ann.open_table()
        program, _ = carrier.processes
        program.suspend()
        printed_until(server, "does not answer")
        assert "does not answer" in ann.http.get("/").text
        program.resume()
        printed_until(server, OPEN)
        program.terminate()
        printed_until(server, "The tunnel program stopped")
        ann.until(lambda message: message["type"] == "invitation" and not message["url"])


def test_tailscale_is_preferred_waits_for_approval_and_is_asked_how_it_stands(carrier):
    carrier.install("cloudflared")
    carrier.install("tailscale")
    (carrier.folder / "needs-approval").touch()
    with carrier.server("--tunnel") as server:
        printed_until(server, "needs your approval, at https://login.tailscale.com/f/funnel?node=")
        (carrier.folder / "approve").touch()
        printed_until(server, f"{OPEN}, at {carrier.url}")
        (carrier.folder / "offline").touch()
        printed_until(server, "does not answer")


def test_a_tunnel_that_never_opens_is_given_up_with_the_programs_words(carrier):
    carrier.install("cloudflared")
    (carrier.folder / "offline").touch()
    with carrier.server("--tunnel", setup="running.START_SECONDS = 1") as server:
        assert OPEN not in printed_until(server, "did not open the tunnel in time")
    (carrier.folder / "no-internet").touch()
    with carrier.server("--tunnel") as server:
        printed = printed_until(server, "failed to request quick Tunnel")
        assert ("The tunnel program stopped" in printed, OPEN in printed) == (True, False)
        assert server.health()["lead"] == "ok"


def test_only_the_host_starts_a_tunnel_even_at_the_computer(carrier, person):
    carrier.install("cloudflared")
    with carrier.server() as server:
        ann = person(server.url)
        assert "lead host" in ann.http.get("/anywhere").text
        assert ann.http.post("/anywhere", data={"program": "cloudflared"}).status_code == 403
        assert not psutil.Process(server.process.pid).children()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--tunnel", r"needs a program.*\n  \S.*cloudflared"),
        ("--tunnel-program ngrok", "must be tailscale or cloudflared"),
        ("--tunnel --public-url https://lead.test", "leave out --public-url"),
    ],
)
def test_a_tunnel_that_cannot_start_is_refused_with_what_to_do(carrier, options, reason):
    command = [*lead_after(SETUP), "serve", "--port", "0", *options.split()]
    result = subprocess.run(command, env=carrier.env, capture_output=True, text=True, timeout=120)
    assert (result.returncode, bool(re.search(reason, result.stderr))) == (1, True)
