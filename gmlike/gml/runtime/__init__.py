"""What compiled GML calls where Python has no plain way to say the same."""
