"""What is kept beside the log: Discord IDs, names and free text, so that they can be erased."""

from enum import Enum

from msgspec import Struct


class Home(Struct, frozen=True):
    """A league's name, its organiser's own words, and its places in Discord."""

    name: str
    server: int
    channel: int
    moderator_role: int | None = None
    moderator_channel: int | None = None
    player_role: int | None = None
    games_channel: int | None = None
    feed_channel: int | None = None
    about: str | None = None
    how_to_play: str | None = None
    series: str | None = None
    season: int = 0  # the same for the leagues of one season, and larger for a later one
    division: int | None = None
    relegates: int = 0  # how many go down; it follows from the other divisions of its season
    bans: tuple[tuple[int, str], ...] = ()  # from the series: a disqualified entry, and its fingerprint
    public_page: bool = False
    page_key: str = ""  # its secret address, drawn anew whenever the page is turned on

    @property
    def threads_in(self) -> int:
        return self.games_channel or self.channel


class Standing(Enum):
    """Whether a game site has closed or flagged an account. Only moderators are shown it."""

    GOOD = "good"
    CLOSED = "closed"
    FLAGGED = "flagged"


class Person(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int  # league-local: all that events know of them
    name: str
    account: int | None = None  # None for a guest
    handle: str = ""  # the Discord user name, so that "@name" finds them
    game_name: str = ""  # what they go by in the game itself
    decklist: str = ""  # a link or the list itself, as it was handed in
    zone: str = ""  # as of the latest offer in one of their games, for its card
    twin: int = 1  # 2 for the second player to take a name
    barred: str = ""  # a fingerprint of an erased player's ID, by which the season's rules find them
    site_name: str = ""  # a copy of their link, while the league has a site
    site_standing: Standing = Standing.GOOD
    alias: str = ""  # random, and shared by an erased player's entries in one series
    stranger: str = ""  # a fingerprint of the ID that an import gave for this guest, for an erasure to find
    answers: dict[str, str] = {}  # to the league's questions, by question

    @property
    def label(self) -> str:
        return self.name if self.twin == 1 else f"{self.name} ({self.twin})"


class Note(Struct, frozen=True, gc=False):
    """A reason or a link that somebody gave."""

    number: int
    author: int | None
    text: str


class Thread(Struct, frozen=True):
    game: int
    channel: int


class Upload(Struct, frozen=True):
    """The message that holds the screenshot which a note links to."""

    note: int
    channel: int
    message: int


Record = Home | Person | Note | Thread | Upload
