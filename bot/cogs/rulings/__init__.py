"""Moderators deciding games, and taking steps back."""
