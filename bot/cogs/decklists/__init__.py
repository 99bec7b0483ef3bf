"""Deck lists."""
