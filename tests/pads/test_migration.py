import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from lead import Rules
from lead.pads.store import PadStore
from lead.storage.database import Database
from lead.storage.files import FILE_NAME

RELEASED = Path(__file__).parents[1] / "storage" / "fixtures" / "format-1.sqlite"


def test_released_pads_keep_their_scores_and_a_damaged_one_stops_nothing(tmp_path):
    shutil.copy(RELEASED, tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as released, released:
        ((code, listing, pad),) = released.execute("SELECT code, listing, pad FROM pads")
        won = json.dumps(json.loads(listing) | {"code": "WON", "winner": 0})
        released.executemany(
            "INSERT INTO pads (code, owner, version, listing, pad) VALUES (?, 'Ann', 2, ?, ?)",
            [("WON", won, pad), ("CUT", listing[:30], pad[:30]), ("ODD", "[]", "{}")],
        )
    with closing(Database(tmp_path)) as database:
        pads = PadStore(database)
        sheet = pads.sheet(code)
        running, finished = (pads.listings("Ann", finished=each).listings for each in (False, True))
    assert (sheet.pad.rules, sheet.totals) == (Rules(5, "team", 30), (5, -7, 4, 3, -8))
    assert (sheet.pad.terms.dealer, sheet.pad.terms.order) == (2, [0, 1, 2, 3, 4])
    assert [(each.code, each.is_damaged) for each in running + finished] == [
        *(("ODD", True), ("CUT", True), (code, False), ("WON", False))
    ]
    assert (running[-1].rules, running[-1].totals) == (sheet.pad.rules, sheet.totals)
