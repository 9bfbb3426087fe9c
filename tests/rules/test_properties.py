import copy
import pickle

import pytest
from hypothesis import given

import lead
from lead.rules import records
from lead.rules.moves import MOVES
from tests.games import (
    ALL_RULES,
    lengths,
    play_randomly,
    random_deal,
    rules_id,
    seeds,
    with_hidden_cards_swapped,
)

pytestmark = pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)


def everything_in(view):
    names = [name for name in dir(view) if not name.startswith("_")]
    facts = {name: getattr(view, name) for name in names if not callable(getattr(view, name))}
    refusals = [view.refusal(move) for move in MOVES]
    return facts, refusals, bytes(view.state()), pickle.dumps(view), repr(view), hash(view)


@given(seed=seeds, length=lengths)
def test_cards_are_conserved(rules, seed, length):
    deal = random_deal(rules, seed, length)
    piles = (*deal.hands, *deal.past_tricks, deal.trick, deal.leftovers)
    assert sorted(card for pile in piles for card in pile) == list(range(52))
    assert len(deal.leftovers) == rules.leftover_count
    winners = [trick.winner for trick in deal.past_tricks]
    assert deal.tricks == tuple(winners.count(seat) for seat in range(rules.players))
    for trick in (*deal.past_tricks, deal.trick):
        assert all(card in deal.dealt[seat] for seat, card in trick.plays)


@given(seed=seeds, length=lengths)
def test_records_round_trip(rules, seed, length):
    match = lead.Match(lead.Rules(rules.players, rules.variant, 1000), seed=seed)
    play_randomly(match.next_deal(), seed)
    play_randomly(match.next_deal(), seed, length)
    again = records.loads(records.dumps(match))
    assert (again.rules, again.names, again.scores) == (match.rules, match.names, match.scores)
    for ours, theirs in zip(match.deals, again.deals, strict=True):
        assert (ours.dealer, ours.dealt, ours.history) == (
            theirs.dealer,
            theirs.dealt,
            theirs.history,
        )


@given(seed=seeds, length=lengths)
def test_a_view_does_not_depend_on_hidden_cards(rules, seed, length):
    deal = random_deal(rules, seed, length)
    for seat in (seed % rules.players, None):
        twin = with_hidden_cards_swapped(deal, seat, seed)
        assert twin.view(seat) == deal.view(seat)
        assert everything_in(twin.view(seat)) == everything_in(deal.view(seat))


def test_swapping_hidden_cards_does_change_the_deal(rules):
    deal = random_deal(rules, 1, 20)
    assert with_hidden_cards_swapped(deal, 0, 1).dealt != deal.dealt


@given(seed=seeds, length=lengths)
def test_a_refused_move_changes_nothing(rules, seed, length):
    deal = random_deal(rules, seed, length)
    before = bytes(deal.state()), deal.legal_moves, deal.is_over
    for move in set(MOVES) - set(deal.legal_moves):
        with pytest.raises(lead.IllegalMove) as refusal:
            deal.play(move)
        assert str(refusal.value) == deal.view(deal.turn).refusal(move)
    assert (bytes(deal.state()), deal.legal_moves, deal.is_over) == before


@given(seed=seeds, length=lengths)
def test_undo_restores_the_deal(rules, seed, length):
    deal = random_deal(rules, seed, min(length, 50))
    before = bytes(deal.state()), deal.legal_moves
    move = deal.legal_moves[-1]
    deal.play(move)
    assert deal.undo() is move
    assert (bytes(deal.state()), deal.legal_moves) == before


@given(seed=seeds, length=lengths)
def test_only_the_holder_knows_the_partner_before_the_called_card_falls(rules, seed, length):
    deal = random_deal(rules, seed, length)
    fallen = any(deal.called in trick for trick in (*deal.past_tricks, deal.trick))
    for seat in (*range(rules.players), None):
        view = deal.view(seat)
        knows = fallen or deal.is_over or (seat is not None and seat == deal.partner)
        assert (view.partner_known, view.partner) == (knows, deal.partner if knows else None)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copied_match_goes_on_identically_and_apart(rules, clone):
    match = lead.Match(lead.Rules(rules.players, rules.variant, 1000))
    play_randomly(match.next_deal(), 1, 20)
    twin = clone(match)
    play_randomly(twin.deal, 2)
    assert len(match.deal.history) == 20
    assert play_randomly(match.deal, 2).points == twin.deal.points
    assert match.next_deal().dealt == twin.next_deal().dealt
