"""Tours of the table's page."""

import lead
from lead.bots.simple import sensible_move
from tests.browser.staging import seeded

LONG_LINE = "Well played, but I would have kept that ace for the very last trick. " * 4


def dealt(hands, moves=""):
    deal = lead.Deal(lead.Rules(len(hands), "team"), dealer=len(hands) - 1, hands=hands)
    for move in moves.split():
        deal.play(move)
    return deal


def friends_run(players):
    """A deal up to the call, in which the friend has all the top cards; and the viewer's best."""
    rules = lead.Rules(players)
    pack = [rank + suit for rank in "AKQJT98765432" for suit in "SHDC"]
    best, rest = pack[: rules.hand_size], pack[rules.hand_size : rules.hand_size * players]
    hands = [rest[seat :: players - 1] for seat in range(players - 1)]
    hands.insert(1, best)
    deal = dealt(hands, f"1 {rules.hand_size - 1}")
    while deal.phase is lead.Phase.AUCTION:
        deal.play("pass")
    deal.play("D")
    return deal, rest[0]


def play_until(deal, condition):
    while not condition():
        deal.play(sensible_move(deal.view(deal.turn)))
    return deal


def must_follow(deal):
    return deal.phase is lead.Phase.PLAY and len(deal.legal_moves) < len(deal.view(deal.turn).hand)


def say(walk, text=LONG_LINE):
    walk.press("[data-opens=chat]", walk.friend)
    walk.friend.page.fill("#chat-text", text)
    walk.submit("#chat-form", walk.friend)
    walk.friend.page.keyboard.press("Escape")


def hint(walk, name):
    walk.press(".action[data-key=h]")
    yield walk.screen(name, "#hint")
    walk.page.keyboard.press("Escape")


def lobby(walk):
    page, friend = walk.viewer.visit("/new?company=friends"), walk.friend
    walk.press(f"[name=players][value='{walk.players}']")
    walk.submit("form:has([name=players])", name=walk.names[0])
    yield walk.screen("new lobby", "#lobby-seats li")
    friend.page.goto(page.url)
    friend.wait_for("connection", "online")
    yield walk.screen("invited", "#sit", friend)
    walk.submit("#sit", friend, name=walk.names[1])
    yield walk.screen("waiting for the host", "#lobby-next p", friend)
    if page.locator("#invitation-closed").is_visible():
        walk.submit("#invitation form")
    yield walk.screen("shared lobby", "#invitation-qr")
    say(walk)
    yield walk.screen("a line in the lobby", ".toast")


def auction(walk):
    hands = seeded(walk.players)
    walk.sit(dealt(hands, " ".join(str(bid + 1) for bid in range(walk.players))), with_friend=True)
    yield walk.screen("bidding", "#picker")
    say(walk)
    yield walk.screen("a line of chat while bidding", ".toast")
    walk.press(".action[data-key=u]", walk.friend)
    yield walk.screen("asked to undo while bidding", ".ask")
    walk.sit(dealt(hands))
    yield from hint(walk, "a hint for a bid")
    walk.viewer.move("1")
    yield walk.screen("the next bidder is away", ".ask")


def contract(walk):
    walk.sit(dealt(seeded(walk.players), "6" + " pass" * (walk.players - 1)))
    yield walk.screen("naming trumps", "#picker")
    walk.viewer.move("D")
    yield walk.screen("calling a card", "#picker")
    yield from hint(walk, "a hint for the call")
    walk.viewer.move()
    yield walk.screen("the call's banner", ".moment")
    yield from hint(walk, "a hint for a card")
    walk.page.locator("#hand .held").nth(-4).tap(position={"x": 10, "y": 16})
    yield walk.screen("a lifted card", ".lifted")


def play(walk):
    deal, called = friends_run(walk.players)
    walk.sit(deal, with_friend=True)
    walk.friend.move(called)
    yield walk.screen("the secret partner", ".moment")
    deal.play(called)
    late = len(deal.dealt[0]) - 5
    play_until(deal, lambda: len(deal.past_tricks) >= late and deal.turn == 0)
    table = walk.sit(deal, with_friend=True)
    say(walk)
    yield walk.screen("a line of chat in the play", ".toast")
    walk.press(".action[data-key=u]", walk.friend)
    yield walk.screen("asked to undo in the play", ".ask")
    walk.viewer.context.clear_cookies()
    walk.viewer.visit(table.path)
    yield walk.screen("watching", "#watching")
    yield from walk.dialog("players")

    deal = dealt(seeded(walk.players))
    walk.sit(play_until(deal, lambda: deal.turn == 0 and must_follow(deal)))
    walk.press("#hand .dimmed")
    yield walk.screen("a card refused", "#prompt[data-tone=objection]")

    deal, called = friends_run(walk.players)
    deal.play(called)
    deal.play("A" + called[1])
    walk.sit(play_until(deal, lambda: deal.turn == 0))
    walk.page.evaluate("window.heldAt = '#trick .winner'")
    walk.viewer.move(called)
    yield walk.screen("the partner unmasked", ".moment")


def dialogs(walk):
    deal = dealt(seeded(walk.players))
    play_until(deal, lambda: len(deal.past_tricks) > 0 and deal.turn == 0)
    walk.sit(deal, with_friend=True)
    for _ in range(3):
        say(walk)
    for name in ("menu", "players", "invite", "sheet", "chat", "keys"):
        yield from walk.dialog(name)
    yield from walk.dialog("past-tricks", ".action[data-key=l]")
    yield from walk.dialog("naming", "#players-list [data-seat='0'] button")
    walk.page.reload()
    walk.viewer.wait_to_act()
    walk.page.evaluate("window.isCutOff = true; socket.close()")
    yield walk.screen("offline", "#connection .ask")
    walk.sit(dealt(seeded(walk.players)), people=1)
    yield walk.screen("alone with bots", "#picker")


def results(walk):
    yield walk.visit("a deal's result", walk.finished(deals=3).path, "#result")
    yield from walk.dialog("sheet")
    yield from walk.dialog("past-tricks")
    yield walk.visit("a match's result", walk.finished(deals=9, target=5).path, "#result")


def guide(walk):
    page = walk.page
    yield walk.visit("before the guided deal", "/learn")
    walk.submit("#first-deal")
    yield walk.screen("the first lesson", "#lesson")
    yield from walk.dialog("leave-guide")
    phases = set()
    while True:
        phase = walk.viewer.wait_to_act()
        while page.locator("#lesson").is_visible():
            topic = page.locator("#lesson [data-topic]:visible").get_attribute("data-topic")
            yield walk.screen(f"the lesson on {topic}", "#lesson")
            walk.press("#lesson-next")
        if phase not in phases:
            phases.add(phase)
            yield walk.screen(f"the guide's advice: {phase}", "#guide")
        if phase == "over":
            return
        walk.viewer.move(page.locator(".hinted").first.get_attribute("data-key"))
