"""Measures the figures of the page of advice: `python -m training.habits`, after each training."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean, median_low

import msgspec

import lead
from lead import Deal, Move, Phase, Rules, Variant, View
from lead.coach.counting import CardCount
from lead.coach.habits import MOST_HONOURS, PATH, Habits, table_key
from lead.rules.options import MAX_PLAYERS, MIN_PLAYERS

DEALS = 2000
# An opening bid costs one move, so many more hands are looked at than deals are played.
HANDS_FOR_EACH_DEAL = 10
LEAST_CASES = 50
KING, ACE = 11, 12

Chances = Iterator[tuple[str, bool]]
"""Each rule of thumb that the player could have followed or broken, and whether they followed."""


def in_the_contract(view: View, move: Move) -> Chances:
    lengths = Counter(card.suit for card in view.hand)
    if view.phase is Phase.TRUMPS:
        yield "longest_suit", lengths[move.suit] == max(lengths.values())
    elif view.rules.variant is not Variant.SEPARATE:
        best = max(card for card in view.legal_moves if card.suit == view.trumps.suit)
        if best.rank == ACE:
            yield "call_ace_of_trumps", move == best
        else:
            yield "call_next_trump", move == best
            yield "call_another_ace", move.rank == ACE


def on_lead(count: CardCount, card: Move) -> Chances:
    view = count.view
    has_choice = 0 < len(count.held(count.trumps)) < len(view.legal_moves)
    if has_choice and not view.past_tricks:
        yield "first_lead_trump", card.suit == count.trumps
    elif has_choice and view.seat not in count.side:
        yield "defenders_spare_trumps", card.suit != count.trumps
    elif has_choice and view.seat == view.bidder and not count.out(count.trumps):
        yield "stop_drawing", card.suit != count.trumps
    elif has_choice and view.seat == view.bidder and count.is_master(count.held(count.trumps)[-1]):
        yield "draw_trumps", card.suit == count.trumps


def in_a_trick(count: CardCount, card: Move) -> Chances:
    view, legal = count.view, count.view.legal_moves
    winners = [each for each in legal if count.is_winning(each)]
    can_follow = bool(count.held(count.trick[0].suit))
    if not winners and can_follow:
        yield "play_low", card == legal[0]
    if not 0 < len(winners) < len(legal):
        return
    if count.trick.winner == count.ally:
        if not count.still_to_play:
            yield "spare_partner", card not in winners
    elif view.called in winners and count.ally is not None:
        yield "show_called_card", card == view.called
    elif not can_follow:
        yield "trump_when_void", card in winners
    elif not count.still_to_play:
        yield "win_when_last", card in winners


def chances(view: View, move: Move) -> Chances:
    if view.phase is Phase.AUCTION or len(view.legal_moves) == 1:
        return iter(())
    if view.phase is not Phase.PLAY:
        return in_the_contract(view, move)
    return (in_a_trick if view.trick else on_lead)(CardCount(view), move)


def openings(rules: Rules, hands: int) -> dict[int, list[int | None]]:
    bot, bids = lead.bot("medium"), defaultdict(list)
    for seed in range(hands):
        deal = Deal(rules, seed=seed)
        view = deal.view(deal.turn)
        length = max(Counter(card.suit for card in view.hand).values())
        honours = min(sum(card.rank >= KING for card in view.hand), MOST_HONOURS)
        bids[length, honours].append(bot.move(view).tricks)
    usual = {kind: median_low(each) for kind, each in bids.items() if len(each) >= LEAST_CASES}
    return {
        length: [usual.get((length, honours)) for honours in range(MOST_HONOURS + 1)]
        for length in sorted({length for length, _ in usual})
    }


def measure(rules: Rules, deals: int = DEALS) -> Habits:
    bot, outcomes, followed = lead.bot("medium"), [], defaultdict(list)
    for seed in range(deals):
        deal = Deal(rules, seed=seed)
        while not deal.is_over:
            view = deal.view(deal.turn)
            move = bot.move(view)
            for rule, was_followed in chances(view, move):
                followed[rule].append(was_followed)
            deal.play(move)
        outcomes.append(deal.outcome)
    return Habits(
        deals=deals,
        usual_bid=median_low(each.bid for each in outcomes),
        made=round(fmean(each.made for each in outcomes), 2),
        own_tricks=round(fmean(each.tricks[each.bidder] for each in outcomes), 1),
        partners_tricks=round(fmean(e.counted - e.tricks[e.bidder] for e in outcomes), 1),
        openings=openings(rules, HANDS_FOR_EACH_DEAL * deals),
        shares={
            rule: round(fmean(cases), 2)
            for rule, cases in sorted(followed.items())
            if len(cases) >= LEAST_CASES
        },
    )


def main() -> None:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    tables = (Rules(players, variant) for variant in Variant for players in sizes)
    # A table to a line, so that a change shows which tables it touched.
    lines = (msgspec.json.encode({table_key(rules): measure(rules)})[1:-1] for rules in tables)
    PATH.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")


if __name__ == "__main__":
    main()
