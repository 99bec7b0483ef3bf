"""The moderators' panel: how the league stands, and the next thing to do."""
