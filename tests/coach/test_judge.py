from dataclasses import replace

import pytest

import lead
from lead import Deal, IllegalMove, Match, Move, Rules, Variant
from lead.bots.analysis import analyse
from lead.coach import judge as judging
from lead.coach.endings import solved_ending
from lead.coach.hints import hint
from lead.coach.judge import LEAST_CHANCE_LOST, LEAST_HELP, LEAST_LOSS, judge
from lead.coach.review import review_deal
from lead.coach.words import cost_badge, mistake_words
from tests.coach.positions import CASES, NAMES, moves, played, view_after, views
from tests.games import ALL_RULES, HANDS, rules_id

WON = "6 pass pass pass"


@pytest.mark.parametrize("variant", Variant)
@pytest.mark.parametrize(("before", "blunder"), [("", "13"), (WON, "H")])
def test_plain_blunders_are_marked_with_their_cost(variant, before, blunder):
    view = view_after(before, variant)
    verdict = judge(view, Move.parse(blunder), rollouts=1000)
    assert verdict.better in set(view.legal_moves) - {verdict.move}
    assert f"cost about {verdict.points_lost:.1f} points" in mistake_words(verdict, NAMES)
    assert cost_badge(verdict) == f"−{verdict.points_lost:.1f}"


def test_a_trailing_players_blunder_is_marked_on_points():
    deal = lead.load(CASES / "blunder-while-trailing.toml").deals[5]
    six, *equals = moves("6C QC KC")
    verdict = judge(deal.before(deal.history.index(six)).view(0), six)
    assert verdict.better in equals
    assert verdict.points_lost == pytest.approx(1.6, abs=0.3)
    assert verdict.match_chances is None


@pytest.mark.parametrize("variant", Variant)
def test_a_player_without_hope_of_the_match_is_marked_as_if_the_target_were_far(variant):
    deal = played(Rules(variant=variant), "timid", 3)

    def marks(seat, scores):
        deal.scores = tuple(scores[each == seat] for each in range(4))
        return [each.index for each in review_deal(deal, [seat], rollouts=300) if each.is_mistake]

    far, hopeless = ([marks(seat, scores) for seat in range(4)] for scores in [(0, 0), (25, -200)])
    assert any(far)
    assert hopeless == far


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
def test_a_mark_shows_the_numbers_that_convicted_and_never_costs_the_match(rules):
    deal = played(rules, "timid", 1, (27, *[24] * (rules.players - 1)))
    marks = [verdict for verdict in review_deal(deal, rollouts=200) if verdict.is_mistake]
    assert marks
    for mark in marks:
        view = deal.before(mark.index).view(mark.seat)
        better, made = analyse(view, 2, 400, only=[mark.better, mark.move]).choices
        points, chance = (better.gain_over(made, by).mean for by in ("margin", "match_chance"))
        risk = (ending := solved_ending(view)) and ending.risk(mark.move)
        assert mark.gravity >= LEAST_LOSS
        assert mark.points_lost in (None, points, risk and risk.points_lost)
        assert mark.points_lost is None or mark.points_lost >= LEAST_LOSS
        assert not mark.match_chances or mark.match_chance_lost == pytest.approx(chance, abs=1e-6)
        assert not mark.match_chances or chance >= LEAST_CHANCE_LOST
        assert chance > -LEAST_HELP
        assert mistake_words(mark, NAMES).startswith("It was better to")


def test_points_given_up_for_the_match_are_no_mistake_and_keeping_them_is():
    deal = Deal(dealer=3, hands=HANDS)
    greedy = hint(deal.view(0)).move
    deal.scores = (29, 29, 29, 29)
    safe = hint(deal.view(0)).move
    assert not judge(deal.view(0), safe).is_mistake
    verdict = judge(deal.view(0), greedy)
    assert verdict.points_lost is None
    assert "cut the chance of the match" in mistake_words(verdict, NAMES)
    assert cost_badge(verdict).endswith("%")
    deal.scores = None
    assert judge(deal.view(0), safe).is_mistake


def test_fewer_than_one_in_a_hundred_of_the_experts_moves_are_marked():
    verdicts = [
        verdict
        for seed, variant in enumerate(Variant)
        for verdict in review_deal(played(Rules(variant=variant), "expert", seed), rollouts=2000)
    ]
    assert len(verdicts) > 100
    assert sum(verdict.is_mistake for verdict in verdicts) < 0.01 * len(verdicts)


@pytest.mark.parametrize("variant", Variant)
def test_following_a_hint_is_no_mistake(variant):
    for view in views(played(Rules(variant=variant), "easy", 7, (25, 20, 27, 3))):
        assert not judge(view, hint(view, rollouts=2000).move, rollouts=500).is_mistake


def test_no_call_is_a_mistake_where_no_score_depends_on_it():
    two = Move.parse("2C")
    assert not judge(view_after(f"{WON} S", "separate"), two).is_mistake
    assert judge(view_after("8 pass pass pass S", "team"), two).is_mistake


def test_a_fluke_of_the_first_samples_convicts_nobody(monkeypatch):
    sound, blunder = moves("S H")
    seeds = []

    def flattering_the_blunder(view, seed, rollouts, include=(), only=()):
        seeds.append(seed)
        found = analyse(view, seed, rollouts, [*include, blunder], only)
        if only:
            return found
        swapped = {sound: blunder, blunder: sound}
        choices = [replace(each, move=swapped.get(each.move, each.move)) for each in found.choices]
        return replace(found, choices=tuple(choices))

    monkeypatch.setattr(judging, "analyse", flattering_the_blunder)
    assert not judge(view_after(WON), sound).is_mistake
    assert len(set(seeds)) == 2


def test_an_illegal_move_is_not_judged():
    deal = Match(seed=1).next_deal()
    with pytest.raises(IllegalMove, match="must bid"):
        judge(deal.view(deal.turn), Move.parse("pass"))
