"""Claiming that an opponent did not come."""
