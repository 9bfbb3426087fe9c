import json
from pathlib import Path

from harness.pads import CORRECTED, EIGHT_DEALS, WORKED, filled_pad
from lead.pads.pad import add_up
from lead.rules.outcome import Outcome

SPECIFIED = Path(__file__).parents[1] / "rules" / "deals.jsonl"


def test_a_pad_scores_every_deal_of_the_specification():
    for deal in map(json.loads, SPECIFIED.read_text(encoding="utf-8").splitlines()):
        bid = max(int(move) for move in deal["moves"].split() if move.isdigit())
        entry = deal["bidder"], bid, deal["partner"], deal["tricks"]
        pad = filled_pad([entry], list("ABCDEF"[: deal["players"]]), deal["variant"])
        assert list(add_up(pad).totals) == deal["points"]


def test_correcting_deal_2_of_8_ends_the_match_at_deal_5_and_keeps_the_rest():
    pad = filled_pad(EIGHT_DEALS)
    before = add_up(pad)
    assert (before.totals, before.winner, before.uncounted) == ((27, 10, 27, -3), None, [])

    pad.correct(pad.entries[1].id, Outcome(pad.rules, *CORRECTED))
    after = add_up(pad)
    assert (after.totals, after.winner) == ((31, 20, 19, 25), 0)
    assert [row.number for row in after.counted] == [1, 2, 3, 4, 5]
    assert [row.outcome for row in after.uncounted] == [row.outcome for row in before.counted[5:]]

    pad.correct(pad.entries[1].id, Outcome(pad.rules, *EIGHT_DEALS[1]))
    assert add_up(pad) == before


def test_a_shared_top_score_wins_nothing_until_one_player_leads():
    assert add_up(filled_pad([WORKED], target=8)).winner is None
    assert add_up(filled_pad([WORKED, (1, 1, 3, (1, 5, 2, 5))], target=8)).winner == 2


def test_the_deal_passes_left_and_goes_back_when_a_deal_is_removed():
    pad = filled_pad(EIGHT_DEALS[:5])
    assert pad.terms.dealer == 1
    last = pad.entries[-1].id
    pad.remove(pad.entries[0].id)
    assert (pad.terms.dealer, pad.number_of(last)) == (0, 4)
