"""What the bot needs of a site. Each question names the league that asks, and may raise SiteFault."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bot.sites.client import Client
from core.league.records import Standing
from core.league.rules.sites.matching import SiteGame
from core.league.settings.sites import Terms


class Profile(NamedTuple):
    name: str
    standing: Standing
    biography: str
    rating: int | None  # for the terms that were asked about


class Source(Protocol):
    client: Client

    @property
    def biography_page(self) -> str:
        """Where people edit their own."""

    def name_in(self, typed: str) -> str:
        """Refuses what cannot be an account's name."""

    def games_in(self, text: str) -> list[str]:
        """The IDs in its links to games."""

    async def profile(self, league: int, name: str, terms: Terms | None = None) -> Profile | None: ...

    async def standings(self, league: int, names: Sequence[str]) -> dict[str, Standing]:
        """The answer is keyed by name in lower case."""

    async def game(self, league: int, game_id: str) -> SiteGame: ...

    async def games_between(self, league: int, first: str, second: str, since: int) -> list[SiteGame]:
        """Running and aborted ones too, and perhaps games against others."""

    async def challenge(self, league: int, white: str, black: str, terms: Terms, title: str) -> str:
        """A link at which only those two can play."""
