"""Check the whole library by replay and by search, each from cold: `python benchmarks/library.py`.

The exit status is not 0 if the search has lost a proof, which its certificate would otherwise hide.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter


def timed_check(*options: str) -> tuple[float, bool]:
    """The seconds that it takes with an empty cache, and whether all passed."""
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-m", "symslt", "check", "--json", *options]
        start, before = time.monotonic(), os.times()
        done = subprocess.run(command, env=os.environ | {"SYMSLT_CACHE": cache}, capture_output=True, check=False)
        seconds, after = time.monotonic() - start, os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    results = json.loads(done.stdout)["results"]
    tally = Counter(f"{result['role']} {result['verdict']}" for result in results)
    print(f"check {' '.join(options)}: {seconds:.1f} s, {processor:.0f} s of processor time, for {dict(tally)}")
    for result in results:
        if not result["passes"]:
            print(f"  {result['verdict']}: {result['id']}")
    return seconds, done.returncode == 0


def main() -> None:
    replay, is_replayed = timed_check()
    search, is_found = timed_check("--no-cache")
    print(f"the replay is {search / replay:.1f} times faster")
    sys.exit(not (is_replayed and is_found))


if __name__ == "__main__":
    main()
