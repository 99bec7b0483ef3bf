"""Game sites: asking them politely, and bringing their answers into leagues."""
