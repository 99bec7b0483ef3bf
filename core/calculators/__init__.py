"""Tie-breaks worked out from typed figures, without a league. Each `calculate` gives an Explanation."""
