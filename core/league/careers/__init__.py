"""What adds up across seasons: a `digest` of each league, their `series` of ratings, and its `tables`."""
