"""The log, and taking an entry of it back."""
