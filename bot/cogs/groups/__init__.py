"""Groups: who is in which, and how they compare."""
