"""What needs a moderator, and what they decide."""
