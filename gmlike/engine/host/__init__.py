"""What stands in for the machine (clock, display, files, input devices), and the limits and error reports around it."""
