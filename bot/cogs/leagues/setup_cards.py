"""The set-up card, and the season's calendar that it ends with."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from bot.render.message import Button, Menu, Message, Row, Style, action, card, form_button
from bot.render.text import escape
from bot.views.buttons import panel_button
from bot.views.calendar import dates_line, next_round, timetable
from bot.views.scoring import scoreless_byes
from core.language import Saying, say
from core.league.rules.rounds import advancing
from core.league.rules.rounds.forecast import coming_rounds
from core.league.settings import UnplayedRule, presets, timings
from core.league.settings.catalogue import SETTINGS
from core.league.settings.words import setting_word
from core.league.stages import plan_of
from core.league.state import League

_SHAPES = {
    "swiss/off": Saying("Swiss", "a format"),
    "swiss/4": Saying("Swiss, then a top 4"),
    "swiss/8": Saying("Swiss, then a top 8"),
    "swiss/4/double": Saying("Swiss, top 4 by double elimination"),
    "swiss/8/double": Saying("Swiss, top 8 by double elimination"),
    "knockout/off": Saying("Knockout", "a format"),
    "knockout/off/double": Saying("Double elimination"),
    "round-robin/off": Saying("Everyone meets once"),
    "round-robin/4": Saying("Everyone meets once, then a top 4"),
    "round-robin/4/single/2": Saying("Two groups, then a top 4"),
    "round-robin/8/single/4": Saying("Four groups, then a top 8"),
    "round-robin/4/double/2": Saying("Two groups, then double elimination"),
    "round-robin/8/double/4": Saying("Four groups, then double elimination"),
    "double-round-robin/off": Saying("Everyone meets twice"),
    "any-order-round-robin/off": Saying("Everyone meets once, in any order"),
    "any-order-double-round-robin/off": Saying("Everyone meets twice, in any order"),
    "open/off": Saying("Find your own opponents"),
    "open/4": Saying("Find your own opponents, then a top 4"),
    "open/8": Saying("Find your own opponents, then a top 8"),
}
_POD_SHAPES = {
    "swiss/off": Saying("Rounds", "a format at tables"),
    "swiss/4": Saying("Rounds, then a top 4"),
    "swiss/16": Saying("Rounds, then a top 16"),
    "open/off": Saying("Find your own table"),
    "open/4": Saying("Find your own table, then a top 4"),
    "open/16": Saying("Find your own table, then a top 16"),
}
_GAMES = (
    "none",
    "best-of",
    "football",
    "score",
    "chess",
    "magic",
    "pokemon",
    "commander",
    "board-game",
    "race",
)
_PACES = {
    "weekly": Saying("A round a week"),
    "fortnightly": Saying("A round every two weeks"),
    "evening": Saying("One evening"),
    "by-hand": Saying("I publish each round"),
}
_PACES_WITHOUT_ROUNDS = {
    "weekly": Saying("A week for each game"),
    "fortnightly": Saying("Two weeks for each game"),
    "evening": Saying("One evening"),
}
PARTS = {
    "days": Saying("Days and times"),
    "rules": Saying("Our rules"),
    "moderators": Saying("Channels and roles"),
    "teams": Saying("Teams or divisions"),
    "unplayed": Saying("Unplayed games"),
    "limits": Saying("Limits and ranking"),
    "tables": Saying("Tables and points"),
    "language": Saying("Language"),
}
_OF_THE_GAME = {
    "chess": ["site", "site_game"],
    "magic": ["decklists"],
    "melee": ["decklists"],
    "pokemon": ["decklists"],
    "commander": ["decklists"],
}


def settings_in(league: League, part: str) -> list[str]:
    days = {
        "evening": ["round_length"],
        "by-hand": ["round_length", "deadline"],
    }.get(presets.pace_of(league.settings) or "", ["deadline", "auto_advance"])
    if league.without_rounds:
        days = ["closes", "round_length"] if league.settings.is_open else ["closes"]
    names = {
        "limits": ["max_games", "max_meetings", "min_games", "rank_by"],
        "days": [*days, "timezone", "starts", "rounds"],
        "rules": ["how_to_play", "about", *_OF_THE_GAME.get(presets.kind_of(league.settings), ())],
        "tables": ["table_size", "place_points"],
        "moderators": ["games_channel", "moderator_role", "moderator_channel"],
        "teams": ["boards", "series", "division", "promote"],
        "unplayed": ["unplayed_at_deadline", "auto_rule", "strike_limit"],
        "language": ["language"],
    }
    waiting = ("site_game", "division", "promote")  # for the field above them
    return [name for name in names.get(part, ()) if name in waiting or SETTINGS[name].applies(league)]


def _menu(
    league: League, key: str, title: str, options: Mapping[str, str | Saying], chosen: str | None
) -> Row:
    labelled = [(value, f"{title}: {label}") for value, label in options.items()]
    return [Menu(title, action("choose", league.id, key), labelled, chosen)]


def set_up(league: League, lead: str = "") -> Message:
    settings, home = league.settings, league.home
    done = {
        "days": settings.timezone != "UTC",
        "rules": home.how_to_play or home.about,
        "moderators": home.moderator_role or home.moderator_channel or home.games_channel,
        "teams": settings.boards or home.series,
        "limits": settings.max_games or settings.min_games,
        "unplayed": settings.unplayed_at_deadline is not UnplayedRule.ASK,
    }
    embed = card(
        say("Set up {league}", league=escape(home.name)),
        say("Choose from the menus, then fill in what you need. Each step is saved."),
        " ".join(timetable(settings)),
        "" if scoreless_byes(settings) in lead else scoreless_byes(settings),
    )
    kind = presets.kind_of(settings)
    games = {game: setting_word(SETTINGS["preset"], game) for game in dict.fromkeys((*_GAMES, kind))}
    games["magic"] = say("Magic", "the card game")
    labels = {part: f"{title} ✓" if done.get(part) else title() for part, title in PARTS.items()}
    labels["language"] = f"🌐 {league.language.name}"  # to be found by whoever cannot read the card
    parts = [
        Button(label, action("ask_part", league.id, part))
        for part, label in labels.items()
        if part != ("unplayed" if league.in_open_play else "limits") and settings_in(league, part)
    ]
    if _in_utc(league):
        parts[0] = replace(parts[0], label=say("Days and time zone"), style=Style.primary)
    is_plain = presets.preset_of(settings) == "none" and not (settings.tallies or settings.bonuses)
    onward = [
        Button(say("Done"), action("set_up_done", league.id), Style.success),
        *([] if is_plain else [Button(say("Scoring"), action("section", league.id, "scoring"))]),
        Button(say("All settings"), action("section", league.id)),
    ]
    parts, onward = parts[:5], [*onward, *parts[5:]]
    rows = [
        _menu(league, "game", say("Game", "what is played, like chess"), games, kind),
        []
        if league.round
        else _menu(
            league,
            "format",
            say("Format", "of a competition"),
            _POD_SHAPES if settings.has_pods else _SHAPES,
            presets.shape_of(settings),
        ),
        _menu(
            league,
            "pace",
            say("Pace", "how often rounds come"),
            _PACES if settings.has_rounds else _PACES_WITHOUT_ROUNDS,
            presets.pace_of(settings),
        ),
    ]
    return Message(lead, embed, [*rows, parts, onward])


def _in_utc(league: League) -> bool:
    settings = league.settings
    return settings.timezone == "UTC" and bool(
        timings.follows_the_calendar(settings) or settings.starts or settings.closes
    )


def ready(league: League, now: int) -> Message:
    start = [] if league.round else [next_round(league, now)]
    embed = card(
        say("{league} is ready", league=escape(league.home.name)),
        " ".join(plan_of(league)),
        f"\n**{say('Calendar')}**",
        " ".join([*start, *timetable(league.settings)]),
        *_dates(league, now),
        scoreless_byes(league.settings),
        "⚠️ " + say("Those days and times are in UTC. Go back to set your zone.") if _in_utc(league) else "",
    )
    buttons = [
        replace(panel_button(league), style=Style.primary),
        Button(say("Back to set-up"), action("set_up", league.id)),
        form_button(say("Test in Discord"), league.id, "league check"),
    ]
    joining = say(
        "Players press **Join** in {channel}. You run it from the **Panel**.",
        channel=f"<#{league.home.channel}>",
    )
    return Message("" if league.round else joining, embed, [buttons])


def _dates(league: League, now: int) -> Iterator[str]:
    """The dates are as they would be if no round were late."""
    known = league.table_stage.settled_rounds
    dates = [dates_line(league, dates) for dates in islice(coming_rounds(league, now), known or 2)]
    if league.round or not dates:
        return
    yield "" if advancing.start_time(league) else say("If you started it now:")
    yield from dates if len(dates) <= 4 else [*dates[:2], "- …", dates[-1]]
    yield "" if known else "- " + say("and so on, for as many rounds as the field needs")
