"""A setting's value as people would say it."""

import textwrap
from fractions import Fraction

from bot.render.text import own_words, prose, when
from bot.views.calendar import spell_rhythm
from core.league.settings import kinds, timings
from core.league.settings.rhythm import rhythm_of
from core.league.settings.setting import Setting
from core.league.state import League
from core.numbers import counted
from core.pods.ranking import COUNT_BACK, WIN_RATE
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.scoring import parse_tiebreaks
from core.times import spell_duration

_WORDS = {
    "auto_advance": {"off": "when a moderator publishes them", "results": "once all results are in"},
    "starts": {"off": "when a moderator starts it"},
    "rounds": {"auto": "to fit the field"},
    "confirm_hours": {"off": "no limit"},
    "round_length": {"off": "no deadline"},
    "player_cap": {"off": "no limit"},
    "strike_limit": {"off": "no limit"},
    "unplayed_at_deadline": {
        "ask": "a moderator decides",
        "draw": "it counts as a draw",
        "nothing": "neither gets points",
        "postpone": "it is postponed",
    },
    "closes": {"off": "no end"},
    "max_games": {"off": "no limit"},
    "max_meetings": {"off": "no limit"},
    "rank_by": {"average": "points a game"},
    "knockout_length": {"off": "as before it"},
    "final_length": {"off": "as in the knockout"},
    "games_per_match": {"off": "not fixed"},
    "bye_points": {"win": "as for a win"},
    "elimination": {"single": "out after one loss", "double": "out after two losses"},
    "decklists": {
        "off": "not asked for",
        "hidden": "for moderators only",
        "opponents": "shown to each opponent",
        "open": "open to all from round 1",
    },
    "primary_score": {"match-points": "match points", "game-points": "game points"},
    "lineup_deadline": {"off": "when the round comes out"},
    "site": {"lichess": "Lichess"},
    "site_game": {"off": "any standard game"},
    "pairing": {"swiss": "Roundkeeper's own", "dutch": "FIDE Dutch"},
    "preset": {
        "chess": "Chess",
        "magic": "Magic, by its printed rules",
        "melee": "Magic, as on Melee",
        "pokemon": "Pokémon cards",
        "football": "Goals or points",
        "best-of": "Best of several",
        "score": "By the score itself",
        "commander": "Several players: Commander",
        "board-game": "Several players: a board game",
        "race": "Several players: a race",
        "none": "Win, draw or loss",
    },
}


def setting_word(setting: Setting, typed: str) -> str:
    plain = "none" if typed == "off" and setting.kind is not kinds.SWITCH else typed
    return _WORDS.get(setting.name, {}).get(typed, plain)


def in_hours(hours: Fraction) -> str:
    return counted(hours, "hour") if hours.denominator == 1 else spell_duration(timings.seconds(hours))


def tiebreak_names(codes: tuple[str, ...], tallies: tuple[str, ...] = ()) -> list[str]:
    if {*codes} & {COUNT_BACK, WIN_RATE}:
        return [POD_TIEBREAKS[code].name for code in codes]
    return [tiebreak.label for tiebreak in parse_tiebreaks(",".join(codes), tallies)]


def setting_value(league: League, setting: Setting) -> str:
    held, shown = setting.value(league), setting.shown(league)
    if held and setting.kind in (kinds.ROLE, kinds.CHANNEL, kinds.CHANNEL_OR_FORUM):
        return shown
    if held and setting.kind in kinds.MOMENTS:
        return when(held)
    if held and setting.kind in (kinds.ABOUT, kinds.HOW_TO_PLAY):
        return own_words(textwrap.shorten(held, 120, placeholder=" …"))
    if setting.name == "round_length" and (rhythm := rhythm_of(league.settings)):
        shown = spell_rhythm(rhythm)
    elif setting.name == "round_length" and league.settings.deadline:
        shown = f"until the weekly deadline nearest to {spell_duration(league.settings.nominal_length)}"
    if held and setting.name.endswith("_hours"):
        shown = in_hours(held)
    if held and setting.kind is kinds.TIEBREAKS:
        shown = ", ".join(tiebreak_names(held, league.settings.tallies))
    return f"**{prose(setting_word(setting, shown))}**"


def setting_line(league: League, setting: Setting) -> str:
    return f"{setting.title}: {setting_value(league, setting)}"
