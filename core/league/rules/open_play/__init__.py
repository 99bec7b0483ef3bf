"""Play without rounds: open play, and a round robin in any order."""
