"""Changing a league's settings."""
