"""The rules of a league, a file per topic. Each takes a Change first; `progress.run` runs one."""
