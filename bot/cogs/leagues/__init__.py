"""Creating, listing and ending leagues."""
