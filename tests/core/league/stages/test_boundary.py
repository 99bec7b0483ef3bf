"""A league's format is asked about only in its stages, its settings, its events and imports."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[4]
QUESTION = re.compile(r"(league|before|after|now|self)\.cut\b|\.cycles\b|settings\.format\b")


def test_no_other_code_asks_for_the_format():
    files = [*(ROOT / "bot").rglob("*.py"), *(ROOT / "core" / "league").rglob("*.py")]
    asking = {it.parent.name for it in files if QUESTION.search(it.read_text(encoding="utf-8"))}
    assert asking == {"stages", "settings", "events", "archive", "files"}
