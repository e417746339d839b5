import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory):
    """The tests start with an empty cache, unless one is named: CI has just filled its own by checking the library."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYMSLT_CACHE", os.environ.get("SYMSLT_CACHE") or str(tmp_path_factory.mktemp("cache")))
        yield
