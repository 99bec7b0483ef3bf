"""Accounts on a game site, and the games and results that come of them."""
