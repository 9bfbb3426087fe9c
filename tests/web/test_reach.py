"""Invitations, sharing and proxies. 127.0.0.2 stands for this computer on a home network."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from harness.serving import free_port, wait_for
from lead.service import limits
from lead.web import network
from lead.web.site import Site, read_public_url

HOSTING = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")


def test_a_link_that_works_only_on_this_computer_is_never_offered(server, person):
    ann = person(server.url)
    code = ann.open_table()
    assert ann.last["invitation"] == {"type": "invitation", "url": None, "was_shared": False}
    assert ann.http.get(f"/t/{code}/qr.svg").status_code == 404


def test_sharing_needs_no_restart_and_keeps_the_seats(own_server, person):
    server = own_server("--network-address", "127.0.0.2")
    shared = f"http://127.0.0.2:{server.port}"
    ann, bo = person(server.url), person(shared, "127.0.0.3")
    code = ann.open_table()
    with pytest.raises(httpx.ConnectError):
        bo.http.get("/")
    assert ann.http.post("/share", headers={"x-forwarded-for": "127.0.0.9"}).status_code == 403
    assert ann.http.post("/share", headers={"origin": "http://other.test"}).status_code == 403

    for _ in range(2):
        assert ann.http.post("/share", data={"table": code}).headers["location"] == f"/t/{code}"
    invitation = ann.until(lambda message: message["type"] == "invitation")
    assert (invitation["url"], invitation["was_shared"]) == (f"{shared}/t/{code}", False)
    assert ann.http.get(f"/t/{code}/qr.svg").text.startswith("<svg")
    bo.visit(code).do("sit", name="Bo")
    assert [seat["name"] for seat in ann.do("start")["seats"][:2]] == ["Ann", "Bo"]


@pytest.fixture
def adapters(monkeypatch):
    def have(**addresses):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
            for name, address in addresses.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    return have


def test_listening_everywhere_offers_the_home_networks_address(adapters):
    adapters(lo="127.0.0.1", docker0="192.168.0.1", wlan0="10.0.0.7", six=("fe80::1", 0, 2))
    site = Site("0.0.0.0", 8282)
    assert (site.local_url, site.shared_url) == ("http://127.0.0.1:8282", "http://10.0.0.7:8282")


def test_on_windows_virtual_adapters_are_known_by_their_descriptions(adapters):
    described = {
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "VMware Virtual Ethernet Adapter for VMnet8": "192.168.2.1",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.7",
    }
    adapters(**described)
    assert Site("0.0.0.0", 8282).shared_url == "http://10.0.0.7:8282"


def test_a_proxy_is_trusted_on_a_socket_that_listens_for_both_kinds_of_address(own_server, person):
    if not socket.has_dualstack_ipv6():
        pytest.skip("This computer has no IPv6")
    server = own_server("--host", "::", "--proxy", "127.0.0.1")
    guesser, ann = (person(server.url, headers={"x-forwarded-for": f"127.1.0.{n}"}) for n in (1, 2))
    for number in range(limits.WRONG_CODES.burst + 5):
        guesser.http.get(f"/t/A{number}")
    assert [each.http.get("/t/AAAAAA").status_code for each in (guesser, ann)] == [429, 404]


def test_with_no_home_network_only_the_visitors_own_way_in_is_offered(adapters):
    adapters(lo="127.0.0.1")
    site = Site("0.0.0.0", 8282)
    assert site.address_for_others("localhost") is None
    assert site.address_for_others("203.0.113.5") == "http://203.0.113.5:8282"


def test_only_someone_at_the_computer_may_share():
    assert Site("127.0.0.1", 8282).is_own_computer("127.0.0.1")
    assert not Site("127.0.0.1", 8282).is_own_computer("192.168.1.9")
    assert not Site("127.0.0.1", 8282, "https://example.org").is_own_computer("127.0.0.1")


def test_a_public_url_is_read_as_browsers_spell_it():
    assert read_public_url(" HTTPS://Example.org:443/lead/ ") == "https://example.org/lead"
    for wrong in ("example.org", "ftp://example.org", "http://a:x", "http://a/b c", "http://a?b"):
        with pytest.raises(ValueError, match="must look like"):
            read_public_url(wrong)


def test_limits_count_an_ipv6_network_as_one_address():
    assert network.subscriber("2001:db8::1") == network.subscriber("2001:db8::ffff:2")
    assert network.subscriber("::ffff:10.0.0.1") == "10.0.0.1"


def test_connections_send_small_messages_at_once():
    with network.listen("127.0.0.1", 0) as ours, socket.create_connection(ours.getsockname()):
        accepted, _ = ours.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@contextmanager
def nginx(folder, port, location, secure=False):
    listen = f"listen 127.0.0.1:{port};"
    if secure:
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lead.test -keyout key -out cert"
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
        listen = (
            f"listen 127.0.0.1:{port} ssl http2; ssl_certificate cert; ssl_certificate_key key;"
        )
    paths = "".join(
        f"{name}_temp_path {folder}/{name};"
        for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {paths} server {{ {listen} {location} }} }}"
    )

    def is_listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            wait_for(is_listening)
            yield
        finally:
            process.kill()


NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
@pytest.mark.parametrize("strips_the_path", [False, True])
def test_everything_works_behind_the_documented_nginx(
    own_server, person, tmp_path, strips_the_path
):
    port = free_port()
    public = f"http://lead.test:{port}"
    command = re.search(r"^lead serve (--public-url .*)", HOSTING, re.MULTILINE)[1]
    server = own_server(*command.replace("https://example.org", public).split())
    location = re.search(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
    location = location.replace("8282", f"{server.port}{'/' * strips_the_path}")

    def visitor(address):
        return person(f"http://127.0.0.1:{port}/lead", address, {"origin": public})

    with nginx(tmp_path, port, location):
        ann, bo = visitor("127.0.0.41"), visitor("127.0.0.42")
        code = ann.open_table()
        assert ann.last["invitation"]["url"] == f"{public}/lead/t/{code}"
        assert ann.http.post("/share").status_code == 403
        bo.visit(code).do("sit", name="Bo")
        assert len(ann.do("start")["deal"]["hand"]) == 13
        assert bo.http.get(f"/join?code={code}").headers["location"] == f"/lead/t/{code}"

        for path in ("/", "/new", "/rules", f"/t/{code}", "/missing"):
            page = ann.http.get(path)
            assert "Path=/lead" in page.headers.get("set-cookie", "Path=/lead")
            links = re.findall(r'(?:href|src|action)="(/[^"#]*)', page.text)
            assert links
            for link in links:
                assert link.startswith("/lead/")
                assert ann.http.get(link.removeprefix("/lead")).status_code != 404 or "join" in link
        by_name = visitor("127.0.0.43").http.get("/", headers={"host": f"lead.test:{port}"})
        assert by_name.status_code == 200

        # Limits count the visitor's address, and not the proxy's.
        guesser = visitor("127.0.0.44")
        for number in range(limits.WRONG_CODES.burst + 5):
            guesser.http.get(f"/t/A{number}")
        assert guesser.http.get(f"/t/{code}").status_code == 429
        assert visitor("127.0.0.45").http.get(f"/t/{code}").status_code == 200
