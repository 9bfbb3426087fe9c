"""Whether claims are sound and none is missed, by every layout of the unseen cards."""

import argparse
from collections import Counter

from rich.console import Console
from rich.table import Table

from harness.layouts import verdicts
from lead import Rules, Variant

COLUMNS = ("rightly offered", "rightly not offered", "unsound", "missed", "too many layouts")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=50, help="at each of the twelve tables")
    parser.add_argument("--tricks", type=int, default=3, help="in the longest ending")
    parser.add_argument("--layouts", type=int, default=2000, help="the most for one position")
    options = parser.parse_args()
    table = Table("Table", *(column.capitalize() for column in COLUMNS))
    for players in range(3, 7):
        for variant in Variant:
            found: Counter[str] = Counter()
            for tricks in range(2, options.tricks + 1):
                found += verdicts(Rules(players, variant), tricks, options.deals, options.layouts)
            table.add_row(f"{players}, {variant}", *(str(found[column]) for column in COLUMNS))
    Console().print(table)


if __name__ == "__main__":
    main()
