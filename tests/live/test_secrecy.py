import os
import subprocess
import sys
from pathlib import Path

from tests.live.conftest import CHANNEL, STAND_INS_TOKEN, TOKEN

CARELESS = """
import logging
from tests.live.conftest import STAND_INS_TOKEN

def log_in(token):
    padded = "x" * 105 + token + "x" * 200  # pytest would cut it short in the middle of the token
    logging.warning(token)
    print(token)
    raise ValueError(f"{token} is refused")

def test_it():
    log_in(STAND_INS_TOKEN)
"""


def test_no_failure_shows_the_token(tmp_path):
    (tmp_path / "test_careless.py").write_text(CARELESS)
    offline = os.environ | {TOKEN: "", CHANNEL: "", "PYTHONPATH": str(Path(__file__).parents[2])}
    command = [sys.executable, "-m", "pytest", "-p", "tests.live.conftest", "--showlocals"]
    said = subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True).stdout
    assert "ValueError: (the token) is refused" in said
    assert STAND_INS_TOKEN[:8] not in said
