"""Checking a table of GML expressions against how each one prints."""

import re

import pytest

from gmlike.errors import GameError
from tests.support import run_gml


def check(table, setup="", **profile):
    """Each expression of the table must print as its value. They run in order, in one script, after the setup."""
    script = setup + "".join(f"\nshow_debug_message({expression});" for expression in table)
    assert dict(zip(table, run_gml(script, **profile), strict=True)) == table


def check_error(source, message, **profile):
    """The script must stop with an error that holds the message."""
    with pytest.raises(GameError, match=re.escape(message)):
        run_gml(source, **profile)
