import os

import pytest

from tests.browser.page import CHROMIUM, NO_CHROMIUM


@pytest.fixture
def chromium():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_CHROMIUM)
