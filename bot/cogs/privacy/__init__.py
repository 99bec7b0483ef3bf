"""What is kept, and getting rid of it."""
