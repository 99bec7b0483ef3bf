"""Moderators deciding games."""
