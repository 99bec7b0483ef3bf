"""Rounds: drafting and announcing them, their deadlines, groups and the knockout."""
