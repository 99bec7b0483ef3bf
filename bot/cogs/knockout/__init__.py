"""The top cut and its bracket."""
