"""Writes a database in the current format: `python -m tests.storage.make_fixture`.

Run it after adding a step to the schema, and commit the new files. The files of a released
format are never made again: they are what every later version must still open.
"""

import json
import tempfile
from contextlib import closing
from pathlib import Path

import msgspec

from harness.pads import filled_pad
from lead import Variant
from lead.pads.store import PadStore
from lead.players.keys import KeyStore
from lead.players.store import PlayerStore
from lead.reviews.sent_store import SentDealStore
from lead.rules.notation import write_hand, write_moves
from lead.storage.files import back_up
from lead.storage.schema import STEPS
from lead.tables.guide.script import guided_game
from tests.reviews.studying import attempt, finished_deals, send, try_again
from tests.tables.offline import CONTRACT, OfflineServer, moves_until, play_on

FOLDER = Path(__file__).parent / "fixtures"


def fill(offline):
    """A table at every stage, with everything that a table can store."""
    offline.lobby(players=6, variant="original", target=50)
    offline.guest("Bo").do("sit", name="Zoë 🂡 <b>", seat=4)

    ann, bo, *_ = offline.table(moves=CONTRACT, variant="team")
    ann.do("allow_hints", allowed=True)
    ann.do("set_speed", speed="slow")
    ann.do("play", move="AS")
    bo.do("say", text="שלום")
    ann.do("undo")
    bo.answer()
    offline.guest("visitor").do("claim", seat=3, name="Di")

    (ann,) = offline.table(people=1, hands=None, players=3, target=1000)
    for _ in range(2):
        ann.move()
        ann.do("undo")
        play_on([ann])
        ann.do("ready")
    offline.wait_for(lambda: ann.deal["legal"])

    ann, *_ = offline.table(moves=moves_until("over"), target=1)
    ann.do("rematch")

    played = finished_deals(offline)
    try_again(offline, played, given=len(CONTRACT))
    sent = send(offline, played)
    play_on([attempt(offline, sent, "Gus")])
    attempt(offline, sent, "Hal")

    offline.run(offline.registry.add(guided_game(Variant.TEAM, "Newcomer", "")))
    keys, devices = KeyStore(offline.database), PlayerStore(offline.database)
    offline.run(keys.make("recovery", "Ann", devices.device("Ann")))
    pad = filled_pad([(0, 3, None, (4, 2, 2, 1, 1)), (4, 9, 1, (2,) * 5)], "Ann Zoë🂡 <b> שרה Ed")
    offline.run(PadStore(offline.database).open(pad, "a form"))


def pad_contents(offline):
    """Every score pad as it loads, with its owner's listings."""
    pads = PadStore(offline.database)
    return {
        code: msgspec.to_builtins([pads.sheet(code).pad, [pads.listing(code)]])
        for (code,) in offline.database.read("SELECT code FROM pads ORDER BY code")
    }


def player_contents(offline):
    """Every player, with their devices and their recovery key."""
    players, keys = PlayerStore(offline.database), KeyStore(offline.database)
    found = {
        each.id: [each, players.devices(each.id), keys.latest("recovery", each.id)]
        for each in players.everyone()
    }
    return msgspec.to_builtins(found)


def sent_contents(offline):
    """Every sent deal as it loads, with the attempts at it."""
    sent_deals, found = SentDealStore(offline.registry), {}
    for code, player in offline.database.read("SELECT sent, player FROM attempts ORDER BY number"):
        found.setdefault(code, [sent_deals.deal(code)]).append(sent_deals.attempt_by(code, player))
    return msgspec.json.decode(msgspec.json.encode(found))


def contents(offline):
    """Every game as it loads, with its players' listings."""
    found = {}
    for (code,) in offline.database.read("SELECT code FROM games ORDER BY code"):
        game = offline.registry.games.load(code)
        found[code] = {
            "game": msgspec.to_builtins(game),
            "scores": list(game.match.scores),
            "deals": [
                [deal.dealer, *map(write_hand, deal.dealt), write_moves(deal.history)]
                for deal in game.match.deals
            ],
            "listings": {
                player: msgspec.to_builtins(listing)
                for player in game.owners
                for listing in offline.registry.games.listings(
                    player, finished=game.stage == "finished"
                ).listings
                if listing.code == code
            },
        }
    return found


# What each file beside a fixture holds, by its suffix.
PARTS = {
    ".json": contents,
    ".pads.json": pad_contents,
    ".sent.json": sent_contents,
    ".players.json": player_contents,
}


def main():
    target = FOLDER / f"format-{len(STEPS)}.sqlite"
    with tempfile.TemporaryDirectory() as folder, closing(OfflineServer(Path(folder))) as offline:
        fill(offline)
        back_up(Path(folder), target)
        for suffix, read in PARTS.items():
            text = json.dumps(read(offline), indent=1, ensure_ascii=False)
            target.with_suffix(suffix).write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
