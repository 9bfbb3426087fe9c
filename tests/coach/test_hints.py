import pytest

from lead import Deal, Move, Rules
from lead.bots.analysis import analyse
from lead.coach.hints import DIGITS, hint
from lead.coach.words import hint_figures, hint_lines
from tests.coach.positions import NAMES, moves, played, view_after, views
from tests.games import ALL_RULES, HANDS, rules_id

CONTRACT = "6 pass pass pass S AD"
ROLLOUTS = 400


def advice(view):
    return hint(view, rollouts=ROLLOUTS)


def text_of(given, players=4):
    names = NAMES[:players]
    return " ".join([*hint_lines(given, names), *hint_figures(given, names)])


@pytest.mark.parametrize("rules", ALL_RULES, ids=rules_id)
@pytest.mark.parametrize("leader", [0, 27], ids=["far", "near"])
def test_the_advice_is_the_best_of_the_numbers_shown_and_they_are_the_experts(rules, leader):
    scores = (leader, *[leader - 2] * (rules.players - 1))
    for view in views(played(rules, "easy", leader, scores)):
        given = hint(view, seed=5, rollouts=100)
        assert text_of(given, rules.players)
        if not given.choices:
            continue
        ratings = [choice.rating for choice in given.choices]
        assert given.move == given.choices[0].move
        assert ratings == sorted(ratings, reverse=True)
        assert leader or given.measure == "worth"
        shown = [move for choice in given.choices for move in (choice.move, *choice.equals)]
        assert len(shown) == len(set(shown))
        assert view.phase != "play" or sorted(shown) == list(view.legal_moves)
        weighed = analyse(view, 5, 100, only=[choice.move for choice in given.choices]).choices
        means = [each.mean(given.measure) for each in weighed]
        step = 10 ** -DIGITS[given.measure]
        assert ratings == pytest.approx(means, abs=1.001 * step)
        assert max(means) - means[0] <= 0.501 * step


def test_equal_cards_are_one_choice_and_no_close_one():
    given = advice(view_after(CONTRACT))
    groups = [sorted([choice.move, *choice.equals]) for choice in given.choices]
    assert moves("QS KS AS") in groups
    assert moves("8D 9D TD") in groups
    assert len(groups) == 7

    only_equals = advice(view_after(f"{CONTRACT} 3H 2H QH 4H KD 2D"))
    assert text_of(only_equals).startswith("Your 9♦ and 10♦ do just the same. After")


def test_cards_become_equal_when_those_between_them_have_gone():
    given = advice(view_after(f"{CONTRACT} AS 4S 5S 6S KS 3S 9S 8S"))
    assert moves("2S 7S") in [sorted([each.move, *each.equals]) for each in given.choices]


@pytest.mark.parametrize(("variant", "equals"), [("separate", 1), ("team", 0)])
def test_the_called_card_is_like_its_neighbour_only_where_it_changes_no_score(variant, equals):
    given = advice(view_after("6 pass pass pass S AD 8D 7D", variant))
    king = next(each for each in given.choices if Move.parse("KD") in (each.move, *each.equals))
    assert len(king.equals) == equals


def test_a_bid_comes_with_its_chance_and_the_worth_of_passing():
    given = advice(view_after("9"))
    assert Move.parse("pass") in [choice.move for choice in given.choices]
    assert f"the chance of making it is {given.outlook.made:.0%}" in text_of(given)
    assert given.is_cautious
    assert not advice(view_after("9", "separate")).is_cautious


def test_the_partner_is_guessed_only_while_unknown():
    unknown = advice(view_after(CONTRACT))
    assert unknown.partner.chances[0] == 0
    assert sum(unknown.partner.chances) == pytest.approx(1)
    assert f"Cy {unknown.partner.chances[2]:.0%}" in text_of(unknown)
    assert advice(view_after(f"{CONTRACT} AS 3S")).partner is None


def test_probably_is_said_only_of_a_partner_who_mostly_is():
    guesses = []
    for seed in range(24):
        deal = played(Rules(3 + seed % 4, "team"), "medium", seed)
        holder = deal.rules.players if deal.partner is None else deal.partner
        for view in views(deal):
            if view.called and not view.partner_known:
                given = hint(view, rollouts=200)
                is_said = "probably" in " ".join(hint_figures(given, NAMES[: deal.rules.players]))
                assert is_said == (given.partner.probable is not None)
                if is_said:
                    assert max(given.partner.chances) >= 0.75
                    guesses.append(given.partner.probable == holder)
    assert len(guesses) > 20
    assert sum(guesses) > 0.75 * len(guesses)


def test_a_called_card_that_must_be_left_over_means_no_partner():
    hands = ["KQJT98765432.AKQ.AK.", ".JT98765432.QJT9876.", "..5432.AKQJT98765432"]
    given = advice(view_after("17 S AS KS 2H 2C", "original", hands))
    assert text_of(given, 3).endswith(
        "There is probably no partner. Who has the called card: the leftovers 100%."
    )


def test_under_separate_no_score_depends_on_the_call_and_the_partner_goes_unmentioned():
    call = view_after("6 pass pass pass S", "separate")
    given = advice(call)
    assert given.move in call.legal_moves
    assert text_of(given) == "In this variant no score depends on the call, so any card will do."
    for view in views(played(Rules(), "medium", 1)):
        assert "partner" not in text_of(hint(view, rollouts=40))


def test_hidden_cards_change_nothing():
    swapped = [HANDS[0], HANDS[2], HANDS[3], HANDS[1]]
    assert advice(view_after(CONTRACT)) == advice(view_after(CONTRACT, hands=swapped))


def test_a_forced_move_is_called_forced():
    given = advice(view_after("6 pass pass pass S JS AS", "original"))
    assert given.move == Move.parse("JS")
    assert text_of(given).startswith("It is your only legal move.")


def test_where_points_and_the_match_disagree_the_match_is_shown_and_decides():
    deal = Deal(dealer=3, hands=HANDS)
    deal.scores = (29, 29, 29, 29)
    given = hint(deal.view(0), rollouts=2000)
    assert given.measure == "match_chance"
    assert given.match_chance == given.choices[0].rating
    assert "plays for the match" in text_of(given)


def test_there_is_no_hint_off_turn():
    with pytest.raises(ValueError, match="not on turn"):
        hint(Deal(dealer=0, seed=1).view(0))
