"""The debugger. `control` holds its state, `view` draws it, and `gestures` takes the mouse. None needs a window."""
