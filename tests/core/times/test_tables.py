import os
import subprocess
import sys
from importlib.resources import files

ASK = """
from datetime import datetime
from core.times import suggest_zones, zone_info
print(datetime(2027, 1, 15, tzinfo=zone_info("America/Vancouver")).isoformat())
print("America/Atlantis" in suggest_zones("Atlantis"))
"""


def test_the_systems_own_tables_are_never_read(tmp_path):
    """British Columbia has stayed on UTC-7 since March 2026. Older tables give it Los Angeles's winter."""
    old_rules = files("tzdata.zoneinfo").joinpath("America/Los_Angeles").read_bytes()
    (tmp_path / "America").mkdir()
    for city in ("Vancouver", "Atlantis"):
        (tmp_path / "America" / city).write_bytes(old_rules)
    system = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", ASK], env=system, text=True)
    assert said.split() == ["2027-01-15T00:00:00-07:00", "False"]
