from tests.regression.conftest import gmlike

__all__ = ["gmlike"]
