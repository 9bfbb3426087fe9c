from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given

import lead
from lead.bots.sampling import sample_deals
from tests.games import ALL_RULES, example_deal, lengths, random_deal, replayed, rules_id, seeds


def splits(cards, sizes):
    if not sizes:
        yield []
        return
    for first in combinations(sorted(cards), sizes[0]):
        for rest in splits(cards - set(first), sizes[1:]):
            yield [first, *rest]


def all_that_fit(deal, seat):
    """Every way to share out the hidden cards under which the moves so far were legal."""
    others = [other for other in range(deal.rules.players) if other != seat]
    hidden = {*deal.leftovers, *(card for other in others for card in deal.hands[other])}
    for split in splits(hidden, [len(deal.hands[other]) for other in others]):
        hands = list(deal.dealt)
        for other, cards in zip(others, split, strict=True):
            hands[other] = [*(set(deal.dealt[other]) - set(deal.hands[other])), *cards]
        if twin := replayed(deal, hands):
            yield twin.dealt


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@given(seed=seeds, length=lengths)
def test_a_sampled_deal_fits_all_that_the_seat_knows(rules, seed, length):
    deal = random_deal(rules, seed, length)
    for seat in (seed % rules.players, None):
        for sampled in sample_deals(deal.view(seat), 4, seed):
            assert sampled.view(seat) == deal.view(seat)
            assert bytes(replayed(deal, sampled.dealt).state()) == bytes(sampled.state())


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@pytest.mark.parametrize("seed", range(3))
def test_samples_of_a_small_ending_match_a_full_enumeration(rules, seed):
    whole = random_deal(rules, seed)
    deal = whole.before(len(whole.history) - {3: 9, 4: 9, 5: 6, 6: 3}[rules.players])
    fitting = set(all_that_fit(deal, deal.turn))
    each = 30
    samples = sample_deals(deal.view(deal.turn), each * len(fitting), seed)
    seen = Counter(sampled.dealt for sampled in samples)
    assert set(seen) == fitting
    chi_squared = sum((times - each) ** 2 / each for times in seen.values())
    assert chi_squared < len(fitting) + 5 * (2 * len(fitting)) ** 0.5


def test_a_called_card_that_missed_the_first_trick_of_original_is_left_over():
    rules = lead.Rules(6, "original")
    deal = next(d for s in range(200) if (d := random_deal(rules, s, 30)).partner is None)
    assert all(deal.called in d.leftovers for d in sample_deals(deal.view(0), 200, 1))


def test_a_call_outside_trumps_in_original_shows_all_thirteen():
    suit = "AKQJT98765432"
    deal = example_deal(
        "13 S AH", "original", [f"{suit}...", f".{suit}..", f"..{suit}.", f"...{suit}"]
    )
    assert all(d.dealt[0] == deal.dealt[0] for d in sample_deals(deal.view(2), 50, 1))


def test_a_whole_deal_is_not_taken_for_a_view():
    with pytest.raises(TypeError, match="Expected a view"):
        sample_deals(example_deal(), 1)
