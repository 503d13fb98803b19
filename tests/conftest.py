import asyncio

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the hall of fame of whoever runs it."""
    monkeypatch.setenv("CARDLIB_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def no_borrowed_event_loop(request):
    """Playwright leaves its loop set as the running one, and widgets would wait for it for ever."""
    loop = asyncio._get_running_loop()
    if "browser" in request.fixturenames or not loop:
        yield
        return
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)
