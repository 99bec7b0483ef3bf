"""Players settling a result between them."""
