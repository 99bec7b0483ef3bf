"""All that the public may see of a league. The templates get these values and never the league itself."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec
from babel.dates import format_skeleton

from bot.views.scoring import places_in_words
from bot.web import profiles
from bot.web.rounds import Chart, Round, chart_of, rounds_of
from bot.web.standings import Bracket, Line, Table, abbreviations, bracket_of, table_of, views_of
from bot.web.teams import Teams, teams_of
from bot.web.templating import fill
from bot.web.words import public, public_decklist, with_public_names
from core.language import ENGLISH, say, speaking, spoken
from core.league.crosstable import Crosstable
from core.league.ranks import class_winners, winners
from core.league.stages import plan_of
from core.league.state import League
from core.numbers import say_n
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.pods.ranking import Tiebreak as PodTiebreak
from core.scoring import Tiebreak
from core.scoring.season import in_words
from core.times.zones import zone_info
from core.tournament import Primary


class Player(NamedTuple):
    line: Line
    group: str | None
    decklist: str


class LeaguePage(NamedTuple):
    name: str
    series: str
    division: int | None
    status: str
    facts: list[str]
    winners: list[int]
    best_in_class: dict[int, list[int]]
    round: int
    planned_rounds: int
    running: bool
    colours: bool
    tables: list[Table]
    abbreviations: dict[str, str]
    tiebreaks: Sequence[Tiebreak | PodTiebreak]
    rounds: list[Round]
    charts: list[tuple[Table, Chart]]
    bracket: Bracket | None
    players: dict[int, Player]  # by start number, in its order
    profiles: dict[int, profiles.Profile]
    about: dict[str, str]
    teams: Teams | None  # in a team league, whose `players` are its teams
    has_boards: bool
    has_rounds: bool


def as_html(league: League, live: bool = False) -> bytes:
    """Only a live page has links, to its series and its JSON."""
    with speaking(league.language):
        return fill("league.html", page=page_of(league), live=live)


@speaking(ENGLISH)
def as_json(league: League) -> bytes:
    """It is for programs, so it is the same in every language."""
    tables = list(map(table_of, views_of(with_public_names(league))))
    name = public(league.home.name)
    return msgspec.json.encode({"name": name, "round": league.round, "ended": league.ended, "tables": tables})


def page_of(league: League) -> LeaguePage:
    league = with_public_names(league)
    home = league.home
    whole = Crosstable(league)
    views = views_of(league)
    tables = list(map(table_of, views))
    rounds = rounds_of(league, whole.numbers)
    over = league.ended or (league.played_out and not league.cut_to_come)
    about = {
        say("Format", "how a league is played"): " ".join(_format(league)),
        say("How to play"): home.how_to_play,
        say("Our rules"): home.about,
    }
    charts = [
        (table, chart_of(view))
        for view, table in zip(views, tables, strict=True)
        if league.round and not (view.by_knockout or league.settings.has_pods)
    ]
    return LeaguePage(
        name=public(home.name),
        series=public(home.series),
        division=home.division,
        status=_status(league, over),
        facts=list(_facts(league, len(whole.numbers))),
        winners=[whole.numbers[entry] for entry in winners(league)] if over and league.round else [],
        best_in_class={
            under: [whole.numbers[entry] for entry in best] for under, best in class_winners(league).items()
        },
        round=league.round,
        planned_rounds=league.planned_rounds,
        running=not (over or league.round_complete),
        colours=league.settings.colours,
        tables=[table for table in tables if table.standings],
        abbreviations={head: words for view in views for head, words in abbreviations(view).items()},
        tiebreaks=[POD_TIEBREAKS[code] for code in league.settings.tiebreaks]
        if league.settings.has_pods
        else views[-1].tiebreaks,
        rounds=rounds,
        charts=charts,
        bracket=bracket_of(league),
        players=_players(whole, tables),
        profiles=profiles.profiles_of(views, rounds),
        about={title: public(text) for title, text in about.items() if text},
        teams=teams_of(league, whole.numbers),
        has_boards=league.settings.has_boards,
        has_rounds=league.settings.has_rounds,
    )


def _status(league: League, over: bool) -> str:
    if over:
        return say("Finished", "a league's state") if league.played_out else say("Ended", "a league's state")
    return league.stage.round_name(league.round) if league.round else say("Not begun", "a league's state")


def _facts(league: League, players: int) -> Iterator[str]:
    settings = league.settings
    kind = league.table_stage.name
    yield say("{format} in {count} groups", format=kind, count=settings.groups) if settings.groups else kind
    if settings.boards:
        yield say_n("{count} team", "{count} teams", players)
    else:
        yield say_n("{count} player", "{count} players", players)
    if settings.has_boards:
        yield say_n("{count} board", "{count} boards", settings.boards or 0)
    deadline = league.rounds[league.round].deadline if league.round else None
    if deadline and not (league.ended or league.round_complete):
        time = _in_words(datetime.fromtimestamp(deadline, zone_info(settings.timezone)))
        yield say("Until {time}", time=time) if league.without_rounds else say("Deadline {time}", time=time)


def _in_words(moment: datetime) -> str:
    if spoken() == ENGLISH:
        return f"{moment:%a} {moment.day} {moment:%b, %H:%M %Z}"
    return f"{format_skeleton('MMMEd', moment, locale=spoken().locale)}, {moment:%H:%M %Z}"


def _format(league: League) -> Iterator[str]:
    settings = league.settings
    yield from plan_of(league)
    if settings.has_boards:
        yield say("A match has {count} boards. On each:", count=settings.boards)
        yield in_words(settings.scoring, "game point", settings.draws)
        if league.table_rounds:
            yield say("In a match:")
            yield in_words(settings.match_points, "match point")
            if settings.primary_score is Primary.MATCH_POINTS:
                yield say("Teams are ranked by match points.")
            else:
                yield say("Teams are ranked by game points.")
    elif settings.has_pods:
        yield places_in_words(settings)
    elif league.table_rounds:
        yield in_words(settings.scoring, draws=settings.draws)


def _players(whole: Crosstable, tables: list[Table]) -> dict[int, Player]:
    lines = {line.number: (line, table.group) for table in tables for line in table.standings}
    return {
        number: Player(*lines[number], public_decklist(whole.league, entry))
        for number, entry in whole.entries.items()
    }
