"""Reminders, deadlines and extensions."""
