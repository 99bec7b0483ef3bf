"""Team leagues."""
