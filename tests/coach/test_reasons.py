"""Each reason is checked against the deal itself, with every hand face up."""

import random
from collections import Counter
from itertools import permutations

import pytest

from lead import Move, Rules, Variant
from lead.bots.analysis import analyse
from lead.coach.reason_words import reason_words
from lead.coach.reasons import ReasonKind as Kind
from lead.coach.reasons import position_reasons, reason_for
from lead.coach.review import review_deal
from tests.coach.positions import NAMES, played, view_after, views
from tests.games import ALL_RULES

PLAYED_OUT = {Kind.OWN_TRICKS, Kind.SHARED_TRICKS, Kind.BID_MADE, Kind.MORE_TRICKS}


class OpenDeal:
    def __init__(self, deal):
        self.deal, self.me, self.hands = deal, deal.turn, deal.hands
        self.hand, self.trumps = self.hands[self.me], deal.trumps and deal.trumps.suit
        hidden = (hand for seat, hand in enumerate(self.hands) if seat != self.me)
        self.hidden = [card for pile in (*hidden, deal.leftovers) for card in pile]
        is_shared = deal.rules.variant != "separate"
        self.side = {deal.bidder, deal.partner if is_shared else None} - {None}
        self.needed = deal.bid - sum(deal.tricks[seat] for seat in self.side)

    def out(self, suit):
        return [card for card in self.hidden if card.suit == suit]

    def held(self, suit, seat=None):
        return [card for card in self.hands[self.me if seat is None else seat] if card.suit == suit]

    def is_ally(self, seat):
        return {seat, self.me} == self.side and self.deal.view(self.me).partner_known

    def is_master(self, card):
        return all(other < card for other in self.out(card.suit))

    def is_best(self, card):
        return card == dict(self.deal.trick.plays)[self.deal.trick.winner]

    def leads(self, card):
        after = self.deal.copy()
        after.play(card)
        return (after.trick or after.past_tricks[-1]).winner == self.me

    def is_sure(self, card):
        after = self.deal.copy()
        after.play(card)
        while after.trick:
            after.play(max(after.legal_moves, key=lambda c: (c.suit == self.trumps, c.rank)))
        return after.past_tricks[-1].winner == self.me

    def is_true(self, reason, better, worse):
        move, rival, seat, deal = reason.move, reason.rival, reason.seat, self.deal
        match reason.kind:
            case Kind.LONGER_SUIT:
                lengths = len(self.held(better.suit)), len(self.held(worse.suit))
                return reason.figures == lengths and lengths[0] > lengths[1]
            case Kind.STRONGER_SUIT:
                tops = [sum(str(c)[0] in "JQKA" for c in self.held(m.suit)) for m in (move, rival)]
                return move == better and tops[0] > tops[1]
            case Kind.BEST_MISSING_TRUMP:
                return move == better == max(self.out(self.trumps))
            case Kind.MISSING_ACE:
                return str(better)[0] == "A"
            case Kind.SPARE_PARTNERS_TRUMPS:
                holders = {each for each in range(len(self.hands)) if self.held(self.trumps, each)}
                return self.is_ally(seat) and holders <= {seat, self.me}
            case Kind.DRAW_TRUMPS | Kind.DRIVE_OUT_TRUMPS:
                is_top = reason.kind is Kind.DRIVE_OUT_TRUMPS or self.is_master(move)
                is_counted = reason.count == len(self.out(self.trumps)) > 0
                return better.suit == self.trumps and is_counted and is_top
            case Kind.NO_TRUMPS_OUT:
                return worse.suit == self.trumps != better.suit and not self.out(self.trumps)
            case Kind.PARTNER_MAY_TRUMP | Kind.OPPONENT_MAY_TRUMP:
                is_partner = reason.kind is Kind.PARTNER_MAY_TRUMP
                return (
                    reason.suit == (better if is_partner else worse).suit != self.trumps
                    and self.is_ally(seat) == is_partner
                    and self.out(self.trumps)
                    and not self.held(reason.suit, seat)
                )
            case Kind.FIND_CALLED_CARD:
                return self.me == deal.bidder and move == deal.called == max(self.out(better.suit))
            case Kind.MASTER:
                return move == better and self.is_master(move)
            case Kind.SURE_TRICK:
                return move == better and self.is_sure(move)
            case Kind.MAKES_THE_BID:
                return self.me in self.side and self.needed == 1 and self.is_sure(move)
            case Kind.DEFEATS_THE_BID:
                needs_all = self.needed == len(self.hand)
                return self.me not in self.side and needs_all and self.is_sure(move)
            case Kind.BID_NEEDS_ALL:
                return self.needed == len(self.hand) and self.leads(better)
            case Kind.TRUMP_IT:
                is_ruff = move.suit == self.trumps and not self.held(deal.trick[0].suit)
                return is_ruff and self.is_best(rival) and self.leads(move)
            case Kind.BEATS_BEST:
                return move == better and self.is_best(rival) and self.leads(move)
            case Kind.PARTNER_IS_WINNING:
                return move == worse and seat == deal.trick.winner and self.is_ally(seat)
            case Kind.LIKELY_PARTNER_IS_WINNING:
                return move == worse and seat == deal.trick.winner and self.me == deal.bidder
            case Kind.HIGH_ENOUGH:
                return better < move == worse and self.is_best(rival) and self.leads(better)
            case Kind.CANNOT_WIN:
                return better < move == worse and self.is_best(rival) and not self.leads(move)
            case Kind.EMPTIES_SUIT:
                return self.held(move.suit) == [better] and self.held(self.trumps)
            case Kind.KEEP_MASTER:
                return move == worse and self.is_master(move)
            case Kind.KEEP_TRUMP:
                return move == worse and move.suit == self.trumps != better.suit
            case Kind.HIGHER_IS_OUT:
                return move == worse < rival and rival in self.out(move.suit)
        raise AssertionError(f"{reason.kind} has no check")


def test_every_reason_is_true_of_its_position():
    chance, kinds, positions = random.Random(0), Counter(), 0
    for seed, rules in enumerate(8 * ALL_RULES):
        deal = played(rules, "medium", seed)
        for index in range(len(deal.auction), len(deal.history)):
            now = deal.before(index)
            facts, view = OpenDeal(now), now.view(now.turn)
            pairs = list(permutations(view.legal_moves[-13:], 2))
            positions += bool(pairs)
            for better, worse in chance.sample(pairs, min(4, len(pairs))):
                for reason in position_reasons(view, better, worse, view.trick.winner):
                    assert facts.is_true(reason, better, worse), (view, better, worse, reason)
                    assert "None" not in reason_words(reason, NAMES)
                    kinds[reason.kind] += 1
    assert positions > 3000
    assert set(kinds) == set(Kind) - PLAYED_OUT - {Kind.NEVER_WORSE, Kind.SELDOM_STANDS}


def test_a_reason_from_the_play_outs_quotes_them_and_favours_the_better_move():
    kinds = set()
    for seed, rules in enumerate(ALL_RULES):
        for view in views(played(rules, "easy", seed)):
            choices = analyse(view, 0, 200, include=view.legal_moves[:2]).choices
            better, *rivals = sorted(choices, key=lambda each: -each.mean("worth"))
            reason = reason_for(view, better, rivals, None)
            if reason is None or reason.kind not in PLAYED_OUT:
                continue
            kinds.add(reason.kind)
            assert "None" not in reason_words(reason, NAMES)
            one, other = reason.figures
            if view.phase == "auction":
                [bid] = (each for each in choices if each.move == Move.bid(reason.count))
                stands = bid.shares * (bid.endings["bid"] == reason.count)
                assert one == pytest.approx(stands @ bid.endings["tricks"] / stands.sum())
                assert 0 <= other <= (rules.variant != "separate") * (rules.hand_size - one) + 1e-6
                continue
            measure = "made" if reason.kind is Kind.BID_MADE else "tricks"
            [rival] = (each for each in rivals if each.move == reason.rival)
            assert (one, other) == (better.mean(measure), rival.mean(measure))
            sharers = [view.bidder] if rules.variant == "separate" else [view.bidder, view.partner]
            assert (one > other) == (measure == "tricks" or view.seat in sharers)
    assert kinds == PLAYED_OUT


def test_a_bid_is_said_to_be_almost_always_outbid_only_on_enough_deals():
    view = view_after("")
    for rollouts, is_said in [(40, False), (1000, True)]:
        one, eight = analyse(view, 0, rollouts, only=[Move.bid(1), Move.bid(8)]).choices
        assert one.wins_auction < 0.02
        assert (reason_for(view, one, [eight], None).kind is Kind.SELDOM_STANDS) == is_said


def test_four_in_five_marks_have_a_reason():
    marks = [
        verdict
        for seed, variant in enumerate(2 * list(Variant))
        for verdict in review_deal(played(Rules(4, variant), "timid", seed), rollouts=200)
        if verdict.is_mistake
    ]
    assert len(marks) > 30
    assert sum(mark.reason is not None for mark in marks) >= 0.8 * len(marks)
