"""The public page: a league as plain values, made into one HTML file, and served."""
