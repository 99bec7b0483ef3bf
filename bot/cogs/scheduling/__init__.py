"""Agreeing a time to play."""
