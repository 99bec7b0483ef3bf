"""The real bot on a simulated Discord, for the demo and the tests. Nothing else uses simcord's internals."""
