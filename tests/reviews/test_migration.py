"""Sent deals as format 1 stored them."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import lead
from lead.reviews.sent_store import DamagedSentDeal, SentDealStore
from lead.storage.files import FILE_NAME
from tests.storage.make_fixture import FOLDER
from tests.tables.offline import OfflineServer

CODE = "FD325GGT6BXP5NK7J7"


@pytest.fixture
def upgraded(tmp_path):
    def after(script):
        shutil.copy(FOLDER / "format-1.sqlite", tmp_path / FILE_NAME)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
            database.executescript(script)
        clubs.append(OfflineServer(tmp_path))
        return SentDealStore(clubs[0].registry)

    clubs = []
    yield after
    clubs[0].close()


def test_a_sent_deal_gets_its_rules_and_keeps_the_names_that_it_showed(upgraded):
    sent = upgraded("UPDATE sent_deals SET deal = json_set(deal, '$.variant', 'team')")
    (listing,) = sent.sent_by("Ann").listings
    assert listing.deal.rules == lead.Rules(4, "team", 30)
    assert listing.deal.names("Ann") == ("Ann", "Silver", "Copper", "Tin")
    assert listing.friends == ["Gus"]


def test_you_becomes_no_name(upgraded):
    sent_deals = upgraded(
        "UPDATE sent_deals SET deal = json_set(deal, '$.name', 'You');"
        "UPDATE attempts SET name = 'You' WHERE player = 'Gus'"
    )
    sent = sent_deals.deal(CODE)
    assert [sent.played().names_for(each)[0] for each in ("Ann", "Gus")] == ["You", "Player 1"]
    assert [sent_deals.attempt_by(CODE, each).name for each in ("Gus", "Hal")] == ["", "Hal"]


@pytest.mark.parametrize("stored", ["{", "[]", "{}", '{"hands": 3}'])
def test_a_damaged_one_does_not_stop_the_upgrade(upgraded, stored):
    sent_deals = upgraded(f"UPDATE sent_deals SET deal = '{stored}'")
    with pytest.raises(DamagedSentDeal):
        sent_deals.deal(CODE)
