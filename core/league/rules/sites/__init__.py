"""Results that a game site has witnessed."""
