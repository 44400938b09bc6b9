"""Working a real window with real keys and a real pointer, and waiting for what it shows."""

import ctypes
import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

PATIENCE = 60


class Remote:
    def __init__(self, process, folder, desktop):
        self.process, self.folder, self.desktop = process, folder, desktop
        self.frame = {}

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.desktop, capture_output=True, text=True, timeout=PATIENCE).stdout

    def until(self, condition):
        """Wait for a frame of which something is true."""
        deadline, path = time.monotonic() + PATIENCE, self.folder / "frame.json"
        while True:
            self.frame = json.loads(path.read_text()) if path.exists() else {}
            if self.frame.get("settled") and (result := condition()):
                return result
            assert self.process.poll() is None, self.errors
            assert time.monotonic() < deadline, f"gave up at step {self.frame.get('step')}, showing {self.rows}"
            time.sleep(0.01)

    def take_over(self):
        self.window = self.until(lambda: self.do("search", "--onlyvisible", "--name", ".").split())[-1]
        self.do("windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window)

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text()

    @property
    def rows(self):
        """The frame's text, with what stands side by side joined by single spaces."""
        rows = {}
        for text, _, y, *_ in sorted(self.frame.get("text", []), key=lambda each: each[1]):
            rows.setdefault(next((top for top in rows if abs(top - y) < 4), y), []).extend(text.split())
        return [" ".join(rows[top]) for top in sorted(rows)]

    def reads(self, *phrases):
        self.until(lambda: all(f" {phrase} " in f" {' '.join(self.rows)} " for phrase in phrases))

    def has(self, **facts):
        self.until(lambda: facts.items() <= self.frame.items())

    def waits(self, steps):
        """Wait for so many more steps, as for a key's release to be seen."""
        end = self.until(lambda: self.frame["step"] + steps)
        self.until(lambda: self.frame["step"] >= end)

    def finds(self, name, x, y):
        self.until(lambda: self.frame["instances"].get(name) == [x, y])

    def at(self, x, y):
        """The pixel that shows a position of the room."""
        (left, top), (right, bottom) = self.frame["corners"]
        return round(left + x * (right - left)), round(top + y * (bottom - top))

    def at_text(self, wanted):
        _, x, y, size, width = [each for each in self.frame["text"] if each[0] == wanted][-1]
        return round(x + width / 2), round(y + size / 2)

    def beside(self, label):
        """The pixel of the value to the right of a label."""
        _, left, top, *_ = [each for each in self.frame["text"] if each[0] == label][-1]
        _, x, y, size, width = min(
            (it for it in self.frame["text"] if it[1] > left and abs(it[2] - top) < 4), key=lambda it: it[1]
        )
        return round(x + width / 2), round(y + size / 2)

    def click(self, point, button=1, times=1):
        self.do("mousemove", *point, "click", "--repeat", times, "--delay", 1, button)

    def drag(self, start, end, button=1):
        self.do("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def on_track(self, step):
        y, left, right, first, last = self.frame["track"]
        return round(left + (right - left) * (step - first) / (last - first)), round(y)

    def scrub_to(self, step):
        self.drag(self.on_track(self.frame["track"][-1]), self.on_track(step))
        self.has(step=step, paused=True)

    def resize(self, width, height):
        self.do("windowsize", "--sync", self.window, width, height)
        self.has(size=[width, height])

    def picture(self):
        return ImageGrab.grab((0, 0, *self.frame["size"]), xdisplay=self.desktop["DISPLAY"])

    def shows(self, colour, left, top, right, bottom):
        """Wait for a colour to appear within a rectangle of the room."""
        self.until(lambda: colour in self.colours(left, top, right, bottom))

    def colours(self, left, top, right, bottom):
        return self.colours_at(*self.at(left, top), *self.at(right, bottom))

    def colours_at(self, *pixels):
        part = self.picture().crop(pixels)
        return {colour for _, colour in part.getcolors(part.width * part.height)}

    def quit(self):
        self.do("key", "Escape")
        return self.process.wait(PATIENCE)

    def close(self):
        """Send what a window manager's close button sends. The server has no window manager."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.desktop["DISPLAY"].encode()))
        kind, request = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        # An XClientMessageEvent, each of whose fields takes up a long.
        event = (ctypes.c_long * 24)(33, 0, 0, 0, int(self.window), kind, 32, request)
        x11.XSendEvent(display, ctypes.c_ulong(int(self.window)), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(display)
        return self.process.wait(PATIENCE)


@contextmanager
def remote(desktop, folder, *words):
    command = [sys.executable, Path(__file__).with_name("spied.py"), "run", *words]
    (folder / "frame.json").unlink(missing_ok=True)
    with (
        (folder / "errors.txt").open("w") as errors,
        subprocess.Popen(command, env=desktop, cwd=folder, stderr=errors) as process,
    ):
        try:
            window = Remote(process, folder, desktop)
            window.take_over()
            yield window
        finally:
            process.kill()
