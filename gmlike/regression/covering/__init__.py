"""`cover`: turning a search into a few traces, and saying what they run."""
