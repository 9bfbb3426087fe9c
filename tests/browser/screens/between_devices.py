"""Tours of the You page, signing in, and the host's invitations."""

from lead.players.host import opening_link
from lead.service.codes import player_of
from lead.web.visit import CREDENTIAL_COOKIE
from tests.browser.staging import seeded


def you(walk):
    page, friend = walk.page, walk.friend
    yield walk.visit("You, for a newcomer", "/you")
    yield walk.visit("signing in", "/sign-in")
    walk.submit("#key-form", key="B" * 18)
    yield walk.screen("a wrong key", "[role=alert]")
    walk.finished(people=1)
    yield walk.visit("You", "/you")
    yield from walk.dialog("sign-out-1")
    yield from walk.dialog("delete-me")
    walk.submit("[action$='/you/key']")
    yield walk.screen("a recovery key", ".key")
    key = page.input_value("#secret")
    walk.viewer.visit(f"/sign-in#{key}")
    yield walk.screen("one's own key", "main:not(:has(form)) h1")
    walk.viewer.visit("/you")
    yield from walk.dialog("replace-key")
    walk.submit("[action$='/you/link']")
    yield walk.screen("a link for another device", ".key")
    walk.share(".qr")
    yield walk.screen("a link with its QR code", ".qr")
    friend.visit(f"/sign-in#{key}")
    yield walk.screen("confirming a sign-in", "[action$='/confirm']", friend)
    friend.page.request.post(f"{walk.server.url}/new", form={"name": walk.names[1]})
    friend.visit(f"/sign-in#{key}")
    yield walk.screen("the offer to merge", "#merge", friend)
    walk.submit("#merge form", friend)
    yield walk.screen("home after signing in", ".home", friend)
    yield walk.visit("You with two devices", "/you")


def invitations(walk):
    host, newcomer = walk.viewer, walk.friend
    yield walk.visit("being the host", "/host")
    match = walk.finished(live=seeded(walk.players))
    host.page.goto(opening_link(walk.server.data, walk.server.url))
    host.page.wait_for_selector(".home")
    yield walk.visit("You, for the host", "/you")
    yield walk.visit("the host's people", "/people")
    walk.submit(f"[action$='/people/{player_of(match.credentials[1])}']")
    yield walk.screen("a personal invitation", "#secret")
    newcomer.visit(f"/sign-in#{host.page.input_value('#secret').partition('#')[2]}")
    yield walk.screen("opening an invitation", "[action$='/confirm']", newcomer)
    walk.submit("[action$='/confirm']", newcomer)
    newcomer.page.wait_for_selector(".home")
    host.visit(match.path)
    newcomer.visit(match.path)
    yield walk.screen("asked to let somebody back in", "#asks .primary")
    yield walk.screen("waiting to be let back in", "#asks [data-order=answer]", newcomer)
    walk.press("#asks [data-order=answer]")
    yield walk.screen("not let back in", "[data-order=return]", newcomer)
    cookie = {"name": CREDENTIAL_COOKIE, "value": match.credentials[1], "url": walk.server.url}
    host.context.add_cookies([cookie])
    yield walk.visit("home after an invitation was used", "/", "#invitation-used")
