"""One game, from its players' side: agreeing a time, reporting, no-shows and extra games."""
