"""The log and results in words."""
