"""Series: their divisions, and the step from one season to the next."""
