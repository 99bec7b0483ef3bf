"""The life of a league.

`state.League` is the fold of `events`. A rule, in `rules`, is given a `change.Change` and records
events and `notices` on it, or raises a Refusal. `consequences` then adds what follows from any
change, and `announcements` the notices for the cards that it has touched.
"""
