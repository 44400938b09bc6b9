"""What only decorates. It is skipped, and yet hands out handles and remembers settings, so that games run on."""
