"""The six `ds_*` data structures."""
