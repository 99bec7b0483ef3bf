"""The table and its working, a player's season, chances and ratings."""
