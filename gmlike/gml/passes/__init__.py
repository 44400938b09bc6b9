"""The passes that prepare lowered Python to run: metering, then inlining, then finishing. A port skips them."""
