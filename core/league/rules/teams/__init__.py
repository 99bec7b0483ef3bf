"""Team leagues: rosters, line-ups, and the boards of a match."""
