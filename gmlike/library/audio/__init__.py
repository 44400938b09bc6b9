"""Audio. Playback is simulated from the sounds' lengths and game time; the window only makes it audible."""
