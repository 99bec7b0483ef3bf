"""What falls due, what the bot then does by itself, and giving more time."""
