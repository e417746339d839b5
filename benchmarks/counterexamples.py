"""How many false claims the search refutes, and what it costs on true ones.

    python benchmarks/counterexamples.py FILE.jsonl... [--misses]

A row has `claim`, `given`, `integers` and `truth`. Times are CPU time, with the formulas already read. The exit
status is 1 if a true claim gets a counterexample.
"""

from __future__ import annotations

import argparse
import json
import statistics
import sys
import time
from pathlib import Path

from symslt.formula import Problem, read
from symslt.proof import evidence

PATIENCE = 600  # seconds, so that only the limit on work ends a search
Runs = tuple[tuple[bool, float], ...]  # for the quick and the thorough search, whether it found one, and its time


def timed(problem: Problem, thorough: bool) -> tuple[bool, float]:
    start = time.process_time()
    found = evidence.counterexample(problem, thorough, PATIENCE)
    return found is not None, 1000 * (time.process_time() - start)


def report(path: Path, misses: bool) -> bool:
    """Print one file's row of the table; true if nothing is wrong."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    false: list[Runs] = []
    true: list[Runs] = []
    for row in rows:
        problem = Problem(read(row["claim"]), tuple(map(read, row["given"])), tuple(row["integers"]))
        runs = timed(problem, thorough=False), timed(problem, thorough=True)
        (true if row["truth"] == "true" else false).append(runs)
        if misses and runs[1][0] == (row["truth"] == "true"):
            print(f"  {row['truth']}, and answered otherwise: {row['claim']}", file=sys.stderr)
    found = [sum(runs[k][0] for runs in false) for k in (0, 1)]
    wrong = sum(runs[1][0] for runs in true)
    costs = [f"{statistics.median(runs[k][1] for runs in true):.0f} ms" if true else "" for k in (0, 1)]
    print("|", " | ".join(map(str, [path.stem, len(false), *found, len(true), wrong, *costs])), "|")
    return not wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    print("| set | false or undefined | quick finds | thorough finds | true | called false | quick | thorough |")
    print("| --- " * 8 + "|")
    results = [report(path, options.misses) for path in options.files]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
