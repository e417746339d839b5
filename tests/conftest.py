import os
import shutil
import signal

import pytest


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory):
    """The tests leave the user's cache alone. They start empty, or from a copy of the one that SYMSLT_CACHE names."""
    cache, seed = tmp_path_factory.mktemp("cache"), os.environ.get("SYMSLT_CACHE", "")
    if os.path.isdir(seed):
        shutil.copytree(seed, cache, dirs_exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYMSLT_CACHE", str(cache))
        yield


@pytest.fixture(scope="session", autouse=True)
def interruptible():
    """A background job starts with Ctrl-C ignored, and would pass that on to the commands that the tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
