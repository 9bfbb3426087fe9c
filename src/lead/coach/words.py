"""Hints and verdicts in words, for the terminal and the browser alike."""

from collections.abc import Iterator, Sequence

from lead.coach.hints import BidOutlook, Hint, PartnerGuess
from lead.coach.judge import Verdict
from lead.coach.reason_words import reason_words
from lead.phrases import Phrase, _, listed, ngettext, pgettext, sentences
from lead.rules.moves import Move
from lead.rules.options import Phase
from lead.text.moves import move_label
from lead.text.variants import IDLE_CALL

MOST_ALTERNATIVES = 3
_LEAST_CHANCE = 0.005


def hint_lines(hint: Hint, names: Sequence[str]) -> Iterator[Phrase]:
    """Why the advice is given, and what else would do."""
    if not hint.choices:
        yield IDLE_CALL
        return
    best, *others = hint.choices
    if hint.measure == "match_chance":
        yield _("The target is near, so this plays for the match rather than for points.")
    if hint.reason:
        yield reason_words(hint.reason, names)
    if best.equals:
        cards = listed(*map(move_label, best.equals))
        yield ngettext(
            "Your {cards} does just the same.",
            "Your {cards} do just the same.",
            len(best.equals),
            cards=cards,
        )
    if close := [move_label(each.move) for each in others if each.is_close]:
        yield _("Not clearly worse: {moves}.", moves=listed(*close[:MOST_ALTERNATIVES]))
    elif others:
        yield _("No other move that was tried comes close.")
    elif not best.equals:
        yield _("It is your only legal move.")


def hint_figures(hint: Hint, names: Sequence[str]) -> Iterator[Phrase]:
    """The numbers that go with the ratings."""
    if hint.outlook:
        yield _outlook(hint.outlook)
    if hint.made is not None:
        yield _("After this move, the bid is made {chance:.0%} of the time.", chance=hint.made)
    if hint.match_chance is not None:
        yield _("Your chance of winning the match is then {chance:.0%}.", chance=hint.match_chance)
    if hint.partner:
        yield from _partner(hint.partner, names)


def rating_key(hint: Hint) -> Phrase:
    """What the ratings measure."""
    if hint.measure == "match_chance":
        return _("Your chance of winning the match")
    if hint.is_cautious:
        return _(
            "Expected points, less the other players’ average. "
            "A failed bid counts extra, as it sinks a partner too"
        )
    return _("Expected points, less the other players’ average")


def _outlook(outlook: BidOutlook) -> Phrase:
    return _(
        "A bid of {bid} wins the auction {wins:.0%} of the time. "
        "If it does, the chance of making it is {made:.0%}.",
        bid=outlook.bid,
        wins=outlook.wins_auction,
        made=outlook.made,
    )


def _partner(guess: PartnerGuess, names: Sequence[str]) -> Iterator[Phrase]:
    if guess.probable is None:
        yield _("The partner is still unclear.")
    elif guess.probable < len(names):
        yield _("The partner is probably {name}.", name=names[guess.probable])
    else:
        yield _("There is probably no partner.")
    places = zip([*names, _("the leftovers")], guess.chances, strict=True)
    chances = (
        pgettext("who has the card", "{name} {chance:.0%}", name=name, chance=chance)
        for name, chance in sorted(places, key=lambda place: -place[1])
        if chance >= _LEAST_CHANCE
    )
    yield _("Who has the called card: {chances}.", chances=listed(*chances))


def mistake_words(verdict: Verdict, names: Sequence[str]) -> Phrase:
    """What was better, why, and what the mistake cost."""
    assert verdict.better is not None
    why = [reason_words(verdict.reason, names)] if verdict.reason else []
    return sentences(_remedy(verdict.better, verdict.move, verdict.phase), *why, _cost(verdict))


def cost_badge(verdict: Verdict) -> Phrase:
    """A mistake's greater cost, as short as can be."""
    if verdict.points_lost == verdict.gravity:
        return pgettext("points lost", "−{points:.1f}", points=verdict.points_lost)
    return pgettext("chance lost", "−{chance:.0%}", chance=verdict.match_chance_lost)


def _remedy(better: Move, move: Move, phase: Phase) -> Phrase:
    if better.is_pass:
        return _("It was better to pass than to bid {bid}.", bid=move.tricks)
    if move.is_pass:
        return _("It was better to bid {bid} than to pass.", bid=better.tricks)
    if move.is_bid:
        return _("It was better to bid {better} than {bid}.", better=better.tricks, bid=move.tricks)
    if move.is_trumps:
        suits = {"better": better.words, "suit": move.words}
        return _("It was better to name {better} as trumps than {suit}.", **suits)
    cards = {"better": better.as_object, "card": move.as_object}
    if phase is Phase.CALL:
        return _("It was better to call {better} than {card}.", **cards)
    return _("It was better to play {better} than {card}.", **cards)


def _cost(verdict: Verdict) -> Phrase:
    if verdict.match_chances is None:
        return _("The mistake cost about {points:.1f} points.", points=verdict.points_lost)
    before, after = verdict.match_chances
    if verdict.points_lost is None:
        return _(
            "The mistake cut the chance of the match from {before:.0%} to {after:.0%}.",
            before=before,
            after=after,
        )
    return _(
        "The mistake cost about {points:.1f} points, "
        "and cut the chance of the match from {before:.0%} to {after:.0%}.",
        points=verdict.points_lost,
        before=before,
        after=after,
    )
