import asyncio

import pytest

from harness.pads import SINKING, WORKED, filled_pad
from lead.pads.store import PadForm, PadStore
from lead.rules.outcome import Outcome
from lead.service import limits
from lead.service.refusal import Refusal
from lead.service.work import Abandoned, Requester, requester
from lead.storage.paging import PAGE_LENGTH


def start(offline, deals=(), request="new", **terms):
    pads = PadStore(offline.database)
    return pads, offline.run(pads.open(filled_pad(deals, **terms), request))


def adding(pads, code, version, deal=WORKED, player="Ann"):
    def edit(sheet):
        sheet.add_deal(Outcome(sheet.pad.rules, *deal))

    return pads.change(code, player, PadForm(version, str(deal)), edit)


def test_of_changes_that_race_a_repeat_is_harmless_and_a_rival_is_refused(offline):
    pads, code = start(offline)

    async def race():
        changes = [adding(pads, code, 0, deal) for deal in (WORKED, WORKED, SINKING)]
        return await asyncio.gather(*changes, return_exceptions=True)

    first, repeat, rival = offline.run(race())
    assert (first, repeat, rival.cause) == (None, None, "stale")
    assert [entry.bid for entry in pads.sheet(code).pad.entries] == [8]


def test_a_pad_started_twice_at_once_is_one_pad(offline):
    pads = PadStore(offline.database)
    offline.run(pads.open(filled_pad([]), "form"), pads.open(filled_pad([]), "form"))
    assert len(pads.listings("Ann", finished=False).listings) == 1


def test_a_full_disk_refuses_the_deal_which_can_be_sent_again(offline):
    pads, code = start(offline)
    offline.fill_disk()
    hog = (
        "CREATE TEMP TRIGGER pad_hog AFTER UPDATE ON pads"
        " BEGIN INSERT INTO pad_receipts VALUES (randomblob(200000), new.code); END"
    )
    offline.run(offline.database.write([(hog, ())]))
    with pytest.raises(Refusal, match="disk is full"):
        offline.run(adding(pads, code, 0))
    assert pads.sheet(code).pad == filled_pad([])
    offline.clear_disk()
    offline.run(adding(pads, code, 0))
    assert pads.sheet(code).pad == filled_pad([WORKED])


def test_only_the_owner_changes_or_removes_a_pad(offline):
    pads, code = start(offline)
    for attempt in (adding(pads, code, 0, player="Bo"), pads.remove(code, "Bo")):
        with pytest.raises(Refusal, match="Only the browser"):
            offline.run(attempt)
    offline.run(pads.remove(code, "Ann"), pads.remove(code, "Ann"))
    assert pads.sheet(code) is None
    assert offline.database.read("SELECT * FROM pad_receipts") == []


def test_a_full_pad_and_a_won_match_take_no_more_deals(offline):
    pads, code = start(offline, [SINKING] * limits.PAD_DEALS, target=1000)
    with pytest.raises(Refusal, match="500 deals at most"):
        offline.run(adding(pads, code, limits.PAD_DEALS))
    pads, code = start(offline, [WORKED], "another", variant="separate", target=4)
    with pytest.raises(Refusal, match="Cy has already won"):
        offline.run(adding(pads, code, 1))


def test_a_change_that_nobody_waits_for_is_given_up(offline):
    pads, code = start(offline, [WORKED])

    async def leave_meanwhile():
        requester.set(asking := Requester("somewhere"))
        await pads.change(code, "Ann", PadForm(1, "form"), lambda sheet: asking.gone.set())

    with pytest.raises(Abandoned):
        offline.run(leave_meanwhile())
    assert pads.head(code).version == 1


def test_pads_are_listed_a_page_at_a_time_with_the_last_changed_first(offline):
    codes = [start(offline, request=str(number))[1] for number in range(PAGE_LENGTH + 2)]
    pads = PadStore(offline.database)
    offline.run(adding(pads, codes[0], 0))
    first = pads.listings("Ann", finished=False)
    second = pads.listings("Ann", finished=False, before=first.older)
    assert [each.code for each in first.listings + second.listings] == [codes[0], *codes[:0:-1]]
    assert (first.listings[0].totals, second.older) == ((8, 3, 8, 1), None)
    assert pads.listings("Bo", finished=False).listings == []
