"""Drafting and publishing rounds."""
