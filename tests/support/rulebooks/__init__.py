"""Real leagues: `leagues` describes them, `setting_up` and `playing` drive them, `sums` ranks them."""
