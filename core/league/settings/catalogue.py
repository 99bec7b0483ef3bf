"""Every setting, once: this table feeds /league set, its autocomplete, /rules and the docs."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from msgspec.structs import asdict

from core import limits
from core.errors import Refusal
from core.league.records import Home
from core.league.settings import DAY, MINUTE, Engine, LeagueFormat, Seeding, kinds
from core.league.settings.kinds import Kind
from core.league.settings.presets import PRESETS
from core.league.state import League
from core.tournament import OpenMatches
from core.typed import did_you_mean, folded, quoted


@dataclass(frozen=True)
class Setting:
    name: str  # a field of Settings, or of Home
    kind: Kind
    help: str
    scoring: bool = False  # it can change ranks

    @property
    def in_home(self) -> bool:
        return self.name in Home.__struct_fields__

    def value(self, league: League) -> Any:
        if self.name == "preset":
            own = asdict(league.settings).items()
            return next(
                (name for name, values in PRESETS.items() if all(it in own for it in values.items())), None
            )
        return getattr(league.home if self.in_home else league.settings, self.name)

    def shown(self, league: League) -> str:
        return self.kind.show(self.value(league))


_TABLE = (
    Setting("name", kinds.NAME, "What the league is called"),
    Setting("channel", kinds.CHANNEL, "The channel the league lives in"),
    Setting("moderator_role", kinds.ROLE, "A role that may moderate, besides Manage Server"),
    Setting("moderator_channel", kinds.CHANNEL, "Where ruling cards and drafts go; keep it private"),
    Setting("games_channel", kinds.CHANNEL_OR_FORUM, "Another channel, or a forum, for the games' threads"),
    Setting("player_role", kinds.ROLE, "A role that the bot gives to everyone playing"),
    Setting(
        "rounds",
        kinds.whole(1, limits.ROUNDS, "4", "5", "7", auto=None),
        "How many rounds; auto fits the field at round 1",
    ),
    Setting(
        "preset",
        kinds.PRESET,
        "Points, byes, colours, match length, seeding and tie-breaks at once",
        scoring=True,
    ),
    Setting("format", kinds.choice(LeagueFormat), "Swiss, or everyone meets everyone; fixed from round 1"),
    Setting("pairing", kinds.choice(Engine), "Our own Swiss pairer, or FIDE's Dutch system"),
    Setting("seeding", kinds.choice(Seeding), "What decides start numbers"),
    Setting("colours", kinds.SWITCH, "Whether games have White and Black"),
    Setting("points", kinds.POINTS, "Points for a win, a draw and a loss", scoring=True),
    Setting(
        "bye_points",
        kinds.amount(0, 100, "0", "0.5", win=None),
        "Points for the odd player's bye",
        scoring=True,
    ),
    Setting("tiebreaks", kinds.TIEBREAKS, "What separates players level on points, in order", scoring=True),
    Setting(
        "confirm_hours",
        kinds.amount(0, 720, "24", "48", "0.25", "0", off=None),
        "Hours until an unanswered report stands; 0 is at once, off is never",
    ),
    Setting(
        "round_length",
        kinds.duration(5 * MINUTE, 90 * DAY, "7d", "14d", "50m", off=None),
        "The time from a round's announcement to its deadline",
    ),
    Setting("deadline", kinds.WEEKLY, "A weekly moment at which rounds end, like Sunday 23:59"),
    Setting("auto_advance", kinds.ADVANCE, "Publish rounds at a weekly slot, or once all results are in"),
    Setting("timezone", kinds.ZONE, "The time zone of the weekly deadline and slot"),
    Setting(
        "review_time",
        kinds.duration(MINUTE, 3 * DAY, "1h", "10m", off=0),
        "How long moderators see a draft before the bot publishes it",
    ),
    Setting(
        "claim_hours",
        kinds.amount(Fraction(1, 100), 720, "24", "48", "0.25"),
        "Hours to object to a no-show claim",
    ),
    Setting("auto_rule", kinds.SWITCH, "Rule the clear cases at the deadline without a moderator"),
    Setting(
        "strike_limit",
        kinds.whole(1, 99, "1", "2", "3", off=None),
        "No-shows until a player is left out of pairings",
    ),
    Setting("threads", kinds.SWITCH, "A public thread for each game"),
    Setting("extra_games", kinds.SWITCH, "Players left without a game can find each other for a friendly"),
    Setting("live_standings", kinds.SWITCH, "One standings message that keeps itself up to date"),
    Setting("check_in", kinds.SWITCH, "Pair only those who check in for round 1"),
    Setting(
        "player_cap",
        kinds.whole(2, limits.PLAYERS, "16", "32", off=None),
        "Seats; later joiners go on a waitlist",
    ),
    Setting("sign_ups", kinds.OPEN, "Whether people can join or rejoin by themselves"),
    Setting("join_from_anywhere", kinds.SWITCH, "Whether members who cannot see the channel can join"),
    Setting("ask_rating", kinds.SWITCH, "Ask for a rating on joining"),
    Setting("ask_game_name", kinds.SWITCH, "Ask for an in-game name on joining"),
    Setting("late_entry_points", kinds.BYE, "What each round missed by joining late is worth", scoring=True),
    Setting("requested_bye_points", kinds.BYE, "What a round off asked for with /bye is worth"),
    Setting(
        "requested_byes",
        kinds.whole(0, limits.ROUNDS, "0", "1", "2"),
        "How many rounds off a player may ask for",
    ),
    Setting("last_round_byes", kinds.SWITCH, "Whether the last round can be asked off"),
    Setting("require_score", kinds.SWITCH, "Whether a report needs a score"),
    Setting(
        "match_length", kinds.whole(1, 99, "3", "5", off=None), "Best of how many games; off allows any score"
    ),
    Setting("awarded_score", kinds.SCORE, "The score given for a forfeit win or a full bye", scoring=True),
    Setting(
        "unplayed",
        kinds.UNPLAYED,
        "What byes and forfeits count for in Buchholz and Sonneborn-Berger",
        scoring=True,
    ),
    Setting(
        "sb_factors", kinds.SWITCH, "Weigh Sonneborn-Berger by 1, ½ and 0 instead of by points", scoring=True
    ),
    Setting(
        "drawless",
        kinds.SWITCH,
        "For games without draws: FIDE's unplayed rounds use half a win",
        scoring=True,
    ),
    Setting(
        "open_matches",
        kinds.choice(OpenMatches),
        "How head-to-head tables treat games not yet played",
        scoring=True,
    ),
    Setting("h2h_points", kinds.OWN_POINTS, "The point system of head-to-head tables", scoring=True),
    Setting(
        "h2h_forfeit_penalty",
        kinds.amount(0, 100, "0", "1"),
        "What a forfeit costs in a head-to-head table",
        scoring=True,
    ),
)
SETTINGS = {setting.name: setting for setting in _TABLE}


def find_setting(text: str) -> Setting:
    name = re.sub(r"[\s-]+", "_", folded(text)).replace("colors", "colours").replace("tie_break", "tiebreak")
    if name not in SETTINGS:
        hint = did_you_mean(name, SETTINGS) or " Pick one from the list."
        raise Refusal(f"There is no setting called {quoted(text)}.{hint}")
    return SETTINGS[name]
