"""A league as a whole: making it, setting it up, running it from the panel, and finding one's way."""
