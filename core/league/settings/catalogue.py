"""Every setting, once: this table feeds /league set, the settings' cards and forms, /rules and the docs."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from core import limits
from core.errors import Refusal
from core.league.records import Home
from core.league.settings import DAY, MINUTE, DeckLists, Elimination, Engine, LeagueFormat, Seeding, kinds
from core.league.settings.kinds import Kind
from core.league.settings.presets import preset_of
from core.league.settings.rhythm import SHORTEST
from core.league.state import League
from core.tournament import OpenMatches, Primary
from core.typed import did_you_mean, folded, quoted


class Condition(NamedTuple):
    """When a setting matters. The menus leave it out at other times."""

    holds: Callable[[League], object]
    words: str = ""  # to follow “It does nothing”; none if setting it is refused


@dataclass(frozen=True)
class Setting:
    name: str  # a field of Settings, or of Home
    title: str
    kind: Kind
    help: str
    scoring: bool = False  # it can change ranks
    quiet: bool = False  # players need not be told of a change
    needs: Condition | None = None
    lasting: bool = False  # it can be set after the league has ended
    also: tuple[str, ...] = ()  # what else people call it

    @property
    def in_home(self) -> bool:
        return self.name in Home.__struct_fields__

    def applies(self, league: League) -> bool:
        return not self.needs or bool(self.needs.holds(league))

    def value(self, league: League) -> Any:
        if self.name == "preset":
            return preset_of(league.settings)
        return getattr(league.home if self.in_home else league.settings, self.name)

    def shown(self, league: League) -> str:
        return self.kind.show(self.value(league))


@dataclass(frozen=True)
class Section:
    title: str
    settings: tuple[Setting, ...]


_NOT_BEGUN = Condition(lambda league: not league.round)
_NO_CUT_YET = Condition(lambda league: league.cut is None)
_A_TABLE = Condition(lambda league: league.stage.has_table, "in a knockout")
_A_SWISS = Condition(lambda league: not league.table_stage.has_fixtures, "outside a Swiss")
_BOARDS = Condition(lambda league: league.settings.has_boards, "until teams play on several boards")
_A_SITE = Condition(lambda league: league.settings.site, "until a game site is set")
_A_SERIES = Condition(lambda league: league.home.series, "until the league is in a series")

_LEAGUE = (
    Setting("name", "Name", kinds.NAME, "What the league is called", quiet=True),
    Setting(
        "about",
        "Our rules",
        kinds.ABOUT,
        "Your own rules, which players read under Rules; links work",
        also=("rules", "description"),
    ),
    Setting(
        "how_to_play",
        "How to play",
        kinds.HOW_TO_PLAY,
        "One line for every match card, like 45+45 on Lichess",
        also=("time control",),
    ),
)
_FORMAT = (
    Setting(
        "format",
        "Format",
        kinds.choice(LeagueFormat),
        "Swiss, everyone meets everyone, or a knockout; fixed from round 1",
        needs=_NOT_BEGUN,
    ),
    Setting(
        "rounds",
        "Number of rounds",
        kinds.whole(1, limits.ROUNDS, "4", "5", "7", auto=None),
        "How many rounds; auto fits the field at round 1",
        needs=Condition(lambda league: _A_SWISS.holds(league) and _A_TABLE.holds(league)),
    ),
    Setting(
        "boards",
        "Team boards",
        kinds.whole(1, limits.BOARDS, "4", "6", "1", off=None),
        "Boards in a team match; 1 if a team plays as one side",
        needs=_NOT_BEGUN,
        also=("team",),
    ),
    Setting(
        "lineup_deadline",
        "Line-ups lock",
        kinds.duration(MINUTE, 7 * DAY, "12h", "1d", off=None),
        "How long before a scheduled round comes out; off is when it does",
        needs=_BOARDS,
    ),
    Setting(
        "groups",
        "Groups",
        kinds.whole(2, limits.GROUPS, "2", "4", off=None),
        "How many groups the players are split into, by snake seeding",
        needs=_NOT_BEGUN,
        also=("pools",),
    ),
    Setting(
        "cut_size",
        "Top cut",
        kinds.whole(2, limits.PLAYERS, "4", "8", off=None),
        "How many go through to a knockout after the last round",
        needs=_A_TABLE,
        also=("cut", "playoff", "playoffs", "knockout"),
    ),
    Setting(
        "elimination",
        "Knockout",
        kinds.choice(Elimination),
        "Whether a knockout's players are out after one loss, or two",
        needs=_NO_CUT_YET,
        also=("double elimination",),
    ),
    Setting(
        "third_place",
        "Third-place match",
        kinds.SWITCH,
        "Whether the losing semi-finalists of a single knockout play each other",
        needs=_NO_CUT_YET,
    ),
    Setting(
        "pairing",
        "Pairing system",
        kinds.choice(Engine),
        "Our own Swiss pairer, or FIDE's Dutch system",
        needs=_A_SWISS,
    ),
    Setting("seeding", "Seeding", kinds.choice(Seeding), "What decides start numbers", quiet=True),
    Setting(
        "colours", "White and Black", kinds.SWITCH, "Whether games have White and Black", also=("colors",)
    ),
    Setting(
        "extra_games",
        "Extra games",
        kinds.SWITCH,
        "Players left without a game can find each other for a friendly",
    ),
)
_TIME = (
    Setting(
        "starts",
        "Round 1 comes out",
        kinds.MOMENT,
        "When round 1 is paired and published by itself, like Monday 19:00",
        needs=_NOT_BEGUN,
        also=("start",),
    ),
    Setting(
        "round_length",
        "Length of a round",
        kinds.duration(SHORTEST, 90 * DAY, "7d", "14d", "50m", off=None),
        "From a round's announcement to its deadline; weekly days round it off",
    ),
    Setting(
        "deadline", "Weekly deadline", kinds.WEEKLY, "A weekly moment at which rounds end, like Sunday 23:59"
    ),
    Setting(
        "auto_advance",
        "New rounds come out",
        kinds.ADVANCE,
        "At a weekly slot, like Monday 19:00; once all results are in; or off, by hand",
    ),
    Setting(
        "timezone", "Time zone", kinds.ZONE, "The time zone of the league's days and times, like New York"
    ),
    Setting(
        "review_time",
        "Time to review a draft",
        kinds.duration(MINUTE, 3 * DAY, "1h", "10m", off=0),
        "How long moderators see a draft before the bot publishes it",
        quiet=True,
    ),
)
_RESULTS = (
    Setting(
        "confirm_hours",
        "Time to confirm a report",
        kinds.amount(0, 720, "24", "48", "0.25", "0", off=None),
        "Hours until an unanswered report stands; 0 is at once, off is never",
    ),
    Setting("require_score", "Reports need a score", kinds.SWITCH, "Whether a report needs a score"),
    Setting(
        "match_length",
        "Best of",
        kinds.whole(1, 99, "3", "5", off=None),
        "Best of how many games; off allows any score",
    ),
    Setting(
        "claim_hours",
        "Time to answer a no-show claim",
        kinds.amount(Fraction(1, 100), 720, "24", "48", "0.25"),
        "Hours to object to a no-show claim",
    ),
    Setting(
        "auto_rule",
        "Forfeit no-shows at the deadline",
        kinds.SWITCH,
        "Rule the clear cases at the deadline without a moderator",
    ),
    Setting(
        "strike_limit",
        "No-shows until left out",
        kinds.whole(1, 99, "1", "2", "3", off=None),
        "No-shows until a player is left out of pairings",
        needs=_A_SWISS,
    ),
    Setting(
        "site",
        "Game site",
        kinds.SITE,
        "The site that games are played on, and results taken from",
        also=("lichess",),
    ),
    Setting(
        "site_game",
        "Game on the site",
        kinds.TERMS,
        "What a league game there must be, like 45+45 rated",
        needs=_A_SITE,
    ),
    Setting(
        "require_link",
        "Joining needs a linked account",
        kinds.SWITCH,
        "Whether joining needs an account on the site, which then gives the rating",
        quiet=True,
        needs=_A_SITE,
    ),
)
_SCORING = (
    Setting(
        "preset",
        "Game",
        kinds.PRESET,
        "Points, byes, colours, match length, seeding and tie-breaks at once",
        scoring=True,
    ),
    Setting("points", "Points", kinds.POINTS, "Points for a win, a draw and a loss", scoring=True),
    Setting(
        "match_points",
        "Match points",
        kinds.POINTS,
        "For a team match won, drawn and lost",
        scoring=True,
        needs=_BOARDS,
    ),
    Setting(
        "primary_score",
        "Teams rank by",
        kinds.choice(Primary),
        "Match points, or the game points of all boards",
        scoring=True,
        needs=_BOARDS,
    ),
    Setting(
        "tiebreaks",
        "Tie-breaks",
        kinds.TIEBREAKS,
        "What separates players level on points, in order",
        scoring=True,
        also=("tiebreak", "tiebreaker", "tiebreakers"),
    ),
    Setting(
        "chances",
        "Can I still make it?",
        kinds.SWITCH,
        "A button on the standings that tells players their chances",
        quiet=True,
    ),
    Setting(
        "bye_points",
        "Points for the bye",
        kinds.amount(0, 100, "0", "0.5", win=None),
        "Points for the odd player's bye",
        scoring=True,
        needs=_A_SWISS,
    ),
    Setting(
        "awarded_score",
        "Score of a forfeit or bye",
        kinds.SCORE,
        "The score given for a forfeit win or a full bye",
        scoring=True,
    ),
)
_JOINING = (
    Setting(
        "sign_ups", "Sign-ups", kinds.OPEN, "Whether people can join or rejoin by themselves", quiet=True
    ),
    Setting(
        "approve_sign_ups",
        "Approve each sign-up",
        kinds.SWITCH,
        "Newcomers wait until a moderator lets them in",
        quiet=True,
    ),
    Setting(
        "join_from_anywhere",
        "Join from any channel",
        kinds.SWITCH,
        "Whether members who cannot see the channel can join",
        quiet=True,
    ),
    Setting(
        "player_cap",
        "Seats",
        kinds.whole(2, limits.PLAYERS, "16", "32", off=None),
        "Seats; later joiners go on a waitlist",
        quiet=True,
    ),
    Setting(
        "check_in",
        "Check-in",
        kinds.SWITCH,
        "Pair only those who check in for round 1",
        quiet=True,
        needs=_NOT_BEGUN,
    ),
    Setting(
        "decklists",
        "Deck lists",
        kinds.choice(DeckLists),
        "Players hand one in by round 1; who sees it besides moderators",
        also=("deck", "decks"),
    ),
    Setting("ask_rating", "Ask for a rating", kinds.SWITCH, "Ask for a rating on joining", quiet=True),
    Setting(
        "ask_game_name",
        "Ask for an in-game name",
        kinds.SWITCH,
        "Ask for an in-game name on joining",
        quiet=True,
    ),
    Setting(
        "late_entry_points",
        "A round missed by joining late",
        kinds.BYE,
        "What each round missed by joining late is worth",
        scoring=True,
        needs=_A_SWISS,
    ),
    Setting(
        "requested_byes",
        "Rounds off allowed",
        kinds.whole(0, limits.ROUNDS, "0", "1", "2"),
        "How many rounds off a player may ask for",
        needs=_A_SWISS,
    ),
    Setting(
        "requested_bye_points",
        "A round off is worth",
        kinds.BYE,
        "What a round off asked for with /bye is worth",
        needs=_A_SWISS,
    ),
    Setting(
        "last_round_byes",
        "Last round off",
        kinds.SWITCH,
        "Whether the last round can be asked off",
        needs=_A_SWISS,
    ),
)
_SEASONS = (
    Setting(
        "series",
        "Series",
        kinds.SERIES,
        "A name shared by every division and season of one competition",
        quiet=True,
        lasting=True,
        also=("season", "seasons"),
    ),
    Setting(
        "division",
        "Division",
        kinds.whole(1, limits.DIVISIONS, "1", "2", "3", off=None),
        "Its level in the season; 1 is the top",
        needs=_A_SERIES,
        quiet=True,
        lasting=True,
    ),
    Setting(
        "promote",
        "Promotion places",
        kinds.whole(1, limits.PLAYERS, "1", "2", off=None),
        "How many swap with the division above for the next season",
        needs=_A_SERIES,
        lasting=True,
        also=("promotion", "relegation"),
    ),
    Setting("min_rating", "Lowest rating", kinds.RATING, "The lowest rating that may join", quiet=True),
    Setting("max_rating", "Highest rating", kinds.RATING, "The highest rating that may join", quiet=True),
    Setting(
        "categories",
        "Rating classes",
        kinds.CATEGORIES,
        "Classes with a table and a winner of their own, like U1600, U2000",
        also=("classes", "category"),
    ),
    Setting(
        "public_page",
        "Public page",
        kinds.SWITCH,
        "Whether names and results are on the web, for anyone with the link",
        lasting=True,
        also=("web", "website"),
    ),
)
_DISCORD = (
    Setting("channel", "League channel", kinds.CHANNEL, "The channel the league lives in", quiet=True),
    Setting(
        "moderator_role",
        "Moderator role",
        kinds.ROLE,
        "A role that may moderate, besides Manage Server",
        quiet=True,
    ),
    Setting(
        "moderator_channel",
        "Moderator channel",
        kinds.CHANNEL,
        "Where the panel, ruling cards and drafts go; keep it private",
        quiet=True,
    ),
    Setting("threads", "A thread for each game", kinds.SWITCH, "A public thread for each game", quiet=True),
    Setting(
        "games_channel",
        "Channel for threads",
        kinds.CHANNEL_OR_FORUM,
        "Another channel, or a forum, for the games' threads",
        quiet=True,
    ),
    Setting(
        "player_role", "Player role", kinds.ROLE, "A role that the bot gives to everyone playing", quiet=True
    ),
    Setting(
        "live_standings",
        "Live standings",
        kinds.SWITCH,
        "One standings message that keeps itself up to date",
        quiet=True,
    ),
)
_HOUSE_RULES = (
    Setting(
        "unplayed",
        "Unplayed rounds in tie-breaks",
        kinds.UNPLAYED,
        "What byes and forfeits count for in Buchholz and Sonneborn-Berger",
        scoring=True,
    ),
    Setting(
        "sb_factors",
        "Sonneborn-Berger by 1, ½, 0",
        kinds.SWITCH,
        "Weigh Sonneborn-Berger by 1, ½ and 0 instead of by points",
        scoring=True,
    ),
    Setting(
        "drawless",
        "A game without draws",
        kinds.SWITCH,
        "For games without draws: FIDE's unplayed rounds use half a win",
        scoring=True,
    ),
    Setting(
        "open_matches",
        "Open head-to-head games",
        kinds.choice(OpenMatches),
        "How head-to-head tables treat games not yet played",
        scoring=True,
    ),
    Setting(
        "h2h_points",
        "Head-to-head points",
        kinds.OWN_POINTS,
        "The point system of head-to-head tables",
        scoring=True,
    ),
    Setting(
        "h2h_forfeit_penalty",
        "Head-to-head forfeit penalty",
        kinds.amount(0, 100, "0", "1"),
        "What a forfeit costs in a head-to-head table",
        scoring=True,
    ),
)

# Buttons carry these keys.
SECTIONS = {
    "league": Section("Name and rules", _LEAGUE),
    "time": Section("Days and times", _TIME),
    "format": Section("Format", _FORMAT),
    "scoring": Section("Points and tie-breaks", _SCORING),
    "results": Section("Results and no-shows", _RESULTS),
    "joining": Section("Joining and rounds off", _JOINING),
    "seasons": Section("Divisions and seasons", _SEASONS),
    "discord": Section("Channels and roles", _DISCORD),
    "house": Section("Fine points of scoring", _HOUSE_RULES),
}
SETTINGS = {setting.name: setting for section in SECTIONS.values() for setting in section.settings}


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]+", "", folded(text))


def _names(setting: Setting) -> list[str]:
    return [_squeezed(word) for word in (setting.name, setting.title, *setting.also)]


def search(text: str) -> list[Setting]:
    """The best fit first: by a whole name, then by part of one, then by what it does."""
    wanted = _squeezed(text)
    by_name = [setting for setting in SETTINGS.values() if any(wanted in name for name in _names(setting))]
    by_help = [
        setting
        for setting in SETTINGS.values()
        if wanted in _squeezed(setting.help) and setting not in by_name
    ]
    return sorted(by_name, key=lambda setting: wanted not in _names(setting)) + by_help


def find_setting(text: str) -> Setting:
    found = search(text)
    if found and _squeezed(text) in _names(found[0]):
        return found[0]
    hint = f" Did you mean {found[0].name}?" if found and text else did_you_mean(text, SETTINGS)
    raise Refusal(f"There is no setting called {quoted(text)}.{hint or ' Pick one from the list.'}")


def section_of(setting: Setting) -> str:
    return next(key for key, section in SECTIONS.items() if setting in section.settings)


def differences(before: League, after: League) -> list[Setting]:
    """The preset is left out, as it only sums others up."""
    return [
        setting
        for setting in SETTINGS.values()
        if setting.name != "preset" and setting.value(before) != setting.value(after)
    ]
