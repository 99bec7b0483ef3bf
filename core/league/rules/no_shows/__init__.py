"""Claiming that an opponent did not come, and the strikes that follow."""
