"""Drawing. Each function adds to the draw list, which only a window turns into pixels."""
