from harness.pads import WORKED
from harness.serving import wait_for
from lead.web.visit import CREDENTIAL_COOKIE
from tests.web.finished import Played

LEGAL_CARD = "#hand [data-legal]"


def win_the_auction(ann):
    """At a table of four, where nobody can bid more than her 13."""
    ann.visit("/new?company=bots")
    ann.click("[name=level][value=easy]")
    ann.click("form .primary")
    assert ann.wait_to_act() == "auction"
    ann.click("#picker [data-key='13']")
    assert ann.layout_faults() == []
    ann.move("#picker .primary")
    for phase in ("trumps", "call"):
        assert ann.wait_to_act() == phase
        ann.move("#picker [data-first]")
    assert ann.wait_to_act() == "play"


def test_a_deal_is_played_to_its_result(ann):
    win_the_auction(ann)
    assert ann.layout_faults() == []
    for cards_left in range(13, 1, -1):
        assert (ann.wait_to_act(), len(ann.hand)) == ("play", cards_left)
        ann.move(LEGAL_CARD)
    assert ann.wait_to_act() == "over"
    ann.reads("#result-title", "the bid of 13")
    assert len(ann.shown("#result-scores li")) == 4
    assert ann.layout_faults() == []


def test_a_table_reconnects_after_a_restart_and_play_goes_on(ann, server):
    win_the_auction(ann)
    hand = ann.hand
    server.kill()
    ann.reads("#connection", "Offline")
    server.start()
    ann.find("#table[data-connection=online]")
    assert ann.hand == hand
    ann.move(LEGAL_CARD)
    assert (ann.wait_to_act(), len(ann.hand)) == ("play", 12)


def test_a_deal_is_reviewed_and_its_blunder_marked(ann, server):
    match = Played(server.data, deals=1, people=1)
    ann.driver.add_cookie({"name": CREDENTIAL_COOKIE, "value": match.credentials[0]})
    ann.visit(match.path)
    ann.click("#result-review")
    ann.find("#marks button")
    wait_for(lambda: not ann.shown("#progress"))
    ann.click("#marks button")
    ann.reads("#caption", "bid 13")
    assert len(ann.shown("#felt .card")) == 52
    for _ in range(6):
        ann.click("#next")
    assert len(ann.shown(".offered")) == 4
    assert ann.layout_faults() == []
    ann.visit(f"{match.path}/review")
    assert len(ann.shown(".chart polyline")) == 4


def test_a_pad_is_kept(ann):
    ann.visit("/pad")
    for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"]):
        ann.type(f"[name=name{seat}]", name)
    ann.click("[name=variant][value=separate]")
    ann.click("#terms .primary")
    bidder, bid, partner, tricks = WORKED
    for field, value in {"bidder": bidder, "bid": bid, "partner": partner}.items():
        ann.click(f"[name={field}][value='{value}']")
    for taken in tricks:
        ann.click(f"#trick-keys [value='{taken}']")
    ann.click("#deal .primary")
    ann.find(".ledger tbody tr")
    ann.driver.refresh()
    assert ann.texts(".standings b") == ["−8", "3", "4", "1"]
    assert ann.layout_faults() == []
