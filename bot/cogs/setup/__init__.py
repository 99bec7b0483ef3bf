"""Setting a league up by taps."""
