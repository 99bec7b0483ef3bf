"""The words that settings take, as a league's language shows them and reads them back."""

import re
from typing import Any

from core.language import ENGLISH, Saying, language_of, spoken
from core.league.settings import kinds
from core.league.settings.setting import Setting
from core.typed import bare

_SYSTEM = re.compile("^systeme | system$")  # it goes without saying: “suisse”, “K.-o.”
_SWITCH = {"on": Saying("on", "a setting's value"), "off": Saying("off", "a setting's value")}
_NONE = Saying("none", "a setting's value")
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
        return _NONE()
    return str(setting.kind.words[typed]) if setting.kind is kinds.SITE else typed


def parse_value(setting: Setting, text: str, tallies: tuple[str, ...] = ()) -> Any:
    """Typed in English, or as it is shown."""
    kind = setting.kind
    word = kind.word_in(text) or _words_by_shown(setting).get(bare(text))
    if not (word or kind.read or spoken() is ENGLISH):
        raise kinds.not_among([f"“{setting_word(setting, own)}”" for own in kind.words], text)
    return kind.parse(word or text, tallies)


def _words_by_shown(setting: Setting) -> dict[str, str]:
    own = [*setting.kind.words, *_WORDS.get(setting.name, {}).keys() - {kinds.OWN_MIX}]
    words = {bare(setting_word(setting, word)): word for word in own}
    words |= {_SYSTEM.sub("", shown): word for shown, word in words.items()}
    anywhere = (*_SWITCH.items(), ("off", _NONE))
    return {bare(shown()): word for word, shown in anywhere if setting.kind.word_in(word)} | words
