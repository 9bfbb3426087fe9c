"""Run the named benchmarks, or all of them, each in a process of its own."""

import subprocess
import sys

ALL = (
    *("library", "records", "solver", "commands", "coach", "claims", "reviews", "environments"),
    *("arena", "first_page", "slow_network", "server_calls", "tables", "neighbours", "players"),
    *("busy_bots", "kills", "finishing"),
)

if __name__ == "__main__":
    for name in sys.argv[1:] or ALL:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
