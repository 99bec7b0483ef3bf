"""The table, its pictures and its working."""
