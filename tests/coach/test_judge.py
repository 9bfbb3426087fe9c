from dataclasses import replace

import pytest

from benchmarks.coach import planted, played
from lead import IllegalMove, Match, Move, Rules, Variant
from lead.coach import judge as judging
from lead.coach.judge import judge
from lead.coach.review import review_deal


@pytest.mark.parametrize(
    ("kind", "least"), [("wild bid", 10), ("short trumps", 9), ("wasted king", 7)]
)
def test_planted_blunders_are_marked(kind, least):
    cases = list(planted(kind, 10))
    marked = [(view, verdict) for view, move in cases if (verdict := judge(view, move)).is_mistake]
    assert len(marked) >= least
    for view, verdict in marked:
        assert verdict.better in set(view.legal_moves) - {verdict.move}
        assert verdict.gravity > 3 * verdict.error
        assert f"cost about {verdict.loss:.1f} points" in verdict.sentence


def test_fewer_than_two_in_a_hundred_of_the_experts_moves_are_marked():
    verdicts = [
        verdict
        for seed, variant in enumerate(2 * list(Variant))
        for verdict in review_deal(played(Rules(variant=variant), "expert", seed))
    ]
    assert len(verdicts) > 200
    assert sum(verdict.is_mistake for verdict in verdicts) < 0.02 * len(verdicts)


def test_a_fluke_of_the_first_samples_convicts_nobody(monkeypatch):
    view, blunder = next(planted("short trumps", 1))
    sound = judge(view, blunder).better
    analyse, seeds = judging.analyse, []

    def flattering_the_blunder(view, seed, rollouts, include=(), only=()):
        seeds.append(seed)
        if only:
            return analyse(view, seed, rollouts, only=only)
        found = analyse(view, seed, rollouts, include=[*include, blunder])
        choices = [replace(c, value=c.value + 50 * (c.move == blunder)) for c in found.choices]
        return replace(found, choices=tuple(choices))

    monkeypatch.setattr(judging, "analyse", flattering_the_blunder)
    assert not judge(view, sound).is_mistake
    assert len(set(seeds)) == 2


def test_near_the_target_a_mistake_is_also_told_as_a_chance_of_the_match():
    deal = Match(Rules(target=5), seed=1).next_deal()
    verdict = judge(deal.view(deal.turn), Move.bid(13), rollouts=400)
    assert verdict.match_chance_lost > 0
    assert "cut the chance of the match" in verdict.sentence


def test_an_illegal_move_is_not_judged():
    deal = Match(seed=1).next_deal()
    with pytest.raises(IllegalMove, match="must bid"):
        judge(deal.view(deal.turn), Move.parse("pass"))
