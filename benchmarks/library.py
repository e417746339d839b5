"""Time a check of the whole library from cold: `python benchmarks/library.py`."""

import statistics
import time
from collections import Counter

import symslt


def main() -> None:
    start = time.monotonic()
    results = symslt.check(cache=False)
    seconds = time.monotonic() - start
    tally = Counter(f"{result.role} {result.verdict}" for result in results)
    lengths = [len(result.steps) for result in results if result.role is symslt.Role.THEOREM]
    print(f"{seconds:.0f} s for {dict(tally)}")
    print(f"checked steps in a theorem: median {statistics.median(lengths):g}, most {max(lengths)}")


if __name__ == "__main__":
    main()
