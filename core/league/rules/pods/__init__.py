"""Tables of several players."""
