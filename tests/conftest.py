import pytest

from gmlike.regression.covering import covering


@pytest.fixture(autouse=True)
def small_search(monkeypatch):
    """Many tests port a game, and need only a trace or two with it."""
    monkeypatch.setattr(covering, "DEFAULT_STEPS", 300)
