"""The sentence for each kind of reason. It speaks to the player whose move it is."""

from collections.abc import Sequence

from lead.coach.reasons import Reason
from lead.coach.reasons import ReasonKind as Kind
from lead.phrases import Phrase, _, ngettext
from lead.text.moves import move_label

# Translators: in these sentences a card is written in short, as in K♠. A card is "out" if it is
# neither played nor in the reader's hand.
_SENTENCES = {
    Kind.SELDOM_STANDS: _("A bid of {count} is almost always outbid, so it risks little."),
    Kind.OWN_TRICKS: _(
        "As the bidder with a bid of {count}, you take {one:.1f} tricks on average."
    ),
    Kind.SHARED_TRICKS: _(
        "As the bidder with a bid of {count}, you take {one:.1f} tricks on average, "
        "and a partner adds {other:.1f}."
    ),
    Kind.LONGER_SUIT: _(
        "Length counts in trumps: you have {one} in {move}, and {other} in {rival}."
    ),
    Kind.STRONGER_SUIT: _("You have more cards from the jack up in {move} than in {rival}."),
    Kind.BEST_MISSING_TRUMP: _("The {move} is the best trump that you lack."),
    Kind.MISSING_ACE: _("Calling an ace brings your side the best card of its suit."),
    Kind.SPARE_PARTNERS_TRUMPS: _(
        "Your opponents have no trumps, so leading one could only draw your partner {name}’s."
    ),
    Kind.DRAW_TRUMPS: ngettext(
        "Draw trumps: {count} is out, and it is below your {move}.",
        "Draw trumps: {count} are out, all below your {move}.",
        0,
        move="",
    ),
    Kind.DRIVE_OUT_TRUMPS: ngettext(
        "Lead a trump to drive out the others’: {count} is still out.",
        "Lead a trump to drive out the others’: {count} are still out.",
        0,
    ),
    Kind.NO_TRUMPS_OUT: _("No trumps are out, so keep yours to trump other suits."),
    Kind.PARTNER_MAY_TRUMP: _("Your partner {name} has no {suit}, and may be able to trump."),
    Kind.OPPONENT_MAY_TRUMP: _("Avoid {suit}: {name} has none, and may be able to trump."),
    Kind.FIND_CALLED_CARD: _(
        "Lead towards the called card: the {move} is the highest that is out in its suit."
    ),
    Kind.MASTER: _("The {move} is a master: no higher card of its suit is out."),
    Kind.MAKES_THE_BID: _("The {move} is sure to take this trick, which makes the bid."),
    Kind.DEFEATS_THE_BID: _("The {move} is sure to take this trick, which defeats the bid."),
    Kind.BID_NEEDS_ALL: _("Fight for this trick: the bid needs every one that is left."),
    Kind.SURE_TRICK: _("The {move} is sure to take this trick."),
    Kind.TRUMP_IT: _("You cannot follow suit, so your {move} can trump the {rival}."),
    Kind.BEATS_BEST: _("The {move} beats the {rival}, the best card in the trick so far."),
    Kind.PARTNER_IS_WINNING: _("Your partner {name} is winning this trick, so keep the {move}."),
    Kind.LIKELY_PARTNER_IS_WINNING: _(
        "{name} is winning this trick and is probably your partner, so keep the {move}."
    ),
    Kind.HIGH_ENOUGH: _("A lower card is enough to beat the {rival}, so keep the {move}."),
    Kind.CANNOT_WIN: _("The {move} would not beat the {rival}, so keep it and play low."),
    Kind.EMPTIES_SUIT: _("The {move} is your last in its suit, which you can then trump."),
    Kind.KEEP_MASTER: _("Keep the {move}: no higher card of its suit is out."),
    Kind.KEEP_TRUMP: _("Keep the {move}, a trump, for a later trick."),
    Kind.HIGHER_IS_OUT: _("Keep the {move} back: the {rival} is still out, and could beat it."),
    Kind.BID_MADE: _(
        "The bid is made {one:.0%} of the time with {move}, and {other:.0%} with {rival}."
    ),
    Kind.NEVER_WORSE: _(
        "With best play the bid is made on {one:.0%} of the possible layouts after the {move}, "
        "and on {other:.0%} after the {rival}, which is never better."
    ),
    Kind.MORE_TRICKS: _(
        "You end with {one:.1f} tricks on average with {move}, and {other:.1f} with {rival}."
    ),
}


def reason_words(reason: Reason, names: Sequence[str]) -> Phrase:
    one, other = reason.figures
    return _SENTENCES[reason.kind].format(
        move=reason.move and move_label(reason.move),
        rival=reason.rival and move_label(reason.rival),
        suit=None if reason.suit is None else reason.suit.words,
        name=None if reason.seat is None else names[reason.seat],
        count=reason.count,
        one=one,
        other=other,
    )
