"""The game's window, the screen and the GUI layer. All are virtual, so the answers are the same on every machine."""
