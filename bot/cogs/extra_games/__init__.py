"""A game for those who were left without one."""
