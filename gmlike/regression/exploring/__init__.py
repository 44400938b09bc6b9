"""Random play in search of the classic collision faults."""
