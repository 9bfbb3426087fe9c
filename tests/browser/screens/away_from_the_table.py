"""Tours of the pages that are not a table."""

from harness.pads import deal_form, terms_form
from lead.players.host import opening_link


def home(walk):
    yield walk.visit("home", "/")
    yield from walk.dialog("first-match")
    yield walk.visit("a wrong code", "/join?code=none", "[role=alert]")
    yield walk.visit("a table with friends", "/new?company=friends")
    yield walk.visit("a table with bots", "/new?company=bots")
    walk.submit("form:has([name=target])", target="0")
    yield walk.screen("a wrong target", "[role=alert]")
    walk.finished(deals=9, target=5)
    match = walk.finished()
    start_pad(walk)
    yield walk.visit("home with matches and a pad", "/", f"[href$='{match.code}']")
    yield from walk.dialog("removal", f"[data-opens$='{match.code}']")


def texts(walk):
    yield walk.visit("the rules", "/rules")
    yield walk.visit("advice", "/advice")
    yield walk.visit("no such page", "/nowhere")
    yield walk.visit("no such table", "/t/ABCDEFGH")


def hosting(walk):
    """It only looks: starting the tunnel would put this server on the internet."""
    yield walk.visit("playing from anywhere, for a guest", "/anywhere")
    walk.page.goto(opening_link(walk.server.data, walk.server.url))
    yield walk.screen("the host's home", ".home")
    yield walk.visit("playing from anywhere", "/anywhere")


def reviews(walk):
    match, page = walk.finished(deals=3), walk.page
    walk.viewer.visit(f"{match.path}/review")
    page.wait_for_selector("#progress", state="hidden")
    yield walk.screen("a match's review", "#match")
    walk.viewer.visit(f"{match.path}/review/1")
    page.wait_for_selector("#progress", state="hidden")
    page.wait_for_selector("#worth-points .here")
    walk.press("#marks button")
    yield walk.screen("a marked decision", "#caption")
    for _ in range(walk.players + 2):
        walk.press("#next")
    yield walk.screen("a trick in review", ".offered")
    yield from walk.dialog("retry")
    page.keyboard.press("End")
    yield walk.screen("the end of a review", "#caption")


def sent_deals(walk):
    match, page, friend = walk.finished(deals=1), walk.page, walk.friend
    yield walk.visit("a record that is no longer open", "/review?closed=1")
    walk.press("#typing summary")
    yield walk.screen("typing a record", "textarea")
    file = {"name": "match.toml", "mimeType": "text/plain", "buffer": b"players = ["}
    page.set_input_files("[type=file]", file)
    walk.submit("form:has([type=file])")
    yield walk.screen("a wrong record", "[role=alert]")
    yield walk.visit("sending a deal", f"{match.path}/review/1/send")
    walk.submit("form:has([name=name])", name=walk.names[1])
    yield walk.screen("a deal ready to send", ".results")
    yield from walk.dialog("withdraw")
    friend.page.goto(page.url)
    yield walk.screen("a deal from a friend", "form", friend)
    walk.submit("form", friend, name=walk.names[2])
    friend.play_until("over")
    yield walk.screen("a sent deal's result", "#result", friend)
    friend.page.goto(page.url)
    yield walk.screen("the results compared", ".results", friend)
    page.reload()
    yield walk.screen("friends' results", ".results")
    walk.press(".result:last-child a")
    yield walk.screen("a friend's play", "#caption")
    yield walk.visit("home with a sent deal", "/")


def start_pad(walk, deals=3, **terms):
    """Every bid is missed, which makes the widest numbers."""
    post, size = walk.page.request.post, 52 // walk.players
    address = post(f"{walk.server.url}/pad", form=terms_form(walk.names, **terms)).url
    tricks = [1] * (walk.players - 1) + [size - walk.players + 1]
    for version in range(deals):
        assert post(f"{address}/deals", form=deal_form(version, 0, size, 1, tricks)).ok
    return address.removeprefix(walk.server.url)


def pads(walk):
    page = walk.viewer.visit("/pad")
    walk.press(f"[name=players][value='{walk.players}']")
    walk.submit("#terms")
    yield walk.screen("a new pad without names", "[role=alert]")
    path = start_pad(walk, target=1000)
    yield walk.visit("a pad", path)
    walk.submit("#deal")
    yield walk.screen("a deal left blank", "[role=alert]")
    walk.share("#link")
    yield from walk.dialog("share")
    walk.friend.page.goto(page.input_value("#link"))
    yield walk.screen("following a pad", "#watching", walk.friend)
    walk.submit("form[action$=copy]", walk.friend)
    walk.friend.page.wait_for_selector("#deal")
    yield walk.visit("a pad that has been taken over", path, ".onward")
    walk.press(".ledger tbody a")
    yield walk.screen("correcting a deal", "[data-opens=remove-deal]")
    yield from walk.dialog("remove-deal")
    yield walk.visit("changing a pad", f"{path}/terms")
    yield walk.visit("a new pad beside a running one", "/pad")
    yield walk.visit("a pad that is won", start_pad(walk, deals=1, target=3), "#winner")
