"""The rules of a league, by feature. Each takes a Change first; `consequences.run` runs one."""
