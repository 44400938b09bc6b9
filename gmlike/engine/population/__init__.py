"""Which instances exist, and how rooms place and remove them."""
