"""A setting's value as people would say it."""

import textwrap
from fractions import Fraction

from bot.render.text import own_words, prose, when
from bot.views.calendar import spell_rhythm
from core.bonuses import Bonus
from core.language import Saying, language_of, say
from core.league.settings import kinds, timings
from core.league.settings.rhythm import rhythm_of
from core.league.settings.setting import Setting
from core.league.state import League
from core.numbers import local, say_n, signed
from core.pods.ranking import COUNT_BACK, WIN_RATE
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.scoring import parse_tiebreaks
from core.times import spell_duration
from core.tournament import Points, Score

_SWITCH = {"on": Saying("on", "a setting's value"), "off": Saying("off", "a setting's value")}
_OF_A_BYE = {
    "nothing": Saying("nothing", "what a bye is worth"),
    "draw": Saying("draw", "what a bye is worth"),
    "win": Saying("win", "what a bye is worth"),
}
_WORDS = {
    "auto_advance": {
        "off": Saying("when a moderator publishes them"),
        "results": Saying("once all results are in"),
    },
    "starts": {"off": Saying("when a moderator starts it")},
    "rounds": {"auto": Saying("to fit the field")},
    "confirm_hours": {"off": Saying("no limit")},
    "round_length": {"off": Saying("no deadline")},
    "player_cap": {"off": Saying("no limit")},
    "strike_limit": {"off": Saying("no limit")},
    "unplayed_at_deadline": {
        "ask": Saying("a moderator decides"),
        "draw": Saying("it counts as a draw"),
        "nothing": Saying("neither gets points"),
        "postpone": Saying("it is postponed"),
    },
    "closes": {"off": Saying("no end")},
    "max_games": {"off": Saying("no limit")},
    "max_meetings": {"off": Saying("no limit")},
    "rank_by": {"points": Saying("points"), "average": Saying("points a game"), "rating": Saying("rating")},
    "format": {
        "swiss": Saying("swiss", "a format"),
        "round-robin": Saying("round-robin"),
        "double-round-robin": Saying("double-round-robin"),
        "knockout": Saying("knockout", "a format"),
        "open": Saying("open", "a format: players find their own opponents"),
    },
    "seeding": {
        "rating": Saying("rating"),
        "entry": Saying("entry", "seeding: in the order of joining"),
        "shuffle": Saying("shuffle", "seeding: at random"),
        "hand": Saying("hand", "seeding: by hand"),
        "series": Saying("series", "seeding: by the series' ratings"),
    },
    "sign_ups": {"open": Saying("open", "sign-ups"), "closed": Saying("closed", "sign-ups")},
    "grace": {"auto": Saying("auto", "a setting's value: automatic")},
    "h2h_points": {"same": Saying("same", "points: as in the league")},
    "unplayed": {
        "exclude": Saying("exclude", "unplayed rounds are left out"),
        "zero": Saying("zero"),
        "average": Saying("average"),
    },
    "open_matches": {
        "ignore": Saying("ignore", "unplayed games are left out"),
        "zero": Saying("zero"),
        "average": Saying("average"),
        "record-only": Saying("record-only", "unplayed games: head-to-head goes by the win rate alone"),
    },
    "late_entry_points": _OF_A_BYE,
    "requested_bye_points": _OF_A_BYE,
    "knockout_length": {"off": Saying("as before it", "a match's length in the knockout")},
    "final_length": {"off": Saying("as in the knockout")},
    "games_per_match": {"off": Saying("not fixed")},
    "bye_points": {"win": Saying("as for a win")},
    "elimination": {"single": Saying("out after one loss"), "double": Saying("out after two losses")},
    "decklists": {
        "off": Saying("not asked for"),
        "hidden": Saying("for moderators only"),
        "opponents": Saying("shown to each opponent"),
        "open": Saying("open to all from round 1"),
    },
    "primary_score": {"match-points": Saying("match points"), "game-points": Saying("game points")},
    "lineup_deadline": {"off": Saying("when the round comes out")},
    "site_game": {"off": Saying("any standard game")},
    "pairing": {"swiss": Saying("Roundkeeper's own"), "dutch": Saying("FIDE Dutch")},
    "preset": {
        "chess": Saying("Chess"),
        "magic": Saying("Magic, by its printed rules"),
        "melee": Saying("Magic, as on Melee"),
        "pokemon": Saying("Pokémon cards"),
        "football": Saying("Goals or points"),
        "best-of": Saying("Best of several"),
        "score": Saying("By the score itself"),
        "commander": Saying("Several players: Commander"),
        "board-game": Saying("Several players: a board game"),
        "race": Saying("Several players: a race"),
        "none": Saying("Win, draw or loss"),
        kinds.OWN_MIX: Saying("your own mix"),
    },
}


def setting_word(setting: Setting, typed: str) -> str:
    """One of the words that a setting takes."""
    if setting.kind is kinds.LANGUAGE:
        return language_of(typed).name
    words = _SWITCH if setting.kind is kinds.SWITCH else _WORDS.get(setting.name, {})
    if typed in words:
        return words[typed]()
    if typed == "off":
        return say("none", "a setting's value")
    return str(setting.kind.words[typed]) if setting.kind is kinds.SITE else typed


def in_hours(hours: Fraction) -> str:
    if hours.denominator == 1:
        return say_n("{count} hour", "{count} hours", hours)
    return spell_duration(timings.seconds(hours))


def tiebreak_names(codes: tuple[str, ...], tallies: tuple[str, ...] = ()) -> list[str]:
    if {*codes} & {COUNT_BACK, WIN_RATE}:
        return [str(POD_TIEBREAKS[code].name) for code in codes]
    return [tiebreak.label for tiebreak in parse_tiebreaks(",".join(codes), tallies)]


def setting_value(league: League, setting: Setting) -> str:
    held = setting.value(league)
    if held and setting.kind in (kinds.ROLE, kinds.CHANNEL, kinds.CHANNEL_OR_FORUM):
        return setting.shown(league)
    if held and setting.kind in kinds.MOMENTS:
        return when(held)
    if held and setting.kind in (kinds.ABOUT, kinds.HOW_TO_PLAY):
        return own_words(textwrap.shorten(held, 120, placeholder=" …"))
    return f"**{prose(plain_value(league, setting))}**"


def plain_value(league: League, setting: Setting) -> str:
    """In the words of the language, without markdown."""
    settings, kind, held = league.settings, setting.kind, setting.value(league)
    if setting.name == "round_length" and (rhythm := rhythm_of(settings)):
        return spell_rhythm(rhythm)
    if setting.name == "round_length" and settings.deadline:
        length = spell_duration(settings.nominal_length)
        return say("until the weekly deadline nearest to {duration}", duration=length)
    if kind.word_for(held) or kind is kinds.PRESET:
        return setting_word(setting, kind.show(held))
    if held and setting.name.endswith("_hours"):
        return in_hours(held)
    if kind is kinds.TIEBREAKS:
        return ", ".join(tiebreak_names(held, settings.tallies))
    if kind is kinds.BONUSES:
        return "; ".join(map(bonus_in_words, held))
    if kind is kinds.UNPLAYED:
        return local(setting_word(setting, kind.show(held)))
    is_figures = isinstance(held, Fraction | Points | Score) or kind is kinds.PLACE_POINTS
    return local(kind.write(held)) if is_figures else kind.write(held)


def bonus_in_words(bonus: Bonus) -> str:
    return f"{bonus.condition_in_words}: {local(signed(bonus.points))}"


def setting_line(league: League, setting: Setting) -> str:
    return f"{setting.title}: {setting_value(league, setting)}"
