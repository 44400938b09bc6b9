"""Features that cannot affect play. They are skipped, but return handles and store settings so that games run."""
