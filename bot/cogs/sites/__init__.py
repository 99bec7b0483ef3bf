"""Game sites: linking an account there, and the games and results that come of it."""
