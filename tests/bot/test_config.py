"""config.toml as people save and type it."""

import random
import tomllib
from pathlib import Path

import pytest

from bot.cli.doctor import examine
from bot.config import Config, load_config
from core.errors import Refusal

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
CLEAN = '# Zoë’s\ndatabase = "data/league.db"\nlog_level = "debug"\n'


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(tmp_path / "config.toml")

    return load


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        *(CLEAN.replace("debug", typed) for typed in ("DEBUG", " Debug ", "debug.", "ｄｅｂｕｇ")),
        CLEAN.replace("log_level", "Log-Level").replace("database", "DATABASE"),
        CLEAN.replace(".db", ".db "),
    ],
)
def test_every_form_reads_the_same(load, tmp_path, content):
    assert load(content) == Config(database=tmp_path / "data/league.db", log_level="debug")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("\nlog_level = “debug”", "line 2, .* straight quotes"),
        ("log_level = debug", 'line 1, .* like log_level = "info"'),
        ("log_level: debug", "line 1, "),
        ('log_level = "debug', "line 1, "),
        (f"```toml\n{CLEAN}```\n", "line 1, "),
        (CLEAN.replace(" = ", "\xa0=\xa0"), "line 2, "),
        ('database = "C:\\Users\\ann\\league.db"', "line 1, .* / in a path"),
        ('log_level = "info"\nlog_level = "debug"\n', "overwrite .*line 2, "),
        ('log_level = "info"\nLOG_LEVEL = "debug"', "twice"),
        ('[roundkeeper]\nlog_level = "debug"', "no sections"),
        ('log_level = ""', "debug, info, warning or error"),
        ('database = "Zoë.db"'.encode("cp1252"), "save it as UTF-8"),
        ("DISCORD_TOKEN=secret", "line 1, .* environment"),
        ('log_level = "secret"', "debug, info"),
        ('DISCORD_TOKEN = "secret"', "environment"),
        ("database = " + "[" * 5000, "Write each line"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(load, content, said):
    with pytest.raises(Refusal, match=said) as refusal:
        load(content)
    assert "secret" not in str(refusal.value)


def test_damage_gives_a_config_or_one_line(load):
    chance = random.Random(1)
    for _ in range(300):
        data = bytearray(CLEAN.encode())
        at = chance.randrange(len(data))
        data[at : at + chance.randrange(3)] = chance.choices(
            b"\"'=[]{}\\\n#~.\0\xa0\xff1", k=chance.randrange(3)
        )
        try:
            assert isinstance(load(bytes(data)), Config)
        except Refusal as refusal:
            assert "\n" not in str(refusal)


def test_the_example_config_gives_every_key_its_default():
    assert set(tomllib.loads(EXAMPLE.read_text())) == set(Config.__struct_fields__)
    assert load_config(EXAMPLE) == Config(database=EXAMPLE.parent / "roundkeeper.db")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ('databse = "x.db"', "Try database"),
        ("database = 3", "path"),
        ('database = "C:\\temp\\new.db"', "with /"),
        ('log_level = "loud"', "log_level"),
        ("database =", "line 1"),
        ('token = "secret"', "DISCORD_TOKEN"),
    ],
)
def test_a_wrong_config_gets_one_line(tmp_path, content, advice):
    (tmp_path / "config.toml").write_text(content + "\n")
    with pytest.raises(Refusal, match=advice) as refusal:
        load_config(tmp_path / "config.toml")
    assert "\n" not in str(refusal.value) and "secret" not in str(refusal.value)


def test_addresses_are_read(load):
    config = load('web_listen = "[::1]:8080"\nweb_url = "https://example.org/leagues/"')
    assert (config.web_address, config.web_url) == (("::1", 8080), "https://example.org/leagues")


@pytest.mark.parametrize(
    "line",
    [
        "web_listen = 8080",
        'web_listen = ":8080"',
        'web_listen = "localhost"',
        'web_listen = "localhost:99999"',
        'web_listen = "a..b:80"',
        'web_url = "example.org"',
        'web_url = "https://example.org/a b"',
        'web_url = "https://example.org/?a"',
    ],
)
def test_a_wrong_address_names_its_key(load, line):
    with pytest.raises(Refusal, match=line.split()[0]):
        load(line)


@pytest.mark.parametrize("line", ['web_listen = "127.0.0.1:8080"', 'web_url = "https://example.org"'])
async def test_the_doctor_notes_one_key_without_the_other(load, line):
    assert any(["web_url" in text async for level, text in examine(load(line)) if level == "note"])
