"""What a World looks up by name or number: assets, code, data structures; and its random generator and epsilon."""
