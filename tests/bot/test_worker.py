"""The process that takes long jobs off the bot."""

import subprocess
import sys

SCRIPT = """
import asyncio
from bot.worker import Worker
print(asyncio.run(Worker().run(pow, 2, 10)))
"""


def test_a_host_script_is_not_run_again_in_the_worker(tmp_path):
    (tmp_path / "host.py").write_text(SCRIPT)
    ran = subprocess.run([sys.executable, "host.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("1024\n", "")
