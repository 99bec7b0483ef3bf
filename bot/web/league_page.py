"""All that the public may see of a league. The templates get these values and never the league itself."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import msgspec

from bot.views.scoring import places_in_words
from bot.web import profiles
from bot.web.rounds import Chart, Round, chart_of, rounds_of
from bot.web.standings import Bracket, Line, Table, bracket_of, table_of, views_of
from bot.web.teams import Teams, teams_of
from bot.web.templating import fill
from bot.web.words import public, public_decklist, with_public_names
from core.language import say
from core.league.crosstable import Crosstable
from core.league.ranks import class_winners, winners
from core.league.stages import plan_of
from core.league.state import League
from core.numbers import counted
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.pods.ranking import Tiebreak as PodTiebreak
from core.scoring import Tiebreak
from core.scoring.season import in_words
from core.times.zones import zone_info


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
    return fill("league.html", page=page_of(league), live=live)


def as_json(league: League) -> bytes:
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
    about = {"Format": " ".join(_format(league)), "How to play": home.how_to_play, "Our rules": home.about}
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
        return say("Finished") if league.played_out else say("Ended")
    return league.stage.round_name(league.round) if league.round else say("Not begun")


def _facts(league: League, players: int) -> Iterator[str]:
    settings = league.settings
    yield league.table_stage.name + (f" in {settings.groups} groups" if settings.groups else "")
    yield counted(players, "team" if settings.boards else "player")
    if settings.has_boards:
        yield f"{settings.boards} boards"
    deadline = league.rounds[league.round].deadline if league.round else None
    if deadline and not (league.ended or league.round_complete):
        moment = datetime.fromtimestamp(deadline, zone_info(settings.timezone))
        word = say("Until") if league.without_rounds else say("Deadline")
        yield f"{word} {moment:%a} {moment.day} {moment:%b, %H:%M %Z}"


def _format(league: League) -> Iterator[str]:
    settings = league.settings
    yield from plan_of(league)
    if settings.has_boards:
        yield say("A match has {boards} boards. On each:", boards=settings.boards)
        yield in_words(settings.scoring, "game point", settings.draws)
        if league.table_rounds:
            yield f"In a match: {in_words(settings.match_points, 'match point')}"
            yield say(
                "Teams are ranked by {replace}.", replace=settings.primary_score.value.replace("-", " ")
            )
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
