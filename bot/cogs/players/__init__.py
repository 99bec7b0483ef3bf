"""Who plays: joining, rounds off, leaving, deck lists, and what is kept about a person."""
