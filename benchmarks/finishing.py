"""How many deals our own bots take to finish a match, at every level, variant and size.

Run as `python -m benchmarks.finishing [ROLLOUTS]`. At the expert's full effort it takes hours, so
by default it thinks less.
"""

import sys

import lead
from lead.lab import arena

MATCHES = {"easy": 200, "medium": 200, "expert": 50}
MAX_DEALS = 60
SEED = 2027


def main(rollouts: int = 100) -> None:
    print(f"{'Level':8}{'Variant':10}{'Players':>8}{'Finished':>12}{'Mean deals':>12}{'Most':>6}")
    for level, matches in MATCHES.items():
        work = rollouts if level == "expert" else None
        for variant in lead.Variant:
            for players in (3, 4, 5, 6):
                contest = arena.Contest(
                    level,
                    level,
                    lead.Rules(players, variant),
                    matches=matches,
                    max_deals=MAX_DEALS,
                    seed=SEED,
                    rollouts=work,
                    rival_rollouts=work,
                )
                summary = arena.play(contest, workers=0).summary()
                finished = f"{matches - summary['unfinished']}/{matches}"
                most = max(map(int, summary["matches_by_deals"]))
                print(
                    f"{level:8}{variant:10}{players:8}{finished:>12}"
                    f"{summary['mean_deals']:12.1f}{most:6}",
                    flush=True,
                )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
