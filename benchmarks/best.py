"""How well `symslt best` finds known constants.

    python benchmarks/best.py FILE.jsonl [ID ...] [--verbose]

A row has `id`, `claim`, `given`, `integers`, `for`, and the known `direction` and `value`. A value with more than 12
decimals has no closed form. Seconds are those of one call, after the imports; CPU time includes the worker.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

import symslt

WIDTH = 1e-6  # relative


class Score(NamedTuple):
    enclosed: bool
    closed_form: bool
    named: bool
    wrong: bool
    seconds: float
    cpu: float


def score(row: dict[str, Any], verbose: bool) -> Score:
    start, used = time.perf_counter(), sum(os.times()[:4])
    found = symslt.best(row["claim"], row["for"], row["given"], row["integers"])
    seconds, cpu = time.perf_counter() - start, sum(os.times()[:4]) - used
    value = symslt.to_sympy(row["value"]).evalf(40)
    lower, upper, exact = (x if x is None else x.evalf(40) for x in (found.lower, found.upper, found.exact))
    size = abs(value) or 1
    named = exact is not None and abs(exact - value) < 1e-20 * size
    outside = (lower is not None and lower - value > 1e-20 * size) or (
        upper is not None and value - upper > 1e-20 * size
    )
    wrong = outside or (exact is not None and not named) or found.direction not in (None, row["direction"])
    enclosed = not wrong and lower is not None and upper is not None and upper - lower <= WIDTH * size
    mark = "WRONG" if wrong else "enclosed" if enclosed else "open"
    print(f"{row['id']:24}{mark:9}{found.verdict:8}{seconds:5.1f} s {cpu:5.1f} s CPU  {found.written}", flush=True)
    if verbose or not enclosed:
        print("    " + found.message.replace("\n", "\n    "))
    return Score(bool(enclosed), not re.search(r"\.\d{13}", row["value"]), bool(named), bool(wrong), seconds, cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    rows = map(json.loads, options.file.read_text(encoding="utf-8").splitlines())
    symslt.best("x <= c", "c", "x <= 1")  # pays for the imports
    scores = [score(row, options.verbose) for row in rows if not options.ids or row["id"] in options.ids]
    enclosed, closed_forms, named, wrong, seconds, cpu = zip(*scores, strict=True)
    print(f"{sum(enclosed)} of {len(scores)} enclosed, {sum(named)} of {sum(closed_forms)} closed forms named,", end="")
    print(f" {sum(wrong)} wrong; median {statistics.median(seconds):.1f} s, {statistics.median(cpu):.1f} s CPU")


if __name__ == "__main__":
    main()
