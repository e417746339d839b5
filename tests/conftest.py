import pytest


@pytest.fixture(scope="session", autouse=True)
def session_cache(tmp_path_factory):
    """Each run of the tests starts with an empty cache, and leaves the user's alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYMSLT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
