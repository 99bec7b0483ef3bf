"""The SQLite file: the event log, the records beside it and the outbox. All SQL is here."""
