import pytest

from harness.serving import wait_for
from lead.players import limits
from lead.service.codes import read_key
from tests.web.players.devices import field, rows, seat_two, words


def test_a_link_makes_another_device_the_same_player_once(device):
    ann, bo, phone, thief = device(), device(), device(), device()
    code, link = seat_two(ann, bo), ann.link()
    assert field(ann.http.get("/you/link"), "secret") == link
    # A preview may fetch the page, and even run its script.
    assert thief.http.get(link).status_code == 200
    assert "Are you Ann? 1 match" in words(thief.look_up(link))
    assert phone.sign_in(link).visit(code).state["you"] == 0
    assert phone.hand == ann.hand != []
    assert field(phone.http.get("/you"), "name") == "Ann"
    assert thief.try_sign_in(link).status_code == 403
    assert "has been used" in ann.read("/you/link")
    assert "signed in as Ann" in words(phone.look_up(link))


@pytest.mark.parametrize(("kind", "seconds"), [("link", 600), ("invitation", 7 * 86_400)])
def test_links_and_invitations_expire(server, device, kind, seconds):
    ann = device()
    ann.open_table()
    secret = ann.link() if kind == "link" else device().invitation_for(ann)
    age = "UPDATE sign_in_keys SET made_at = made_at - ? WHERE player = ?"
    rows(server, age, seconds - 30, ann.player)
    assert device().look_up(secret).status_code == 200
    rows(server, age, 30, ann.player)
    assert device().try_sign_in(secret).status_code == 403


def test_a_recovery_key_works_as_typed_until_it_is_replaced(device):
    ann = device()
    code, key = ann.open_table(), ann.key()
    for typed in (key, f" {key.lower().replace('-', ' ')}\n", key.replace("-", "–")):
        assert device().sign_in(typed).has(code)
    assert "18 letters and digits, and this has 17" in words(device().look_up(key[:-1]))
    new_key = ann.key()
    assert device().try_sign_in(key).status_code == 403
    assert device().sign_in(new_key).has(code)


def test_no_secret_is_stored(server, device):
    ann, phone = device(), device()
    ann.open_table()
    secrets = list(map(read_key, (ann.key(), ann.link(), device().invitation_for(ann))))
    phone.sign_in(secrets[0])
    stored = b"".join(file.read_bytes() for file in server.data.glob("lead.sqlite*"))
    for secret in (*secrets, ann.credential, phone.credential):
        assert secret.encode() not in stored


def test_guessing_is_limited_by_address(device):
    ann, guesser = device(), device()
    ann.open_table()
    key, tries = ann.key(), limits.WRONG_KEYS.burst
    statuses = [guesser.look_up("B" * 18).status_code for _ in range(tries + 1)]
    assert statuses == [403] * tries + [429]
    assert guesser.try_sign_in(key).status_code == 429
    assert guesser.http.post("/host", data={"key": key}).status_code == 429
    device().sign_in(key)


def test_a_signed_out_device_loses_its_socket_its_player_and_its_links(device):
    ann, bo, phone = device(), device(), device()
    code = seat_two(ann, bo)
    phone.sign_in(ann.link()).visit(code)
    link, first_cookie = ann.link(), ann.credential
    bo.sign_out(ann)
    assert ann.has(code)
    phone.sign_out(ann)
    assert ann.last_words() == "This device has been signed out."
    assert device().holding(first_cookie).visit(code).state["you"] is None
    assert device().try_sign_in(link).status_code == 403
    assert phone.hand


def test_a_copy_of_the_cookie_from_before_signing_in_gains_nothing(device):
    ann, phone = device(), device()
    code, planted = ann.open_table(), phone.credential
    phone.sign_in(ann.link())
    assert not device().holding(planted).has(code)


def test_a_sign_in_whose_answer_was_lost_can_be_sent_again(device):
    ann, phone = device(), device()
    code, before = ann.open_table(), phone.credential
    form = {
        "data": {"key": ann.link(), "player": phone.player},
        "headers": {"idempotency-key": "1"},
    }
    for _ in range(2):
        assert phone.holding(before).http.post("/sign-in/confirm", **form).status_code == 204
        assert phone.has(code)


def test_the_longest_unused_device_makes_way(device):
    ann = device()
    code, key = ann.open_table(), ann.key()
    others = [device().sign_in(key) for _ in range(limits.DEVICES)]
    assert [each.has(code) for each in (ann, others[0], others[-1])] == [False, True, True]


def test_looking_at_pages_makes_no_player(server, device):
    crawler = device()
    for path in ("/", "/you", "/sign-in", "/host", "/you/link", "/you/key"):
        assert crawler.http.get(path).status_code < 400
    assert rows(server, "SELECT * FROM devices WHERE player = ?", crawler.player) == []


def test_the_name_is_the_players_on_every_device(device):
    ann, bo, phone = device(), device(), device()
    seat_two(ann, bo)
    phone.sign_in(bo.link())
    bo.do("rename", name="Bodil")
    wait_for(lambda: field(phone.http.get("/new"), "name") == "Bodil")
    phone.post("/you/name", name="  <b>Bo</b> ")
    assert "<b>Bo" not in bo.http.get("/").text
    bo.play_now()
    assert bo.state["seats"][0]["name"] == "<b>Bo</b>"
    assert "cannot be empty" in words(bo.http.post("/you/name", data={"name": " "}))


@pytest.mark.parametrize("path", ["/new", "/you/name"])
def test_nobody_can_be_called_you(device, path):
    answer = device().http.post(path, data={"name": " yOU"})
    assert answer.status_code == 422
    assert "to mean themselves" in words(answer)


def test_a_released_cookie_that_says_you_has_no_name(device):
    ann = device()
    ann.http.cookies.set("lead_choice", "name%3DYou%26target%3D7", domain="127.0.0.1")
    assert [field(ann.http.get("/new"), name) for name in ("name", "target")] == ["", "7"]


def test_devices_are_named_by_browser_and_system(device):
    ann = device()
    ann.http.headers["user-agent"] = "Mozilla/5.0 (Linux; Android 14) Chrome/120.0 Safari/537.36"
    ann.open_table()
    assert "Chrome on Android This one" in ann.read("/you")


def test_only_the_host_sees_the_people_and_invites_them(device):
    ann, bo, host = device(), device(), device()
    seat_two(ann, bo)
    bo.post("/you/name", name="Bo the Ünique")
    assert ann.http.get("/people").status_code == 403
    assert ann.http.post(f"/people/{bo.player}").status_code == 403
    link = host.invitation_for(bo)
    listed = host.read("/people?search=üNIQUE")
    assert "Bo the Ünique 1 match Played with Ann Last seen" in listed
    assert "Not used yet" in listed
    host.post(f"/people/{bo.player}/withdraw")
    assert device().try_sign_in(link).status_code == 403
    assert host.http.post("/people/nobody").status_code == 404


def test_the_host_stays_so_on_signing_in_but_not_on_signing_out(device):
    ann, host = device(), device()
    ann.open_table()
    host.invitation_for(ann)
    host.sign_in(ann.link())
    assert [each.http.get("/people").status_code for each in (host, ann)] == [200, 403]
    ann.sign_out(host)
    assert host.http.get("/people").status_code == 403


def test_an_invitation_is_announced_at_tables_and_on_other_devices(device):
    ann, bo, phone = device(), device(), device()
    code, closed = seat_two(ann, bo), seat_two(device(), device().sign_in(bo.link()))
    phone.sign_in(device().invitation_for(bo))
    notice = "The host’s invitation for Bo was used on another device."
    ann.catch_up()
    assert ann.last["chat"]["lines"][-1]["text"] == notice
    assert device().visit(closed).last["chat"]["lines"][-1]["text"] == notice
    assert "Another device became you" in bo.read()
    assert "Another device became you" not in phone.read()
    bo.post("/you/notice")
    assert "Another device became you" not in bo.read()
    assert phone.has(code)
