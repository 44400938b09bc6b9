"""A private X server for the tests that need a real window."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest


@contextmanager
def x_server(tmp_path_factory, size="1000x700"):
    """The environment of a process that is to use a new server."""
    if missing := [program for program in ("Xvfb", "xdotool", "xprop") if not shutil.which(program)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"window tests need {' and '.join(missing)}")
    # Xvfb picks a free display, and prints its number once it is ready.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            environment = os.environ | {"DISPLAY": f":{number}", "LIBGL_ALWAYS_SOFTWARE": "1"}
            if environment.pop("PYTHONDONTWRITEBYTECODE", None):
                # Or each window's process would compile all of gmlike again.
                environment["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))
            yield environment
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    with x_server(tmp_path_factory) as environment:
        yield environment


@pytest.fixture(scope="session")
def large_desktop(tmp_path_factory):
    with x_server(tmp_path_factory, "1920x1080") as environment:
        yield environment


@pytest.fixture
def dense_desktop(tmp_path_factory):
    """A display that is set to 150%."""
    with x_server(tmp_path_factory) as environment:
        command = ["xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 144"]
        subprocess.run(command, env=environment, check=True)
        yield environment
