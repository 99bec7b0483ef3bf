"""Whether the bot can do its work in this server, and what it could not."""
