"""Reference material that is kept beside the repository, not in it."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
EVENTS = SHARED / "events"
OPENAPI = SHARED / "discord-api" / "openapi.json"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference material in ../shared is absent")
