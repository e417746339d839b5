"""How fast the commands start, and how they scale.

    python benchmarks/commands.py [start] [scaling] [cores] [--repeats 3] [--size 1]

Each figure is the best of the repeats. Start-up is given as a ratio to `python -c "import sympy"` in the same run.
CPU time and peak memory include the workers. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SYMSLT = [sys.executable, "-m", "symslt"]
HEADER = "from symslt import theorem\n"


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float  # of the largest process


def measure(command: list[str], repeats: int, cold: bool = False) -> Cost:
    """`cold` starts each run with an empty cache. The command must succeed."""
    costs = []
    for _ in range(repeats):
        cache = {"SYMSLT_CACHE": tempfile.mkdtemp(dir=".")} if cold else {}
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | cache)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{' '.join(command)} ended with status {process.returncode}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes))
    return Cost(*map(min, zip(*costs, strict=True)))


def chain(steps: int) -> list[str]:
    lines = [f'    t.step("<= x^2 + {k}*exp(x)")\n' for k in range(1, steps + 1)]
    opening = f'@theorem("Long")\ndef long(t):\n    t.claim("x^2 <= x^2 + {steps}*exp(x)")\n    t.chain("x^2")\n'
    Path("chain.py").write_text(HEADER + opening + "".join(lines))
    return ["check", "chain.py"]


def theorems(count: int) -> list[str]:
    """Each cites the one before."""
    first = '@theorem("0")\ndef t0(t):\n    t.claim("2*x*y <= x^2 + y^2")\n'
    rest = [
        f'@theorem("{k}")\ndef t{k}(t):\n    t.claim("2*x*y <= x^2 + y^2 + {k}")\n    t.chain("2*x*y")\n'
        f'    t.step("<= x^2 + y^2 + {k - 1}", by=t{k - 1})\n    t.step("<= x^2 + y^2 + {k}")\n'
        for k in range(1, count)
    ]
    Path("theorems.py").write_text(HEADER + first + "".join(rest))
    return ["check", "theorems.py"]


def batch(count: int) -> list[str]:
    forms = ["log(1 + {k}*x) <= {k}*x", "2*sqrt({k}*x) <= {k} + x", "x/({k} + x) < 1", "exp(-{k}*x) <= 1"]
    rows = [{"claim": forms[k % len(forms)].format(k=k), "given": ["x >= 0"]} for k in range(1, count + 1)]
    Path("claims.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return ["prove", "--batch", "claims.jsonl", "--json"]


def watch(repeats: int) -> float:
    """From saving a file of ten theorems, with one step edited, to the verdict."""
    command, times = [*SYMSLT, *theorems(10), "--watch", "--json"], []
    file = Path("theorems.py")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        process.stdout.readline()
        for _ in range(repeats):
            edited = file.read_text().replace('t.step("<= x^2 + y^2 + 9', 't.step("<= x^2 + y^2 + 9 + 0')
            start = time.perf_counter()
            file.write_text(edited)
            assert json.loads(process.stdout.readline())["results"][-1]["verdict"] == "proved"
            times.append(time.perf_counter() - start)
        process.send_signal(signal.SIGINT)
    return min(times)


def start(repeats: int, size: float) -> None:
    unit = measure([sys.executable, "-c", "import sympy"], repeats)
    print(f"import sympy: {unit.seconds:.2f} s, {unit.cpu:.2f} s of CPU")
    cold = measure([*SYMSLT, "check"], 1)
    print(f"check, cold: {cold.seconds:.1f} s, {cold.cpu:.1f} s of CPU, {cold.megabytes:.0f} MB")
    for arguments, limit in (["--help"], 1), (["prove", "log(1 + x) <= x", "--given", "x > -1"], 3), (["check"], 4):
        cost = measure([*SYMSLT, *arguments], repeats)
        print(f"{arguments[0]}: {cost.seconds / unit.seconds:.2f} (at most {limit}), in CPU {cost.cpu / unit.cpu:.2f}")
    print(f"--watch: {watch(repeats) / unit.seconds:.2f} (at most 2)")


def scaling(repeats: int, size: float) -> None:
    inputs: list[tuple[Callable[[int], list[str]], int]] = [(chain, 50), (theorems, 100), (batch, 1000)]
    for make, count in inputs:
        count = round(count * size)
        small, large = (measure([*SYMSLT, *make(n)], repeats, cold=True) for n in (count, 10 * count))
        print(
            f"{make.__name__} of {count} and {10 * count}: {small.seconds:.1f} and {large.seconds:.1f} s,"
            f" ratio {large.seconds / small.seconds:.1f} (at most 12), in CPU {large.cpu / small.cpu:.1f};"
            f" {large.megabytes:.0f} MB (at most 500)"
        )


def cores(repeats: int, size: float) -> None:
    for make, count in (theorems, 1000), (batch, 2000):
        command = [*SYMSLT, *make(round(count * size))]
        one, two = (measure([*command, "--jobs", jobs], repeats, cold=True).seconds for jobs in "12")
        print(f"{make.__name__} on one and two cores: {one:.1f} and {two:.1f} s, ratio {one / two:.2f} (at least 1.7)")


def main() -> None:
    parts = {part.__name__: part for part in (start, scaling, cores)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="|".join(parts))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--size", type=float, default=1, help="scales the large inputs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SYMSLT_CACHE"] = str(Path(folder, "cache"))
        for name in options.parts:
            parts[name](options.repeats, options.size)


if __name__ == "__main__":
    main()
