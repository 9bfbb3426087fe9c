"""How many confirmed moves are lost or doubled when the server is killed under load."""

import argparse
import tempfile
from pathlib import Path

from harness.kills import survive


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=40)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = survive(Path(folder), options.kills, options.tables)
    print(f"{options.kills} kills, {options.tables} tables playing flat out")
    for name, count in tally.items():
        print(f"{name:30}{count:8,}")


if __name__ == "__main__":
    main()
