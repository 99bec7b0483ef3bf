"""Every setting, once: this table feeds /league set, the settings' cards and forms, /rules and the docs."""

import re
from fractions import Fraction
from functools import lru_cache

from core import limits
from core.errors import Refusal
from core.language import Saying, say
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

_KNOCKOUT_TO_COME = Condition(
    lambda league: A_KNOCKOUT.holds(league) and league.cut is None, A_KNOCKOUT.warning
)

_LEAGUE = (
    Setting(
        "name",
        Saying("Name", "of a league"),
        kinds.NAME,
        Saying("What the league is called"),
        quiet=True,
        lasting=True,
    ),
    Setting(
        "about",
        Saying("Our rules"),
        kinds.ABOUT,
        Saying("Your own rules, which players read under Rules; links work"),
        also=("rules", "description"),
    ),
    Setting(
        "how_to_play",
        Saying("How to play"),
        kinds.HOW_TO_PLAY,
        Saying("One line for every match card, like 45+45 on Lichess"),
        also=("time control",),
    ),
    Setting(
        "language",
        Saying("Language"),
        kinds.LANGUAGE,
        Saying("The language of the league's cards, pictures and page"),
        quiet=True,
        lasting=True,
        also=("idioma", "sprache", "langue"),
    ),
)
_FORMAT = (
    Setting(
        "format",
        Saying("Format", "of a competition"),
        kinds.choice(LeagueFormat),
        Saying("Swiss, everyone meets everyone, a knockout or open play; fixed from round 1"),
        needs=NOT_BEGUN,
    ),
    Setting(
        "rounds",
        Saying("Number of rounds"),
        kinds.whole(1, limits.ROUNDS, "4", "5", "7", auto=None),
        Saying(
            "How many rounds; auto fits the field, and fewer shorten a round robin", "typed in English: auto"
        ),
        needs=Condition(lambda league: A_TABLE.holds(league) and league.settings.has_rounds),
    ),
    Setting(
        "any_order",
        Saying("In any order"),
        kinds.SWITCH,
        Saying("All of a round robin's games are open from the start"),
        needs=Condition(lambda league: not league.round and league.settings.format.cycles),
    ),
    Setting(
        "max_games",
        Saying("Most games a player"),
        kinds.whole(1, limits.GAMES_EACH, "6", "10", off=None),
        Saying("In open play, how many games each can have"),
        needs=OPEN_PLAY,
    ),
    Setting(
        "max_meetings",
        Saying("Most games a pair"),
        kinds.whole(1, limits.GAMES_EACH, "1", "2", off=None),
        Saying("In open play, how often the same two can meet; off is unlimited", "typed in English: off"),
        needs=OPEN_PLAY,
    ),
    Setting(
        "min_games",
        Saying("Games needed for a place"),
        kinds.whole(1, limits.GAMES_EACH, "3", "5", off=None),
        Saying("In open play, whoever has fewer stands below the line"),
        scoring=True,
        needs=OPEN_PLAY,
    ),
    Setting(
        "rank_by",
        Saying("Players rank by"),
        kinds.choice(RankBy),
        Saying("In open play: points, points a game, or a Glicko-2 rating"),
        scoring=True,
        needs=OPEN_PLAY,
        also=("ladder",),
    ),
    Setting(
        "boards",
        Saying("Team boards"),
        kinds.whole(1, limits.BOARDS, "4", "6", "1", off=None),
        Saying("Boards in a team match; 1 if a team plays as one side"),
        needs=NOT_BEGUN,
        also=("team",),
    ),
    Setting(
        "lineup_deadline",
        Saying("Line-ups lock", "a setting: when"),
        kinds.duration(MINUTE, 7 * DAY, "12h", "1d", off=None),
        Saying("How long before a scheduled round comes out; off is when it does", "typed in English: off"),
        needs=BOARDS,
    ),
    Setting(
        "groups",
        Saying("Groups"),
        kinds.whole(2, limits.GROUPS, "2", "4", off=None),
        Saying("How many groups the players are split into, by snake seeding"),
        needs=Condition(lambda league: NOT_BEGUN.holds(league) and NOT_OPEN.holds(league)),
        also=("pools",),
    ),
    Setting(
        "cut_size",
        Saying("Top cut", "those who go on to the knockout"),
        kinds.whole(2, limits.PLAYERS, "4", "8", off=None),
        Saying("How many go through to a knockout after the last round"),
        needs=A_TABLE,
        also=("cut", "playoff", "playoffs", "knockout"),
    ),
    Setting(
        "elimination",
        Saying("Knockout", "a format"),
        kinds.choice(Elimination),
        Saying("Whether a knockout's players are out after one loss, or two"),
        needs=_KNOCKOUT_TO_COME,
        also=("double elimination",),
    ),
    Setting(
        "third_place",
        Saying("Third-place match"),
        kinds.SWITCH,
        Saying("Whether the losing semi-finalists of a single knockout play each other"),
        needs=Condition(
            lambda league: (
                _KNOCKOUT_TO_COME.holds(league) and league.settings.elimination is Elimination.SINGLE
            ),
            A_KNOCKOUT.warning,
        ),
    ),
    Setting(
        "pairing",
        Saying("Pairing system"),
        kinds.choice(Engine),
        Saying("Our own Swiss pairer, or FIDE's Dutch system"),
        needs=A_SWISS,
    ),
    Setting(
        "seeding", Saying("Seeding"), kinds.choice(Seeding), Saying("What decides start numbers"), quiet=True
    ),
    Setting(
        "colours",
        Saying("White and Black"),
        kinds.SWITCH,
        Saying("Whether games have White and Black"),
        also=("colors",),
    ),
    Setting(
        "extra_games",
        Saying("Extra games"),
        kinds.SWITCH,
        Saying("Players left without a game can find each other for a friendly"),
        needs=Condition(lambda league: NO_TEAMS.holds(league) and league.settings.has_rounds),
    ),
)
_TIME = (
    Setting(
        "starts",
        Saying("Play starts", "a setting: when"),
        kinds.MOMENT,
        Saying("When the first games come out by themselves, like Monday 19:00"),
        needs=NOT_BEGUN,
        also=("start",),
    ),
    Setting(
        "closes",
        Saying("Play ends", "a setting: when"),
        kinds.END,
        Saying("When open play, or a round robin in any order, ends, like 31 March"),
        needs=Condition(lambda league: not (league.settings.has_rounds or league.cut)),
        also=("end",),
    ),
    Setting(
        "round_length",
        Saying("Length of a round"),
        kinds.duration(SHORTEST, 90 * DAY, "7d", "14d", "50m", off=None),
        Saying("From a round's announcement to its deadline; weekly days round it off"),
    ),
    Setting(
        "deadline",
        Saying("Weekly deadline"),
        kinds.DEADLINE,
        Saying("When in the week rounds end, like Sunday 23:59, or Saturday, Sunday"),
        needs=WITH_ROUNDS,
    ),
    Setting(
        "auto_advance",
        Saying("New rounds come out"),
        kinds.ADVANCE,
        Saying(
            "At weekly slots, like Monday 19:00; once all results are in; or off, by hand",
            "typed in English: off",
        ),
        needs=WITH_ROUNDS,
    ),
    Setting(
        "timezone",
        Saying("Time zone"),
        kinds.ZONE,
        Saying("The time zone of the league's days and times, like New York"),
    ),
    Setting(
        "default_time",
        Saying("Set time for games"),
        kinds.WEEKLY,
        Saying("A weekly time at which games are played, unless both players move theirs"),
        needs=WITH_ROUNDS,
        also=("kick-off", "kickoff"),
    ),
    Setting(
        "review_time",
        Saying("Time to review a draft"),
        kinds.duration(MINUTE, 3 * DAY, "1h", "10m", off=0),
        Saying("How long moderators see a draft before the bot publishes it"),
        quiet=True,
        needs=Condition(
            lambda league: league.settings.auto_advance,
            Saying("“{setting}” does nothing until new rounds come out by themselves."),
        ),
    ),
)
_RESULTS = (
    Setting(
        "confirm_hours",
        Saying("Time to confirm a report"),
        kinds.hours(0, 720, "24", "48", "0.25", "0", off=None),
        Saying(
            "Hours until an unanswered report stands; 0 is at once, off is never", "typed in English: off"
        ),
    ),
    Setting(
        "claim_hours",
        Saying("Time to answer a no-show claim"),
        kinds.hours(Fraction(1, 100), 720, "24", "48", "0.25"),
        Saying("Hours to object to a no-show claim"),
    ),
    Setting(
        "grace",
        Saying("How late a player may be"),
        kinds.duration(MINUTE, 2 * HOUR, "10m", "30m", auto=None),
        Saying(
            "Until a no-show can be claimed; auto is 15 minutes, or less in a short round",
            "typed in English: auto",
        ),
        also=("lateness",),
    ),
    Setting(
        "auto_rule",
        Saying("Forfeit no-shows at the deadline"),
        kinds.SWITCH,
        Saying("Rule the clear cases at the deadline without a moderator"),
        needs=Condition(lambda league: NOT_OPEN.holds(league) or has_knockout(league)),
    ),
    Setting(
        "unplayed_at_deadline",
        Saying("A game that was not played"),
        kinds.choice(UnplayedRule),
        Saying("What it is at the deadline, if neither player is clearly to blame"),
        needs=Condition(lambda league: A_TABLE.holds(league) and NOT_OPEN.holds(league)),
    ),
    Setting(
        "strike_limit",
        Saying("Limit of no-shows"),
        kinds.whole(1, 99, "1", "2", "3", off=None),
        Saying("No-shows until a player is left out; with fixtures, until you are asked"),
    ),
    Setting(
        "site",
        Saying("Game site"),
        kinds.SITE,
        Saying("The site that games are played on, and results taken from"),
        needs=Condition(lambda league: league.settings.colours or league.settings.site),
        also=("lichess",),
    ),
    Setting(
        "site_game",
        Saying("Game on the site"),
        kinds.TERMS,
        Saying("What a league game there must be, like 45+45 rated", "typed in English: rated"),
        needs=A_SITE,
    ),
    Setting(
        "require_link",
        Saying("Joining needs a linked account"),
        kinds.SWITCH,
        Saying("Whether joining needs an account on the site, which then gives the rating"),
        quiet=True,
        needs=A_SITE,
    ),
)
_JOINING = (
    Setting(
        "sign_ups",
        Saying("Sign-ups"),
        kinds.OPEN,
        Saying("Whether people can join or rejoin by themselves"),
        quiet=True,
    ),
    Setting(
        "approve_sign_ups",
        Saying("Approve each sign-up"),
        kinds.SWITCH,
        Saying("Newcomers wait until a moderator lets them in"),
        quiet=True,
    ),
    Setting(
        "join_from_anywhere",
        Saying("Join from any channel"),
        kinds.SWITCH,
        Saying("Whether members who cannot see the channel can join"),
        quiet=True,
    ),
    Setting(
        "player_cap",
        Saying("Seats", "how many can join"),
        kinds.whole(2, limits.PLAYERS, "16", "32", off=None),
        Saying("Seats; later joiners go on a waitlist"),
        quiet=True,
    ),
    Setting(
        "check_in",
        Saying("Check-in"),
        kinds.SWITCH,
        Saying("Pair only those who check in for round 1"),
        quiet=True,
        needs=Condition(
            lambda league: NOT_BEGUN.holds(league) and NO_TEAMS.holds(league) and NOT_OPEN.holds(league)
        ),
    ),
    Setting(
        "decklists",
        Saying("Deck lists"),
        kinds.choice(DeckLists),
        Saying("Players hand one in by round 1; who sees it besides moderators"),
        also=("deck", "decks"),
    ),
    Setting(
        "ask_rating",
        Saying("Ask for a rating"),
        kinds.SWITCH,
        Saying("Ask for a rating on joining"),
        quiet=True,
    ),
    Setting(
        "ask_game_name",
        Saying("Ask for an in-game name"),
        kinds.SWITCH,
        Saying("Ask for an in-game name on joining"),
        quiet=True,
    ),
    Setting(
        "questions",
        Saying("Questions at sign-up"),
        kinds.QUESTIONS,
        Saying("Up to three, with ; between them; opponents see the answers"),
        quiet=True,
    ),
    Setting(
        "late_entry_points",
        Saying("A round missed by joining late"),
        kinds.BYE,
        Saying("What each round missed by joining late is worth"),
        scoring=True,
        needs=A_SWISS,
    ),
    Setting(
        "requested_byes",
        Saying("Rounds off allowed"),
        kinds.whole(0, limits.ROUNDS, "0", "1", "2"),
        Saying("How many rounds off a player may ask for"),
        needs=A_SWISS,
    ),
    Setting(
        "requested_bye_points",
        Saying("A round off is worth"),
        kinds.BYE,
        Saying("What a round off asked for with /bye is worth"),
        needs=A_SWISS,
    ),
    Setting(
        "last_round_byes",
        Saying("Last round off", "a setting: whether it can be skipped"),
        kinds.SWITCH,
        Saying("Whether the last round can be asked off"),
        needs=A_SWISS,
    ),
)
_SEASONS = (
    Setting(
        "series",
        Saying("Series", "of seasons"),
        kinds.SERIES,
        Saying("A name shared by every division and season of one competition"),
        quiet=True,
        lasting=True,
        also=("season", "seasons"),
    ),
    Setting(
        "division",
        Saying("Division", "a level of a league"),
        kinds.whole(1, limits.DIVISIONS, "1", "2", "3", off=None),
        Saying("Its level in the season; 1 is the top, and several can share one"),
        needs=A_SERIES,
        quiet=True,
        lasting=True,
    ),
    Setting(
        "promote",
        Saying("Promotion places"),
        kinds.whole(1, limits.PLAYERS, "1", "2", off=None),
        Saying("How many go up a level for the next season; as many come down"),
        needs=A_SERIES,
        lasting=True,
        also=("promotion", "relegation"),
    ),
    Setting(
        "min_rating",
        Saying("Lowest rating"),
        kinds.RATING,
        Saying("The lowest rating that may join"),
        quiet=True,
    ),
    Setting(
        "max_rating",
        Saying("Highest rating"),
        kinds.RATING,
        Saying("The highest rating that may join"),
        quiet=True,
    ),
    Setting(
        "categories",
        Saying("Rating classes"),
        kinds.CATEGORIES,
        Saying("Classes with a table and a winner of their own, like U1600, U2000"),
        needs=NO_TEAMS,
        also=("classes", "category"),
    ),
    Setting(
        "public_page",
        Saying("Public page"),
        kinds.SWITCH,
        Saying("Whether names and results are on the web, for anyone with the link"),
        lasting=True,
        also=("web", "website"),
    ),
)
_DISCORD = (
    Setting(
        "channel",
        Saying("League channel"),
        kinds.CHANNEL,
        Saying("The channel the league lives in"),
        quiet=True,
    ),
    Setting(
        "moderator_role",
        Saying("Moderator role"),
        kinds.ROLE,
        Saying("A role that may moderate, besides Manage Server"),
        quiet=True,
    ),
    Setting(
        "moderator_channel",
        Saying("Moderator channel"),
        kinds.CHANNEL,
        Saying("Where the panel, ruling cards and drafts go; keep it private"),
        quiet=True,
    ),
    Setting(
        "threads",
        Saying("A thread for each game"),
        kinds.SWITCH,
        Saying("A public thread for each game"),
        quiet=True,
    ),
    Setting(
        "games_channel",
        Saying("Channel for threads"),
        kinds.CHANNEL_OR_FORUM,
        Saying("Another channel or a forum for the games' threads, to keep the league's quiet"),
        quiet=True,
    ),
    Setting(
        "feed_channel",
        Saying("Channel for times and results"),
        kinds.CHANNEL,
        Saying("It gets a line, without pings, for each agreed time and each result"),
        quiet=True,
        also=("feed",),
    ),
    Setting(
        "player_role",
        Saying("Player role"),
        kinds.ROLE,
        Saying("A role that the bot gives to everyone playing"),
        quiet=True,
    ),
    Setting(
        "live_standings",
        Saying("Live standings"),
        kinds.SWITCH,
        Saying("One standings message that keeps itself up to date"),
        quiet=True,
    ),
)
# Buttons carry these keys.
SECTIONS = {
    "league": Section(Saying("Name, rules and language"), _LEAGUE),
    "time": Section(Saying("Days and times"), _TIME),
    "format": Section(Saying("Format", "of a competition"), _FORMAT),
    "match": Section(Saying("What a match is"), MATCH),
    "scoring": Section(Saying("Points and tie-breaks"), SCORING),
    "results": Section(Saying("Results and no-shows"), _RESULTS),
    "joining": Section(Saying("Joining and rounds off"), _JOINING),
    "seasons": Section(Saying("Divisions and seasons"), _SEASONS),
    "discord": Section(Saying("Channels and roles"), _DISCORD),
    "house": Section(Saying("Fine points of scoring"), FINE_POINTS),
}
SETTINGS = {setting.name: setting for section in SECTIONS.values() for setting in section.settings}


@lru_cache(maxsize=4096)  # every name and help text, in every language
def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]+", "", folded(text))


def _names(setting: Setting) -> list[str]:
    return [_squeezed(word) for word in (setting.name, setting.title(), setting.title.english, *setting.also)]


def search(text: str) -> list[Setting]:
    """The best fit first: by a whole name, then by part of one, then by what it does."""
    wanted = _squeezed(text)
    by_name = [setting for setting in SETTINGS.values() if any(wanted in name for name in _names(setting))]
    by_help = [
        setting
        for setting in SETTINGS.values()
        if wanted in _squeezed(setting.help()) and setting not in by_name
    ]
    return sorted(by_name, key=lambda setting: wanted not in _names(setting)) + by_help


def find_setting(text: str) -> Setting:
    found = search(text)
    if found and _squeezed(text) in _names(found[0]):
        return found[0]
    if found and text:
        hint = say("Did you mean {names}?", names=found[0].name)
    else:
        hint = did_you_mean(text, SETTINGS).strip() or say("Pick one from the list.")
    raise Refusal(say("There is no setting called {text}.", text=quoted(text)) + f" {hint}")


def section_of(setting: Setting) -> str:
    return next(key for key, section in SECTIONS.items() if setting in section.settings)


def differences(before: League, after: League) -> list[Setting]:
    """The preset is left out, as it only sums others up."""
    return [
        setting
        for setting in SETTINGS.values()
        if setting.name != "preset" and setting.value(before) != setting.value(after)
    ]
