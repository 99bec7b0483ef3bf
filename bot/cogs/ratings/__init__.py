"""Ratings and careers across the seasons of a series."""
