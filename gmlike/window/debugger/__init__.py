"""The debugger. `control` holds its state, `view` draws it, and `gestures` handles the mouse. None needs a window."""
