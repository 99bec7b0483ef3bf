"""Who plays: joining, seats, rounds off and leaving."""
