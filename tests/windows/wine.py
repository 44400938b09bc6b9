"""Windows' Python under Wine, with Microsoft's maths library, in a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
VERSION = "3.11"
# Rust programs such as ruff call this function, which Wine 8 has only under its older name.
_FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def install_lines():
    (block,) = re.findall(
        r"```powershell\n(.*?)```", (ROOT / "docs/installing.md").read_text(encoding="utf-8"), re.DOTALL
    )
    return block.splitlines()


def _requirements():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    # pip would not fetch these two by itself: one is for editable installs, and one is needed only on Windows.
    return [*project["dependencies"], *project["optional-dependencies"]["test"], "editables", "colorama"]


class Wine:
    def __init__(self, folder):
        self.folder = folder
        self.clone = folder / "gmlike-copy"
        self.python = self.clone / ".venv/Scripts/python.exe"
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))}
        self.environment = kept | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # Microsoft's C library where a program has one beside it, and no offer to install Mono or Gecko.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": f"Z:{folder / 'wheels'}",
        }

    def run(self, *words, cwd=None):
        """A program's exit status and output. Python under Wine fails on streams that are not pipes."""
        options = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
        result = subprocess.run(["wine", *words], cwd=cwd or self.clone, env=self.environment, check=False, **options)
        return result.returncode, result.stdout

    def cmd(self, line):
        """Run a line as cmd reads it, quotes and all. conda-forge's Python has no `py` launcher."""
        script = self.folder / "line.bat"
        script.write_text("@" + re.sub(r"^py ", r"..\\python\\python.exe ", line) + "\n", newline="\r\n")
        return self.run("cmd", "/c", r"..\line.bat")

    def set_up(self):
        """Fetch what the folder lacks, and copy the checkout as it is now."""
        self.clone.mkdir(parents=True, exist_ok=True)
        if not (python := self.folder / "python").exists():
            create = ["micromamba", "create", "-y", "-q", "--platform", "win-64", "-c", "conda-forge", "-p", python]
            subprocess.run([*create, f"python={VERSION}"], check=True)
            # Packages for any platform land here, where Wine could not tell them from those in Lib.
            shutil.rmtree(python / "lib")
        download = [sys.executable, "-m", "pip", "download", "-q", "--only-binary=:all:", "--platform=win_amd64"]
        options = ["--python-version", VERSION, "-d", self.folder / "wheels"]
        subprocess.run([*download, *options, *_requirements()], check=True)
        self.run("reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
        if not (library := self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll").exists():
            (exports := self.folder / "forwarder.def").write_text(_FORWARDER)
            subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", library], check=True)
        shutil.rmtree(self.clone)
        shutil.copytree(ROOT, self.clone, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache", "__pycache__"))
