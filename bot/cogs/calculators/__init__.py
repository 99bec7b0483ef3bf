"""Tie-break calculators that need no league."""
