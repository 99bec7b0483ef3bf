"""Every setting, once: this table feeds /league set, the settings' cards and forms, /rules and the docs."""

import re
from fractions import Fraction

from core import limits
from core.errors import Refusal
from core.league.settings import DAY, MINUTE, DeckLists, Elimination, Engine, LeagueFormat, Seeding, kinds
from core.league.settings.rhythm import SHORTEST
from core.league.settings.scoring import FINE_POINTS, MATCH, SCORING
from core.league.settings.setting import (
    A_KNOCKOUT,
    A_SERIES,
    A_SITE,
    A_SWISS,
    A_TABLE,
    BOARDS,
    NO_TEAMS,
    NOT_BEGUN,
    NOT_OPEN,
    OPEN_PLAY,
    WITH_ROUNDS,
    Condition,
    Section,
    Setting,
)
from core.league.settings.values import HOUR, UnplayedRule
from core.league.stages import has_knockout
from core.league.state import League
from core.tournament import RankBy
from core.typed import did_you_mean, folded, quoted

_KNOCKOUT_TO_COME = Condition(lambda league: A_KNOCKOUT.holds(league) and league.cut is None)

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
        "Swiss, everyone meets everyone, a knockout or open play; fixed from round 1",
        needs=NOT_BEGUN,
    ),
    Setting(
        "rounds",
        "Number of rounds",
        kinds.whole(1, limits.ROUNDS, "4", "5", "7", auto=None),
        "How many rounds; auto fits the field, and fewer shorten a round robin",
        needs=Condition(lambda league: A_TABLE.holds(league) and league.settings.has_rounds),
    ),
    Setting(
        "any_order",
        "In any order",
        kinds.SWITCH,
        "All of a round robin's games are open from the start",
        needs=Condition(lambda league: not league.round and league.settings.format.cycles),
    ),
    Setting(
        "max_games",
        "Most games a player",
        kinds.whole(1, limits.GAMES_EACH, "6", "10", off=None),
        "In open play, how many games each can have",
        needs=OPEN_PLAY,
    ),
    Setting(
        "max_meetings",
        "Most games a pair",
        kinds.whole(1, limits.GAMES_EACH, "1", "2", off=None),
        "In open play, how often the same two can meet; off is unlimited",
        needs=OPEN_PLAY,
    ),
    Setting(
        "min_games",
        "Games needed for a place",
        kinds.whole(1, limits.GAMES_EACH, "3", "5", off=None),
        "In open play, whoever has fewer stands below the line",
        scoring=True,
        needs=OPEN_PLAY,
    ),
    Setting(
        "rank_by",
        "Players rank by",
        kinds.choice(RankBy),
        "In open play: points, points a game, or a Glicko-2 rating",
        scoring=True,
        needs=OPEN_PLAY,
        also=("ladder",),
    ),
    Setting(
        "boards",
        "Team boards",
        kinds.whole(1, limits.BOARDS, "4", "6", "1", off=None),
        "Boards in a team match; 1 if a team plays as one side",
        needs=NOT_BEGUN,
        also=("team",),
    ),
    Setting(
        "lineup_deadline",
        "Line-ups lock",
        kinds.duration(MINUTE, 7 * DAY, "12h", "1d", off=None),
        "How long before a scheduled round comes out; off is when it does",
        needs=BOARDS,
    ),
    Setting(
        "groups",
        "Groups",
        kinds.whole(2, limits.GROUPS, "2", "4", off=None),
        "How many groups the players are split into, by snake seeding",
        needs=Condition(lambda league: NOT_BEGUN.holds(league) and NOT_OPEN.holds(league)),
        also=("pools",),
    ),
    Setting(
        "cut_size",
        "Top cut",
        kinds.whole(2, limits.PLAYERS, "4", "8", off=None),
        "How many go through to a knockout after the last round",
        needs=A_TABLE,
        also=("cut", "playoff", "playoffs", "knockout"),
    ),
    Setting(
        "elimination",
        "Knockout",
        kinds.choice(Elimination),
        "Whether a knockout's players are out after one loss, or two",
        needs=_KNOCKOUT_TO_COME,
        also=("double elimination",),
    ),
    Setting(
        "third_place",
        "Third-place match",
        kinds.SWITCH,
        "Whether the losing semi-finalists of a single knockout play each other",
        needs=Condition(
            lambda league: (
                _KNOCKOUT_TO_COME.holds(league) and league.settings.elimination is Elimination.SINGLE
            )
        ),
    ),
    Setting(
        "pairing",
        "Pairing system",
        kinds.choice(Engine),
        "Our own Swiss pairer, or FIDE's Dutch system",
        needs=A_SWISS,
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
        needs=Condition(lambda league: NO_TEAMS.holds(league) and league.settings.has_rounds),
    ),
)
_TIME = (
    Setting(
        "starts",
        "Play starts",
        kinds.MOMENT,
        "When the first games come out by themselves, like Monday 19:00",
        needs=NOT_BEGUN,
        also=("start",),
    ),
    Setting(
        "closes",
        "Play ends",
        kinds.END,
        "When open play, or a round robin in any order, ends, like 31 March",
        needs=Condition(lambda league: not (league.settings.has_rounds or league.cut)),
        also=("end",),
    ),
    Setting(
        "round_length",
        "Length of a round",
        kinds.duration(SHORTEST, 90 * DAY, "7d", "14d", "50m", off=None),
        "From a round's announcement to its deadline; weekly days round it off",
    ),
    Setting(
        "deadline",
        "Weekly deadline",
        kinds.DEADLINE,
        "When in the week rounds end, like Sunday 23:59, or Saturday, Sunday",
        needs=WITH_ROUNDS,
    ),
    Setting(
        "auto_advance",
        "New rounds come out",
        kinds.ADVANCE,
        "At weekly slots, like Monday 19:00; once all results are in; or off, by hand",
        needs=WITH_ROUNDS,
    ),
    Setting("language", "Language", kinds.LANGUAGE, "The language of the league's cards, pictures and page"),
    Setting(
        "timezone", "Time zone", kinds.ZONE, "The time zone of the league's days and times, like New York"
    ),
    Setting(
        "default_time",
        "Set time for games",
        kinds.WEEKLY,
        "A weekly time at which games are played, unless both players move theirs",
        needs=WITH_ROUNDS,
        also=("kick-off", "kickoff"),
    ),
    Setting(
        "review_time",
        "Time to review a draft",
        kinds.duration(MINUTE, 3 * DAY, "1h", "10m", off=0),
        "How long moderators see a draft before the bot publishes it",
        quiet=True,
        needs=Condition(
            lambda league: league.settings.auto_advance, "until new rounds come out by themselves"
        ),
    ),
)
_RESULTS = (
    Setting(
        "confirm_hours",
        "Time to confirm a report",
        kinds.amount(0, 720, "24", "48", "0.25", "0", off=None),
        "Hours until an unanswered report stands; 0 is at once, off is never",
    ),
    Setting(
        "claim_hours",
        "Time to answer a no-show claim",
        kinds.amount(Fraction(1, 100), 720, "24", "48", "0.25"),
        "Hours to object to a no-show claim",
    ),
    Setting(
        "grace",
        "How late a player may be",
        kinds.duration(MINUTE, 2 * HOUR, "10m", "30m", auto=None),
        "Until a no-show can be claimed; auto is 15 minutes, or less in a short round",
        also=("lateness",),
    ),
    Setting(
        "auto_rule",
        "Forfeit no-shows at the deadline",
        kinds.SWITCH,
        "Rule the clear cases at the deadline without a moderator",
        needs=Condition(lambda league: NOT_OPEN.holds(league) or has_knockout(league)),
    ),
    Setting(
        "unplayed_at_deadline",
        "A game that was not played",
        kinds.choice(UnplayedRule),
        "What it is at the deadline, if neither player is clearly to blame",
        needs=Condition(lambda league: A_TABLE.holds(league) and NOT_OPEN.holds(league)),
    ),
    Setting(
        "strike_limit",
        "Limit of no-shows",
        kinds.whole(1, 99, "1", "2", "3", off=None),
        "No-shows until a player is left out; with fixtures, until you are asked",
    ),
    Setting(
        "site",
        "Game site",
        kinds.SITE,
        "The site that games are played on, and results taken from",
        needs=Condition(lambda league: league.settings.colours or league.settings.site),
        also=("lichess",),
    ),
    Setting(
        "site_game",
        "Game on the site",
        kinds.TERMS,
        "What a league game there must be, like 45+45 rated",
        needs=A_SITE,
    ),
    Setting(
        "require_link",
        "Joining needs a linked account",
        kinds.SWITCH,
        "Whether joining needs an account on the site, which then gives the rating",
        quiet=True,
        needs=A_SITE,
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
        needs=Condition(
            lambda league: NOT_BEGUN.holds(league) and NO_TEAMS.holds(league) and NOT_OPEN.holds(league)
        ),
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
        "questions",
        "Questions at sign-up",
        kinds.QUESTIONS,
        "Up to three, with ; between them; opponents see the answers",
        quiet=True,
    ),
    Setting(
        "late_entry_points",
        "A round missed by joining late",
        kinds.BYE,
        "What each round missed by joining late is worth",
        scoring=True,
        needs=A_SWISS,
    ),
    Setting(
        "requested_byes",
        "Rounds off allowed",
        kinds.whole(0, limits.ROUNDS, "0", "1", "2"),
        "How many rounds off a player may ask for",
        needs=A_SWISS,
    ),
    Setting(
        "requested_bye_points",
        "A round off is worth",
        kinds.BYE,
        "What a round off asked for with /bye is worth",
        needs=A_SWISS,
    ),
    Setting(
        "last_round_byes",
        "Last round off",
        kinds.SWITCH,
        "Whether the last round can be asked off",
        needs=A_SWISS,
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
        "Its level in the season; 1 is the top, and several can share one",
        needs=A_SERIES,
        quiet=True,
        lasting=True,
    ),
    Setting(
        "promote",
        "Promotion places",
        kinds.whole(1, limits.PLAYERS, "1", "2", off=None),
        "How many go up a level for the next season; as many come down",
        needs=A_SERIES,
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
        needs=NO_TEAMS,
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
        "Another channel or a forum for the games' threads, to keep the league's quiet",
        quiet=True,
    ),
    Setting(
        "feed_channel",
        "Channel for times and results",
        kinds.CHANNEL,
        "It gets a line, without pings, for each agreed time and each result",
        quiet=True,
        also=("feed",),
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
# Buttons carry these keys.
SECTIONS = {
    "league": Section("Name and rules", _LEAGUE),
    "time": Section("Days and times", _TIME),
    "format": Section("Format", _FORMAT),
    "match": Section("What a match is", MATCH),
    "scoring": Section("Points and tie-breaks", SCORING),
    "results": Section("Results and no-shows", _RESULTS),
    "joining": Section("Joining and rounds off", _JOINING),
    "seasons": Section("Divisions and seasons", _SEASONS),
    "discord": Section("Channels and roles", _DISCORD),
    "house": Section("Fine points of scoring", FINE_POINTS),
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
