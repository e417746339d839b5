"""The pool, with tasks that fail in each way that z3 and SymPy can."""

import ctypes
import math
import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from symslt.numeric.budget import Exhausted
from symslt.proof import threads, worker, workers

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and /proc")


def act(what):
    match what:
        case "hang":
            ctypes.PyDLL(None).pause()  # inside C, holding the interpreter's lock
        case "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        case "memory":
            bytearray(2 * worker.MEMORY_LIMIT)
        case "fault":
            raise KeyError("oops")
        case "unsendable":
            return lambda: None
        case "recurse":
            act(what)
    return what


def steps(actions):
    done = []
    for number, what in enumerate(actions, 1):
        try:
            workers.start_step(number)
            done.append(act(what))
        except Exhausted as cause:
            done.append(str(cause))
    return done


def test_outputs_come_in_order_under_each_start_method(start_method):
    assert list(workers.in_order(math.isqrt, [k * k for k in range(50)], 30, 2)) == list(range(50))
    assert not multiprocessing.active_children()


@linux
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("hang", "stopped after 1 s"),
        ("killed", "the worker died with exit code -9"),
        ("memory", "ran out of memory"),
        ("fault", "KeyError('oops')"),
        ("unsendable", "a fault in symslt"),
        ("recurse", "nests too deeply"),
    ],
)
def test_a_fault_costs_one_task(fault, message):
    before, lost, after = workers.in_order(act, ["a", fault, "b"], 1, 1)
    assert (before, after) == ("a", "b")
    assert message in lost.message
    assert 0 <= lost.seconds <= 1


@linux
def test_a_fault_costs_one_step():
    [done] = workers.in_order(steps, [["a", "hang", "b", "killed", "c"]], 1, 1)
    assert done == ["a", "stopped after 1 s", "b", "the worker died with exit code -9 (Killed)", "c"]


@linux
def test_a_task_that_stops_its_timer_is_ended_all_the_same(monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0)
    [lost] = workers.in_order(exec, ["import signal; signal.alarm(0); signal.pause()"], 0.5)
    assert lost.message == "stopped after 0.5 s"


@linux
def test_preparation_is_not_on_the_clock():
    assert list(workers.in_order(act, ["a"], 0.5, 1, prepare=lambda: time.sleep(0.6))) == ["a"]


@linux
def test_work_goes_on_after_a_worker_is_killed_from_outside():
    outputs = workers.in_order(act, list("abcdefgh"), 30, 1)
    first = next(outputs)
    for process in multiprocessing.active_children():
        process.kill()
    time.sleep(0.2)
    rest = list(outputs)
    assert first == "a"
    assert sum(output != letter for output, letter in zip(rest, "bcdefgh", strict=True)) <= 1


@linux
def test_closing_early_ends_a_stuck_worker():
    outputs = workers.in_order(act, ["a", "hang"], 600, 2)
    assert next(outputs) == "a"
    outputs.close()
    assert not multiprocessing.active_children()


STUCK = """
import ctypes, symslt.cli, symslt.proof.workers
def stick():
    print("stuck", flush=True)
    ctypes.PyDLL(None).pause()
symslt.proof.worker._start_timer = stick
symslt.cli.main()
"""


@linux
@pytest.mark.parametrize(
    "arguments", ["prove --batch claims.jsonl", "check mine.py", "notes mine.py", "plot x^2 --out plot.svg"]
)
def test_ctrl_c_leaves_no_process_no_file_and_no_traceback(tmp_path, write, arguments):
    write('@theorem("Stuck")\ndef stuck(t):\n    t.claim("x <= x")\n')
    (tmp_path / "claims.jsonl").write_text('{"claim": "x <= x"}')
    command = [sys.executable, "-c", STUCK, *arguments.split(), "--timeout", "600", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as run:
        assert run.stdout.readline() == b"stuck\n"
        os.killpg(run.pid, signal.SIGINT)
        _, errors = run.communicate(timeout=60)
    assert run.returncode == 130
    assert b"Traceback" not in errors
    with pytest.raises(ProcessLookupError):
        os.killpg(run.pid, 0)
    assert sorted(os.listdir(tmp_path)) == ["claims.jsonl", "mine.py"]


def test_a_spawning_script_without_a_main_guard_is_told_so(tmp_path):
    program = tmp_path / "unguarded.py"
    program.write_text(
        "import multiprocessing\n"
        "from symslt.proof import workers\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "list(workers.in_order(abs, [1], 10))\n"
    )
    run = subprocess.run([sys.executable, program], capture_output=True, text=True, timeout=100)
    assert "InputError: workers cannot start" in run.stderr.splitlines()[-1]


def test_ctrl_c_while_giving_way_is_still_ctrl_c(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(threads.ExitStack, "callback", interrupted)
    with pytest.raises(KeyboardInterrupt), threads.in_turn(), threads.giving_way():
        pass
