# These folders' own test files are part of the fixtures.
collect_ignore = ["ported", "system_maths"]
