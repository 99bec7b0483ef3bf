"""A league as plain values and sentences, which the cogs and the web page share."""
