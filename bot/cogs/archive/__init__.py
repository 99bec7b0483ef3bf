"""Importing and exporting a league."""
