import random
import secrets
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("helpers")

settings.register_profile(
    "fortune", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("fortune")


@pytest.fixture(autouse=True)
def _repeatable_secret_seeds(monkeypatch, request):
    """Games with no seed still differ from each other, but a test gets the same ones every time."""
    source = random.Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "token_bytes", lambda size=None: source.randbytes(size or 32))
    monkeypatch.setattr(secrets, "randbits", source.getrandbits)
    monkeypatch.setattr(secrets, "randbelow", source.randrange)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on `sys.path` for `helpers.install`. What is imported from it is forgotten afterwards."""
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)
