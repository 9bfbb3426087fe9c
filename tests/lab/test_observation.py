import numpy as np
import pytest

import lead
from lead.bots.sampling import sample_deals
from lead.lab.observation import LAYOUT, SIZE, bounds, fields, observe, observe_seat
from tests.lab.tables import EVERY_TABLE, positions


def expected_of(view):
    """The documented layout, written out from a view's public facts."""
    players = view.rules.players
    seen = np.zeros((), LAYOUT)

    def place(seat):
        return (seat - view.seat) % players

    def mark(name, *indexes):
        seen[name][[int(index) for index in indexes if index is not None]] = 1

    def mark_seats(name, *seats):
        mark(name, *(place(seat) for seat in seats if seat is not None))

    plays = [play for trick in (*view.past_tricks, view.trick) for play in trick.plays]
    mark("hand", *view.hand)
    mark("unseen", *set(range(52)) - set(view.hand) - {card for _, card in plays})
    mark("trick", *view.trick)
    mark("called", view.called)
    mark("trumps", view.trumps and view.trumps.suit)
    mark("suit_led", *(card.suit for card in view.trick[:1]))
    mark("phase", list(lead.Phase).index(view.phase))
    mark("variant", list(lead.Variant).index(view.rules.variant))
    mark_seats("seated", *range(players))
    mark_seats("passed", *(seat for seat, move in view.auction if move.is_pass))
    for name in ("dealer", "turn", "bidder", "partner"):
        mark_seats(name, getattr(view, name))
    mark_seats("leader", view.trick.leader)
    mark_seats("winning", view.trick.winner)
    for seat, card in plays:
        seen["played"][place(seat), card] = 1
    for seat, move in view.auction:
        if move.is_bid:
            seen["bids"][place(seat)] = move.tricks
    for seat in range(players):
        seen["voids"][place(seat), [int(suit) for suit in view.voids[seat]]] = 1
        seen["tricks"][place(seat)] = view.tricks[seat]
    return seen


@EVERY_TABLE
def test_an_observation_is_the_seat_s_view_and_nothing_more(rules):
    low, high = bounds()
    for deal in positions(rules, seed=rules.players):
        for seat in range(rules.players):
            view = deal.view(seat)
            seen, mask = observe_seat(deal, seat)
            assert seen.tobytes() == observe(view).tobytes() == expected_of(view).tobytes()
            assert tuple(mask.nonzero()[0]) == view.legal_moves
            assert ((low <= seen) & (seen <= high)).all()


@EVERY_TABLE
def test_changing_the_hidden_cards_changes_no_observation(rules):
    for index, deal in enumerate(positions(rules, seed=1)):
        seat = index % rules.players
        real = observe_seat(deal, seat)
        for other in sample_deals(deal.view(seat), 3, seed=index):
            imagined = observe_seat(other, seat)
            assert all(map(np.array_equal, real, imagined))


def test_a_match_shows_the_points_that_each_place_still_needs():
    deal = lead.Deal(lead.Rules(target=30), seed=1)
    deal.scores = (10, -500, 29, 31)
    assert fields(observe(deal.view(2)))["needed"].tolist() == [1, -1, 20, 127, 0, 0]


def test_fields_names_the_parts_of_many_observations_at_once():
    assert fields(np.zeros((5, 2, SIZE), np.int8))["played"].shape == (5, 2, 6, 52)
    with pytest.raises(ValueError, match="int8"):
        fields(np.zeros(SIZE))


def test_a_whole_deal_is_not_a_view():
    with pytest.raises(TypeError, match="Expected a view"):
        observe(lead.Deal())
