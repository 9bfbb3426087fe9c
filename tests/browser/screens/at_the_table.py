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


def with_top_cards(players, bidder):
    """A deal up to the call, whose bidder has all the top cards; and the best card of the rest."""
    size = lead.Rules(players).hand_size
    pack = [rank + suit for rank in "AKQJT98765432" for suit in "SHDC"]
    best, rest = pack[:size], pack[size : size * players]
    hands = [rest[seat :: players - 1] for seat in range(players - 1)]
    hands.insert(bidder, best)
    deal = dealt(hands, "1 " * bidder + str(size // 2 + 2))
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


def hint(walk, name, with_numbers=False):
    walk.press(".action[data-key=h]")
    yield walk.screen(name, "#hint")
    if with_numbers:
        walk.press("#hint summary")
        yield walk.screen(f"{name}, with the numbers", ".weighed")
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
    walk.share("#invitation-qr")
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
    yield from hint(walk, "a hint for a bid", with_numbers=True)
    walk.press("#picker .primary")
    yield walk.screen("the next bidder is away", ".ask")


def contract(walk):
    walk.sit(dealt(seeded(walk.players), "6" + " pass" * (walk.players - 1)))
    yield walk.screen("naming trumps", "#picker")
    walk.viewer.move("D")
    yield walk.screen("calling a card", "#picker")
    yield from hint(walk, "a hint for the call")
    walk.viewer.move()
    yield walk.screen("the call's banner", ".moment")
    yield from hint(walk, "a hint for a card", with_numbers=True)
    walk.page.locator("#hand .held").nth(-4).tap(position={"x": 10, "y": 16})
    yield walk.screen("a lifted card", ".lifted")


def play(walk):
    deal, called = with_top_cards(walk.players, bidder=1)
    walk.sit(deal, with_friend=True)
    walk.friend.move(called)
    yield walk.screen("the secret partner", ".moment")
    deal.play(called)
    deal.play("A" + called[1])
    play_until(deal, lambda: deal.turn == 0)
    walk.sit(deal)
    walk.page.evaluate("window.heldAt = '#trick .winner'")
    walk.viewer.move(called)
    yield walk.screen("the partner unmasked", ".moment")
    deal.play(called)
    late = len(deal.dealt[0]) - 2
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
    yield from walk.dialog("chat")

    deal = dealt(seeded(walk.players))
    walk.sit(play_until(deal, lambda: deal.turn == 0 and must_follow(deal)))
    walk.press("#hand .dimmed")
    yield walk.screen("a card refused", "#prompt[data-tone=objection]")
    walk.page.evaluate("window.heldAt = 'body'")
    walk.press("#hand [data-legal]")
    yield walk.screen("a card on its way", ".played.unconfirmed")


def claim(walk):
    size = lead.Rules(walk.players).hand_size
    pack = [rank + suit for suit in "SHDC" for rank in "AKQJT98765432"]
    hands = [pack[seat * size :][:size] for seat in range(walk.players)]
    deal = dealt(hands, "6" + " pass" * (walk.players - 1) + f" S {hands[1][0]}")
    walk.sit(deal, with_friend=True)
    yield walk.screen("the offer of a claim", "#claim button")
    walk.page.evaluate("window.heldAt = '#trick .claimed'")
    walk.press("#claim button")
    yield walk.screen("a claimed hand", "#trick .claimed")
    yield walk.screen("the result of a claim", "#result-claim", walk.friend)


def dialogs(walk):
    deal = dealt(seeded(walk.players))
    play_until(deal, lambda: len(deal.past_tricks) > 0 and deal.turn == 0)
    walk.sit(deal, with_friend=True)
    for _ in range(3):
        say(walk)
    for name in ("menu", "players", "invite", "sheet", "chat", "keys"):
        yield from walk.dialog(name)
    yield from walk.dialog("past-tricks", ".action[data-key=l]")
    yield from walk.dialog("naming", "#players-list [data-order=rename]")


def interruptions(walk):
    deal = dealt(seeded(walk.players))
    play_until(deal, lambda: len(deal.past_tricks) > 0 and deal.turn == 1)
    table, page = walk.sit(deal), walk.page
    walk.friend.visit(table.path)
    walk.press("#players-list [data-seat='2'] [data-order=claim]", walk.friend)
    walk.submit("#naming form", walk.friend, name=walk.names[0])
    yield walk.screen("a name that is taken", "#naming .refusal", walk.friend)
    walk.submit("#naming form", walk.friend, name=walk.names[2])
    yield walk.screen("asked for a seat, with somebody away", "#asks .ask + .ask")
    yield walk.screen("waiting for a seat", ".ask", walk.friend)
    walk.press(".ask [data-order=answer]")
    yield walk.screen("a seat refused", ".toast", walk.friend)
    walk.sit(play_until(deal, lambda: deal.turn == 0))
    # It takes a restart to bring this one up, and the page has it ready.
    page.locator("#sharing-off").evaluate("notice => notice.hidden = false")
    yield walk.screen("sharing is off", "#sharing-off")
    page.evaluate("window.isCutOff = true; socket.close()")
    yield walk.screen("the socket is blocked", "[data-connection=blocked]")
    walk.viewer.context.set_offline(True)
    yield walk.screen("offline", "[data-connection=offline]")
    walk.viewer.context.set_offline(False)
    table = walk.sit(dealt(seeded(walk.players)), people=1)
    yield walk.screen("alone with bots", "#picker")
    page.request.post(f"{walk.server.url}{table.path}/remove")
    yield walk.screen("a table that was removed", "[data-connection=closed]")


def results(walk):
    yield walk.visit("a deal's result", walk.finished(deals=3).path, "#result")
    yield from walk.dialog("sheet")
    yield from walk.dialog("past-tricks")
    yield walk.visit("a match's result", walk.finished(deals=9, target=5).path, "#result")
    deal, called = with_top_cards(walk.players, bidder=0)
    deal.play(called)
    walk.sit(play_until(deal, lambda: deal.is_over), people=1, variant="separate", target=1)
    yield walk.screen("a win against the bots", "#result-harder")
    yield walk.visit("home after a win", "/", ".next-level")


def guide(walk):
    page = walk.page
    yield walk.visit("before the guided deal", "/learn")
    walk.submit("#first-deal")
    page.wait_for_selector("#lesson")
    yield from walk.dialog("leave-guide")
    page.wait_for_selector("#lesson")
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
        position = walk.viewer.facts["position"]
        walk.press(".hinted")
        walk.viewer.wait_to_move_on(position)
