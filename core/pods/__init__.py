"""Tables of several players. In code each is a pod, as a table is a ranking."""
