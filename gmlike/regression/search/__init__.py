"""The coverage-guided search for input, which `cover`, `port` and `explore` share."""
