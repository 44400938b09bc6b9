# The port's own test file is part of the fixture.
collect_ignore = ["ported"]
