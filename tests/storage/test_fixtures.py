"""Databases written by earlier versions open whole. `make_fixture` makes one for a new format."""

import json
import shutil

import pytest

from lead.storage.database import FILE_NAME
from lead.storage.schema import STEPS
from tests.storage.make_fixture import FOLDER, contents, pad_contents, sent_contents


def as_far_as(expected, found):
    """What was found, less any fields that have been added since."""
    if isinstance(expected, dict):
        return {key: as_far_as(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


@pytest.mark.parametrize("version", range(1, len(STEPS) + 1))
def test_a_database_of_each_format_opens_whole_and_plays_on(open_club, tmp_path, version):
    fixture = FOLDER / f"format-{version}.sqlite"
    assert fixture.exists(), "run python -m tests.storage.make_fixture"
    shutil.copy(fixture, tmp_path / FILE_NAME)
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    club = open_club(tmp_path)
    assert as_far_as(expected, contents(club)) == expected
    pads = json.loads(fixture.with_suffix(".pads.json").read_text(encoding="utf-8"))
    assert pads
    assert as_far_as(pads, pad_contents(club)) == pads
    sent = json.loads(fixture.with_suffix(".sent.json").read_text(encoding="utf-8"))
    assert sent
    assert as_far_as(sent, sent_contents(club)) == sent

    guests = [club.guest("Ann", code) for code in expected]
    assert {guest.state["stage"] for guest in guests} == {"lobby", "playing", "finished"}
    alone = [guest for guest in guests if guest.state["solo"] and guest.state["you"] is not None]
    assert alone
    for guest in alone:
        guest.move()
