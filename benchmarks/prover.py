"""How many scalar claims get the right verdict, and how fast.

    python benchmarks/prover.py FILE.jsonl... [--timeout 5] [--misses] [--cpu]

A row has `claim`, `given`, `integers` and `truth`. Claims run one after another in this process, with no cache. PAR-2
is the mean time a claim, an undecided one counting as twice the time-out. The exit status is 1 if a verdict is wrong.
"""

from __future__ import annotations

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

from symslt.formula import read_problem
from symslt.proof.claim import settle, warm_up
from symslt.proof.library import shipped

RIGHT = {"true": {"proved", "vacuous"}, "false": {"refuted", "undefined"}, "undefined": {"refuted", "undefined"}}
DECIDED = RIGHT["true"] | RIGHT["false"]


def report(path: Path, timeout: float, misses: bool) -> bool:
    """Print one file's row of the table; true if nothing is wrong."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    times, wrong = [], 0
    for row in rows:
        start = time.monotonic()
        verdict = settle(read_problem(row["claim"], row["given"], row["integers"]), shipped(), timeout).verdict
        seconds = time.monotonic() - start
        if verdict in RIGHT[row["truth"]] and seconds <= timeout:
            times.append(seconds)
        elif misses:
            print(f"  {row['id']} is {row['truth']}, answered {verdict} in {seconds:.1f} s", file=sys.stderr)
        wrong += verdict in DECIDED - RIGHT[row["truth"]]
    par2 = (sum(times) + 2 * timeout * (len(rows) - len(times))) / len(rows)
    median = f"{1000 * statistics.median(times):.0f} ms" if times else ""
    print(f"| {path.stem} | {len(rows)} | {len(times)} | {wrong} | {median} | {par2:.2f} s |", flush=True)
    return not wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--timeout", type=float, default=5)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--cpu", action="store_true", help="run every clock on CPU time, for a busy machine")
    options = parser.parse_args()
    if options.cpu:
        time.monotonic = time.process_time
    warm_up()
    print("| set | claims | decided | wrong | median | PAR-2 |")
    print("| --- " * 6 + "|")
    results = [report(path, options.timeout, options.misses) for path in options.files]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
