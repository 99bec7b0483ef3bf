"""The calculators' forms."""
