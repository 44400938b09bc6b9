from tests.docs.pages import run
from tests.window.conftest import desktop

__all__ = ["desktop", "run"]
