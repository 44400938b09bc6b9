# These folders' own test files are part of the fixtures.
collect_ignore = ["ported", "ported_language", "ported_timers", "system_maths"]
