"""The real bot on a simulated Discord, for the demo and the tests."""
