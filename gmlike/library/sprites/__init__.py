"""Reading, changing and creating sprites."""
