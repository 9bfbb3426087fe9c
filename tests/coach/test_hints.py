import pytest

import lead
from lead import Deal, Match, Move, Rules
from lead.bots.analysis import analyse
from lead.coach.hints import hint

NAMES = ["Ann", "Bo", "Cy", "Di"]
HANDS = ["AKQ72.J3.T98.765", "J43.AK92.Q7.KJ98", "T95.Q876.AK3.A42", "86.T54.J6542.QT3"]
CONTRACT = "6 pass pass pass S AD"
ROLLOUTS = 400


def view_after(moves, hands=HANDS, variant="team"):
    deal = Deal(Rules(variant=variant), dealer=3, hands=hands)
    for move in moves.split():
        deal.play(move)
    return deal.view(deal.turn)


def advice(view):
    return hint(view, rollouts=ROLLOUTS, names=NAMES)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("variant", ["separate", "team", "original"])
def test_a_hint_is_the_experts_move_at_every_turn(players, variant):
    deal = Deal(Rules(players, variant), seed=players)
    expert = lead.bot("expert", seed=5, rollouts=40)
    while not deal.is_over:
        view = deal.view(deal.turn)
        given = hint(view, seed=5, rollouts=40)
        assert given.move == given.choices[0].move == expert.move(view)
        assert given.move.words in given.lines[0].lower()
        deal.play(given.move)


def test_a_bid_comes_with_its_chance_and_the_worth_of_passing():
    given = advice(view_after("9"))
    passing = next(choice for choice in given.choices if choice.move.is_pass)
    bid = next(choice for choice in given.choices if choice.move.is_bid)
    text = " ".join(given.lines)
    assert f"the chance of making it is {bid.made:.0%}" in text
    assert f"passing {passing.points:+z.1f}" in text


def test_the_opener_is_not_told_what_passing_is_worth():
    assert "you cannot pass" in " ".join(advice(view_after("")).lines)


def test_the_numbers_are_those_that_the_expert_computed():
    view = view_after(CONTRACT)
    given = advice(view)
    assert given.choices == analyse(view, 0, ROLLOUTS, include=view.legal_moves).choices
    assert {choice.move for choice in given.choices} == set(view.legal_moves)
    assert f"expect {given.choices[0].points:+z.1f} points" in given.lines[1]


def test_the_partner_is_guessed_only_while_unknown():
    unknown = advice(view_after(CONTRACT))
    assert unknown.partner_chances[0] == 0
    assert sum(unknown.partner_chances) == pytest.approx(1)
    assert f"Cy {unknown.partner_chances[2]:.0%}" in unknown.lines[-1]
    holder = advice(view_after(f"{CONTRACT} AS 3S"))
    assert holder.partner_chances is None
    assert "partner" not in " ".join(holder.lines)


def test_a_called_card_that_must_be_left_over_means_no_partner():
    hands = ["KQJT98765432.AKQ.AK.", ".JT98765432.QJT9876.", "..5432.AKQJT98765432"]
    deal = Deal(Rules(3, "original"), dealer=2, hands=hands)
    for move in ("17", "S", "AS", "KS", "2H", "2C"):
        deal.play(move)
    assert hint(deal.view(0), rollouts=ROLLOUTS).lines[-1] == (
        "There is probably no partner. Who has the called card: the leftovers 100%."
    )


def test_hidden_cards_change_nothing():
    swapped = [HANDS[0], HANDS[2], HANDS[3], HANDS[1]]
    assert advice(view_after(CONTRACT)) == advice(view_after(CONTRACT, swapped))


def test_a_forced_move_is_called_forced():
    given = advice(view_after("6 pass pass pass S JS AS", variant="original"))
    assert given.move == Move.parse("JS")
    assert "It is your only legal move." in given.lines


def test_near_the_target_the_hint_speaks_of_the_match():
    deal = Match(Rules(target=5), seed=1).next_deal()
    given = advice(deal.view(deal.turn))
    assert given.for_match
    assert f"your chance of it is {given.choices[0].match_chance:.0%}" in " ".join(given.lines)


def test_there_is_no_hint_off_turn():
    with pytest.raises(ValueError, match="not on turn"):
        hint(Deal(dealer=0, seed=1).view(0))
