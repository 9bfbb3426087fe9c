"""Nothing that is hidden from a seat reaches it."""

import itertools
import random

import pytest

import lead
from lead.coach.claims import winning_order
from tests.games import BEFORE_A_CLAIM, SURE_HANDS, example_deal
from tests.tables.offline import CONTRACT, moves_until


def twin_deals(rules, seat, seed):
    """Two deals, stopped in the play, that differ only in cards hidden from `seat`."""
    chance = random.Random(seed)
    while True:
        deal = lead.Deal(rules, dealer=rules.players - 1, seed=chance.getrandbits(32))
        while sum(deal.tricks) < 2 or deal.turn != 0:
            deal.play(chance.choice(deal.legal_moves))
            if deal.is_over:
                break
        for _ in range(0 if deal.is_over else 20):
            unplayed = [*deal.hands, deal.leftovers]
            hidden = [card for n, pile in enumerate(unplayed) if n != seat for card in pile]
            swap = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
            hands = [[swap.get(card, card) for card in hand] for hand in deal.dealt]
            try:
                twin = lead.Deal(rules, dealer=deal.dealer, hands=hands)
                for move in deal.history:
                    twin.play(move)
            except lead.IllegalMove:
                continue
            # Under `original` the partner has been known since the first trick.
            if twin.partner != deal.partner or rules.variant == "original":
                return deal, twin


def everything_sent(offline, deal, seat, *, hint=False):
    """Plays a deal at a table while one person pokes at it. Returns every byte that they got."""
    rules = deal.rules
    people = offline.table(rules.players, deal.dealt, players=rules.players, variant=rules.variant)
    observer = offline.guest("visitor") if seat is None else people[seat]
    ids = map(str, itertools.count())
    for mover, move in zip(deal.movers, deal.history, strict=True):
        people[mover].do("play", move=str(move), id=f"move {next(ids)}")
    legal = observer.deal["legal"]
    for probe in map(str, map(lead.Move, range(74))):
        if probe not in legal:
            observer.send(observer.command("play", move=probe, id=probe))
    observer.send(observer.command("claim", seat=1, name="Zed", id="claim"))
    if hint:
        people[0].do("allow_hints", allowed=True, id="allow")
        observer.do("hint", id="hint")
    # The notices, the requests and the reasons that come with them.
    people[2].do("hand_to_bot", seat=2, id="away")
    people[2].do("take_back", id="back")
    for kind in ("claim_tricks", "undo", "play_out", "ready", "rematch"):
        observer.send(observer.command(kind, id=kind))
    return [*observer.received, offline.stored.record()]


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize("variant", list(lead.Variant))
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_swapping_unseen_cards_changes_no_byte(offline, players, variant, seat):
    deal, twin = twin_deals(lead.Rules(players, variant), seat, seed=players)
    assert everything_sent(offline, deal, seat) == everything_sent(offline, twin, seat)


def test_swapping_unseen_cards_changes_no_hint(offline):
    deal, twin = twin_deals(lead.Rules(variant="team"), 0, seed=1)
    assert everything_sent(offline, deal, 0, hint=True) == everything_sent(
        offline, twin, 0, hint=True
    )


@pytest.mark.parametrize("seat", [0, 1, None])
def test_the_offer_of_a_claim_depends_on_no_unseen_card(offline, seat):
    """Ann would take every trick in the first deal, but in the second Cy has six trumps."""
    ann, bo = "AKQ.AKQJT.AKQ.AK", "JT9.98.JT98.QJT9"
    lucky = [ann, bo, "8765.765.765.876", "432.432.432.5432"]
    unlucky = [ann, bo, "8.765432.765.876", "765432..432.5432"]
    twins = [example_deal("8 pass pass pass H QC", hands=hands) for hands in (lucky, unlucky)]
    assert everything_sent(offline, twins[0], seat) == everything_sent(offline, twins[1], seat)


def test_the_comparison_does_notice_a_seats_own_cards(offline):
    deal, twin = twin_deals(lead.Rules(), None, seed=1)
    assert everything_sent(offline, deal, 0) != everything_sent(offline, twin, 0)


def test_nobody_else_learns_that_a_seat_could_claim(offline):
    sure = example_deal(BEFORE_A_CLAIM, hands=SURE_HANDS)
    hands = ["KQJT985.AKQ.AK.2", SURE_HANDS[1], "A4.876.8765.T987", SURE_HANDS[3]]
    unsure = example_deal(BEFORE_A_CLAIM, hands=hands)
    assert winning_order(sure.view(0))
    assert not winning_order(unsure.view(0))
    for seat in (1, None):
        assert everything_sent(offline, sure, seat) == everything_sent(offline, unsure, seat)


def test_a_crowd_of_watchers_shares_no_state_with_a_seat(offline):
    people = offline.table(moves=CONTRACT, variant="team")
    watchers = [offline.guest(f"visitor {number}") for number in range(3)]
    people[0].do("play", move="AS")
    assert {(len(each.hand), each.deal["partner"]) for each in watchers} == {(0, None)}


def test_the_sheet_says_nothing_of_a_live_deal(offline):
    ann, _ = offline.table(people=2, moves=["6"])
    ann.do("hand_to_bot", seat=0)
    assert [each["rows"] for each in ann.messages if each["type"] == "sheet"] == [[]]


def test_only_the_holder_knows_the_partner_until_the_called_card_falls(offline):
    people = offline.table(moves=[*CONTRACT, "AS", "3S", "5S", "6S", "8D", "7D"], variant="team")
    everyone = [*people, offline.guest("visitor")]

    def known():
        keys = ("called", "partner", "partner_public", "counted")
        return [tuple(each.deal[key] for key in keys) for each in everyone]

    secret = ("AD", None, False, None)
    assert known() == [secret, secret, ("AD", 2, False, None), secret, secret]
    people[2].do("play", move="AD")
    assert known() == [("AD", 2, True, 1)] * 5


def test_the_download_has_the_finished_deals_and_not_the_live_one(offline, tmp_path):
    (ann,) = offline.table(people=1, moves=moves_until("over"))
    ann.do("ready")
    (tmp_path / "match.toml").write_text(offline.stored.record(), encoding="utf-8")
    match = lead.load(tmp_path / "match.toml")
    assert [deal.history for deal in match.deals] == [moves_until("over")]
    assert (match.names[0], match.bots) == ("Ann", (None, "plain", "plain", "plain"))
