"""config.toml: what whoever hosts the bot can choose. A league's own settings are made in Discord."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal, get_args, get_origin

import msgspec
from msgspec.structs import replace

from core.errors import Refusal
from core.formats.text import decode_with_doubts
from core.typed import did_you_mean, folded, listed, quoted

DEFAULT_PATH = Path("config.toml")

_HOST = r"(?:[\w-]{1,63}\.)*[\w-]{1,63}|\[[\da-fA-F:.]+\]"
_LISTEN = re.compile(rf"({_HOST}):(\d{{1,5}})", re.ASCII)
_URL = re.compile(rf"https?://(?:{_HOST})(?::\d{{1,5}})?(?:/[\w.~%-]+)*", re.ASCII)
_LINK = re.compile(rf"(?=.{{,512}}$)https?://(?:{_HOST})(?::\d{{1,5}})?(?:[/?#][!-;=?-~]*)?", re.ASCII)
_NO_TOKEN = "the token does not belong in this file; set DISCORD_TOKEN in the environment"


class Config(msgspec.Struct, frozen=True):
    database: Path = Path("roundkeeper.db")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    backup_folder: Path = Path("backups")
    backups_kept: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 7
    forget_after_days: Annotated[int, msgspec.Meta(ge=1, le=3650)] = 30
    hide_moderator_commands: bool = False
    web_listen: str = ""
    web_url: str = ""
    lichess_url: str = "https://lichess.org"
    privacy_url: str = ""
    status_listen: str = ""

    @property
    def web_address(self) -> tuple[str, int]:
        return _address(self.web_listen, 'web_listen is an address and a port, like "127.0.0.1:8080"')

    @property
    def status_address(self) -> tuple[str, int]:
        return _address(self.status_listen, 'status_listen is an address and a port, like "127.0.0.1:9090"')

    @property
    def backups(self) -> Path:
        return self.database.parent / self.backup_folder.expanduser()


def _address(listen: str, otherwise: str) -> tuple[str, int]:
    """The host and the port."""
    found = _LISTEN.fullmatch(listen)
    if not found or int(found[2]) > 65535:
        raise Refusal(otherwise)
    return found[1].strip("[]"), int(found[2])


def load_config(path: str | PathLike[str] | None = None) -> Config:
    """Without a path: config.toml if there is one, or else the defaults."""
    if path is None and not DEFAULT_PATH.exists():
        return Config()
    file = Path(path or DEFAULT_PATH)
    try:
        config = _parse(file.read_bytes())
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from None
    except (Refusal, msgspec.ValidationError) as error:
        problem = str(error).replace("`$.", "`").rstrip(".")
        raise Refusal(f"{file}: {problem}. config.example.toml shows every key.") from None
    return replace(config, database=file.parent / config.database)


def _parse(data: bytes) -> Config:
    text, guessed = decode_with_doubts(data)
    values = {}
    for typed, value in _read_toml(text).items():
        key = re.sub(r"[- ]", "_", folded(typed))
        if "token" in key:
            raise Refusal(_NO_TOKEN)
        if isinstance(value, dict):
            raise Refusal(f"this file has no sections; remove the heading {quoted(typed)}")
        if key in values:
            raise Refusal(f"{key} is given twice; remove one")
        # A wrong guess at a path would start an empty database.
        if guessed and not str(value).isascii():
            raise Refusal(f"the file is not in UTF-8, so the letters in {key} are in doubt; save it as UTF-8")
        if key not in Config.__struct_fields__:
            raise _unknown(key)
        values[key] = _choice(key, value)
    return _with_addresses_checked(msgspec.convert(values, Config, strict=False, dec_hook=_read_path))


def _unknown(key: str) -> Refusal:
    keys = Config.__struct_fields__
    hint = did_you_mean(key, keys).rstrip("?").replace("Did you mean", "Try") or f" Use {listed(keys, 'or')}"
    return Refusal(f"there is no key {quoted(key)}.{hint}")


def _with_addresses_checked(config: Config) -> Config:
    config = replace(
        config,
        lichess_url=config.lichess_url.strip().rstrip("/"),
        web_listen=config.web_listen.strip(),
        web_url=config.web_url.strip().rstrip("/"),
        privacy_url=config.privacy_url.strip(),
        status_listen=config.status_listen.strip(),
    )
    if not _URL.fullmatch(config.lichess_url):
        raise Refusal('lichess_url is where Lichess is, like "https://lichess.org"')
    if config.web_listen:
        _ = config.web_address  # refuses one that cannot be read
    if config.status_listen:
        _ = config.status_address
        if config.status_listen == config.web_listen and config.status_address[1]:
            raise Refusal("web_listen and status_listen need different ports")
    if config.privacy_url and not _LINK.fullmatch(config.privacy_url):
        raise Refusal('privacy_url is where your privacy policy is, like "https://example.org/privacy"')
    if config.web_url and not _URL.fullmatch(config.web_url):
        raise Refusal('web_url is where people reach the pages, like "https://leagues.example.org"')
    return config


def _read_toml(text: str) -> dict[str, object]:
    """The parser's complaint names the line and never quotes a value, which may be the token."""
    try:
        return tomllib.loads(f"{text}\n")
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f'{error}. Write each line like log_level = "info", with plain spaces, straight quotes at both '
            "ends, and / in a path. The token goes in DISCORD_TOKEN in the environment, not here"
        ) from None


def _choice(key: str, value: object) -> object:
    """One of a few words may be typed in any case."""
    kind = Config.__annotations__[key]
    origin: object = get_origin(kind)
    if origin is not Literal:
        return value
    if (word := folded(str(value)).rstrip(".")) not in get_args(kind):
        raise Refusal(f"{key} is {listed(get_args(kind), 'or')}")  # the value may be the token
    return word


def _read_path(_kind: type, value: object) -> Path:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise ValueError("expected a path in quotes, with / rather than \\")
    try:
        return Path(value.strip()).expanduser()
    except RuntimeError:
        raise ValueError("expected a path; the home folder that ~ stands for is not known") from None
