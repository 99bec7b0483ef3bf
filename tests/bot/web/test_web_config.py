import pytest

from bot.cli.doctor import examine
from bot.config import load_config
from core.errors import Refusal


@pytest.fixture
def configured(tmp_path):
    def load(text):
        (tmp_path / "config.toml").write_text(text)
        return load_config(tmp_path / "config.toml")

    return load


def test_addresses_are_read(configured):
    config = configured('web_listen = "[::1]:8080"\nweb_url = "https://example.org/leagues/"')
    assert (config.web_address, config.web_url) == (("::1", 8080), "https://example.org/leagues")


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"web_listen = {it}"
            for it in ("8080", '":8080"', '"localhost"', '"localhost:99999"', '"a..b:80"')
        ),
        *(f'web_url = "{it}"' for it in ("example.org", "https://example.org/a b", "https://example.org/?a")),
    ],
)
def test_a_wrong_address_names_its_key(configured, line):
    with pytest.raises(Refusal, match=line.split()[0]):
        configured(line)


@pytest.mark.parametrize("line", ['web_listen = "127.0.0.1:8080"', 'web_url = "https://example.org"'])
async def test_the_doctor_notes_one_key_without_the_other(configured, line):
    assert any(["web_url" in text async for level, text in examine(configured(line)) if level == "note"])
