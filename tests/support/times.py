"""Virtual time, which starts on Thursday 1 January 2026 at 00:00 UTC."""

from datetime import UTC, datetime

START = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
