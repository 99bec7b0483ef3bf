"""Drafting and announcing rounds."""
