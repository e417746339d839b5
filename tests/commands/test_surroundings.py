"""The programs that call symslt, and the faults of the machine, change no verdict and leave nothing running."""

import faulthandler
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import pytest

import symslt
from symslt.proof import workers
from symslt.proof.files import write_output

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and /dev/full")

SQUARE = '@theorem("Square")\ndef square(t):\n    t.claim("x^2 + 1 >= {}*x")\n'
SYMSLT = [sys.executable, "-m", "symslt"]


def test_a_callers_watchdog_does_not_reach_the_workers():
    faulthandler.dump_traceback_later(600, file=sys.__stderr__)
    try:
        assert symslt.prove("x <= x")
    finally:
        faulthandler.cancel_dump_traceback_later()


def test_a_worker_of_the_callers_pool_may_prove():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert [answer.verdict for answer in pool.map(symslt.prove, ["x <= x", "x < x"])] == ["proved", "refuted"]


def test_runs_that_write_to_one_folder_each_know_their_files(tmp_path):
    files = [tmp_path / f"{k}.svg" for k in range(40)]
    with multiprocessing.get_context("fork").Pool(4) as pool:
        pool.starmap(write_output, [(file, b"old") for file in files])
    assert {write_output(file, b"new").read_text() for file in files} == {"new"}


def test_threads_may_check_at_once(write):
    files, stdout = [write(SQUARE.format(k), f"week{k}.py") for k in range(1, 5)], sys.stdout
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda file: symslt.check(file, cache=False)[0].verdict, files)
        assert list(found) == ["proved", "proved", "refuted", "refuted"]
    assert sys.stdout is stdout


def test_no_worker_is_forked_while_another_thread_records_a_derivation():
    recording = threading.Event()

    @symslt.theorem("Slow")
    def slow(t):
        recording.set()
        time.sleep(0.5)
        t.claim("x <= x")

    with ThreadPoolExecutor(1) as pool:
        pool.submit(symslt.search, "slow", slow)
        assert recording.wait(30)
        assert list(workers.in_order(attrgetter("script.witnesses"), [replace(slow)], 5)) == [[]]


@pytest.mark.parametrize("arguments", [["--help"], ["prove", "x < x"]])
def test_a_closed_pipe_ends_the_run_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*SYMSLT, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        run = subprocess.run([*SYMSLT, "axioms"], stdout=full, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (2, b"error: No space left on device\n")


def test_a_broken_installation_is_an_error():
    program = "import sys, symslt.cli; sys.modules['z3'] = None; symslt.cli.main()"
    run = subprocess.run([sys.executable, "-c", program, "prove", "x <= x"], capture_output=True, text=True)
    assert run.stderr.startswith("error: a fault in symslt at ")
    assert run.returncode == 2


def test_a_name_need_not_be_utf_8(write, cli):
    folder = os.fsdecode("übung".encode("latin-1"))
    file = write(SQUARE.format(2), f"{folder}/{folder}.py")
    Path(folder, "notes.md").write_text("$$x^2 \\ge 0$$")
    assert cli("check", folder, "--html", f"{folder}/{folder}.html", "--json").exit_code == 0
    assert symslt.write_notes(file, out=folder, pdf=False).files


# Each starts a process that holds the pipe `alive` open for as long as it runs.
ENDLESS = {
    "worker": "from symslt.proof import workers\nlist(workers.in_order(exec, [sys.argv[1]], 600))",
    "TeX": "from symslt.notes import pdf\n"
    "pdf._run(['sh', '-c', '\"$@\"; :', 'sh', sys.executable, '-c', sys.argv[1]], '.', {}, 600)",
}


@pytest.mark.parametrize("kind", ENDLESS)
@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGKILL", None)])
def test_no_process_outlives_its_caller(tmp_path, kind, number):
    os.mkfifo(tmp_path / "alive")
    child = "import time; pipe = open('alive', 'w'); time.sleep(100)"
    command = [sys.executable, "-c", f"import sys\n{ENDLESS[kind]}", child]
    with subprocess.Popen(command, cwd=tmp_path) as caller, open(tmp_path / "alive") as alive:
        caller.send_signal(number)
        assert select.select([alive], [], [], 30)[0]
