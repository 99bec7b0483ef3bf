"""All that is Lichess's: its addresses, its replies and its words for things."""

import re
from collections.abc import Sequence
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct

from bot.sites.client import Client, SiteFault
from bot.sites.source import Profile
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.records import Standing
from core.league.rules.sites.matching import Ending, SiteGame
from core.league.settings.sites import STANDARD, Terms
from core.typed import quoted

T = TypeVar("T")

MOST_GAMES = 100  # a search streams 20 a second
MOST_USERS = 300
_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{1,29}"
_Name = Annotated[str, Meta(pattern=rf"^{_NAME}\Z")]
_Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{8}\Z")]
# Pages whose names have the length of a game's ID, or of that and a player's four characters.
_PAGES = {"analysis", "training", "practice", "streamer", "insights", "timeline", "password"}
_VARIANTS = {"kingofthehill": "kingOfTheHill", "racingkings": "racingKings", "threecheck": "threeCheck"}
_SPEEDS = ((30, "ultraBullet"), (180, "bullet"), (480, "blitz"), (1500, "rapid"))  # below so many seconds
_ENDINGS = {
    **dict.fromkeys(("created", "started"), Ending.UNFINISHED),
    **dict.fromkeys(("draw", "stalemate", "insufficientMaterialClaim"), Ending.DRAWN),
    "aborted": Ending.ABORTED,
}
_BY_WINNER = ("mate", "resign", "outoftime", "timeout", "variantEnd")
_WINNERS = {"white": Ending.WHITE_WON, "black": Ending.BLACK_WON, None: Ending.DRAWN}


class _Perf(Struct):
    rating: int = 0
    games: int = 0
    prov: bool = False


class _About(Struct):
    bio: str = ""


class _User(Struct, rename="camel"):
    username: _Name
    disabled: bool = False
    tos_violation: bool = False
    perfs: dict[str, _Perf] = {}
    profile: _About | None = None

    @property
    def standing(self) -> Standing:
        if self.disabled:
            return Standing.CLOSED
        return Standing.FLAGGED if self.tos_violation else Standing.GOOD


class _Account(Struct):
    id: str


class _Player(Struct):
    user: _Account | None = None

    @property
    def account(self) -> str:
        return self.user.id.lower() if self.user else ""


class _Players(Struct):
    white: _Player
    black: _Player


class _Clock(Struct):
    initial: int
    increment: int


class _Game(Struct, rename="camel"):
    id: _Id
    rated: bool
    variant: str
    created_at: Annotated[int, Meta(ge=0, lt=2**43)]
    status: str
    players: _Players
    winner: str | None = None
    clock: _Clock | None = None


class _Challenge(Struct):
    id: _Id


def _read(body: bytes | None, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body or b"", type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise SiteFault("a reply that makes no sense") from None


def _rating(user: _User, terms: Terms | None) -> int | None:
    """That of the league's kind of game, unless it is provisional and another kind's is better founded."""
    if terms is None:
        kinds = []
    elif terms.variant != STANDARD:
        kinds = [_VARIANTS.get(terms.variant, terms.variant)]
    else:
        seconds = terms.minutes * 60 + 40 * terms.increment
        kinds = [next((speed for below, speed in _SPEEDS if seconds < below), "classical")]
    perfs = filter(None, map(user.perfs.get, [*kinds, "classical", "rapid", "blitz", "bullet"]))
    played = [perf for perf in perfs if perf.games and 0 < perf.rating <= limits.RATING]  # or it shows 1500
    established = (perf for perf in played if not perf.prov)
    best = next(established, None) or max(played, key=lambda perf: perf.games, default=None)
    return best.rating if best else None


class Lichess:
    def __init__(self, url: str) -> None:
        self.client = Client(url)
        hosts = rf"(?:\w+\.)?lichess\.org|{re.escape(urlsplit(url).netloc + urlsplit(url).path)}"
        self._links = re.compile(
            rf"(?<![\w.@/-])(?:https?://)?(?:{hosts})/(?:game/export/|embed/(?:game/)?)?"
            r"([a-z0-9]{8})(?:[\w-]{4})?(?![\w-])",
            re.ASCII | re.IGNORECASE,
        )

    @property
    def biography_page(self) -> str:
        return f"{self.client.url}/account/profile"

    def name_in(self, typed: str) -> str:
        """The name is also read from a link to the profile."""
        found = re.fullmatch(rf"\S*/@/({_NAME})(?:[/?#]\S*)?|@? *({_NAME})", typed.strip(" <>.,"))
        if not found:
            raise Refusal(
                say(
                    "{text} is not a Lichess user name. Give it as your profile shows it.",
                    text=quoted(typed),
                )
            )
        return found[1] or found[2]

    def games_in(self, text: str) -> list[str]:
        return [game_id for game_id in dict.fromkeys(self._links.findall(text)) if game_id not in _PAGES]

    async def profile(self, league: int, name: str, terms: Terms | None = None) -> Profile | None:
        if (body := await self.client.ask(league, f"/api/user/{name}")) is None:
            return None
        user = _read(body, _User)
        if user.username.lower() != name.lower():
            raise SiteFault("another account than was asked for")
        biography = user.profile.bio if user.profile else ""
        return Profile(user.username, user.standing, biography, _rating(user, terms))

    async def standings(self, league: int, names: Sequence[str]) -> dict[str, Standing]:
        users: list[_User] = []
        for start in range(0, len(names), MOST_USERS):
            some = ",".join(names[start : start + MOST_USERS]).lower()
            users += _read(await self.client.ask(league, "/api/users", post=some), list[_User])
        return {user.username.lower(): user.standing for user in users}

    async def game(self, league: int, game_id: str) -> SiteGame:
        body = await self.client.ask(league, f"/game/export/{game_id}", query={"moves": "false"})
        return SiteGame(self._link(game_id), Ending.UNKNOWN) if body is None else self._game(body)

    async def games_between(self, league: int, first: str, second: str, since: int) -> list[SiteGame]:
        query = {"vs": second, "since": str(since * 1000), "sort": "dateAsc", "max": str(MOST_GAMES)}
        body = await self.client.ask(
            league,
            f"/api/games/user/{first}",
            "application/x-ndjson",
            query | {"moves": "false", "ongoing": "true"},
        )
        if body is None:
            raise SiteFault("status 404")
        lines = [line for line in body.splitlines() if line.strip()]
        if len(lines) >= MOST_GAMES:
            raise SiteFault("more games than one search holds")
        return [self._game(line) for line in lines]

    async def challenge(self, league: int, white: str, black: str, terms: Terms, title: str) -> str:
        form = {
            "clock.limit": str(terms.minutes * 60),
            "clock.increment": str(terms.increment),
            "rated": "true" if terms.rated else "false",
            "variant": _VARIANTS.get(terms.variant, terms.variant),
            "name": title,
            "users": f"{white},{black}",
        }
        made = _read(await self.client.ask(league, "/api/challenge/open", post=form), _Challenge)
        return self._link(made.id)  # not the reply's own address, which could lead players anywhere

    def _link(self, game_id: str) -> str:
        return f"{self.client.url}/{game_id}"

    def _game(self, body: bytes) -> SiteGame:
        game = _read(body, _Game)
        ending = _WINNERS.get(game.winner) if game.status in _BY_WINNER else _ENDINGS.get(game.status)
        return SiteGame(
            self._link(game.id),
            ending or Ending.ODD,
            game.created_at // 1000,
            game.players.white.account,
            game.players.black.account,
            (game.clock.initial, game.clock.increment) if game.clock else None,
            game.variant.lower(),
            game.rated,
            abandoned=game.status == "timeout",  # a fallen flag is "outoftime"
        )
