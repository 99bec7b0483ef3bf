"""The match card, and players settling a result between them."""
