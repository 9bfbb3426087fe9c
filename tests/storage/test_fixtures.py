"""Databases written by earlier versions open whole. `make_fixture` makes one for a new format."""

import json
import shutil

import pytest

from lead.storage.files import FILE_NAME
from lead.storage.schema import STEPS
from tests.storage.make_fixture import FOLDER, PARTS


def as_far_as(expected, found):
    """What was found, less any fields that have been added since."""
    if isinstance(expected, dict):
        return {key: as_far_as(value, found[key]) for key, value in expected.items()}
    if isinstance(expected, list):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


def as_format_2(value):
    """What format 1 stored, as it should read today: rules in one place, and no name for "You"."""
    if isinstance(value, list):
        return [as_format_2(each) for each in value]
    if not isinstance(value, dict):
        return "" if value == "You" else value
    now = {key: as_format_2(each) for key, each in value.items() if each != "You"}
    if rules := {key: now.pop(key) for key in ("variant", "target") if key in now}:
        seats = now.get("seats") or now.get("names") or now["hands"].split()
        now["rules"] = rules | {"players": len(seats)}
    return now


@pytest.mark.parametrize("version", range(1, len(STEPS) + 1))
def test_a_database_of_each_format_opens_whole_and_plays_on(open_offline, tmp_path, version):
    fixture = FOLDER / f"format-{version}.sqlite"
    assert fixture.exists(), "run python -m tests.storage.make_fixture"
    shutil.copy(fixture, tmp_path / FILE_NAME)
    offline, stored = open_offline(tmp_path), {}
    for suffix, read in PARTS.items():
        if (version, suffix) != (1, ".players.json"):
            text = fixture.with_suffix(suffix).read_text(encoding="utf-8")
            expected = stored[suffix] = json.loads(text)
            expected = as_format_2(expected) if version == 1 else expected
            assert expected
            assert as_far_as(expected, json.loads(json.dumps(read(offline)))) == expected

    guests = [offline.guest("Ann", code) for code in stored[".json"]]
    assert {guest.state["stage"] for guest in guests} == {"lobby", "playing", "finished"}
    alone = [guest for guest in guests if guest.state["solo"] and guest.state["you"] is not None]
    assert alone
    for guest in alone:
        guest.move()
