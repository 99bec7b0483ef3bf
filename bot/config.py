"""config.toml: what whoever hosts the bot can choose. A league's own settings are made in Discord."""

import tomllib
from os import PathLike
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from core.errors import Refusal
from core.formats.text import decode
from core.typed import did_you_mean, listed, quoted

DEFAULT_PATH = Path("config.toml")


class Config(msgspec.Struct, frozen=True):
    database: Path = Path("roundkeeper.db")
    log_level: Literal["debug", "info", "warning", "error"] = "info"


def load_config(path: str | PathLike[str] | None = None) -> Config:
    """Without a path: config.toml if there is one, or else the defaults."""
    if path is None and not DEFAULT_PATH.exists():
        return Config()
    file = Path(path or DEFAULT_PATH)
    try:
        config = _parse(decode(file.read_bytes()))
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from None
    except (Refusal, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        problem = str(error).replace("`$.", "`").rstrip(".")
        raise Refusal(f"{file}: {problem}. config.example.toml shows every key.") from None
    return replace(config, database=file.parent / config.database.expanduser())


def _parse(text: str) -> Config:
    values = tomllib.loads(text)
    for key in values:
        if "token" in key.lower():
            raise Refusal("the token does not belong in this file; set DISCORD_TOKEN in the environment")
        if key not in Config.__struct_fields__:
            keys = Config.__struct_fields__
            hint = (
                did_you_mean(key, keys).rstrip("?").replace("Did you mean", "Try")
                or f" Use {listed(keys, 'or')}"
            )
            raise Refusal(f"there is no key {quoted(key)}.{hint}")
    return msgspec.convert(values, Config, strict=False, dec_hook=_read_path)


def _read_path(_kind: type, value: object) -> Path:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise ValueError("expected a path in quotes, with / rather than \\")
    return Path(value)
