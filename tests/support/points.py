"""Exact points to compare with."""

from fractions import Fraction

HALF = Fraction(1, 2)
