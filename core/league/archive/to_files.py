"""A league as files to take away. What a format cannot hold is said in its notes."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from core.formats import Written, write_games_csv, write_standings_csv, write_trf
from core.formats.csv_writer import write_decklists_csv
from core.formats.spreadsheet import as_text
from core.language import ENGLISH, say, speaking, spoken
from core.league.archive.pod_files import export_pods
from core.league.archive.shape import (
    Archive,
    ArchivedAdjustment,
    ArchivedGame,
    ArchivedMatch,
    ArchivedPlayer,
    ArchivedPod,
    ArchivedRound,
    ArchivedTeam,
    write_archive,
)
from core.league.crosstable import Crosstable, laid_out
from core.league.groups import group_name
from core.league.model import Basis, Entry, Game, Round, Team
from core.league.rules import decklists
from core.league.rules.seasons import series
from core.league.seeding import player_numbers
from core.league.state import League
from core.league.text.outcomes import reason_for
from core.numbers import exact, rounded
from core.scoring import season
from core.tournament import Format, Tournament
from core.typed import listed


def export(league: League, kind: str) -> Written:
    """The file is in English, so that any program can read it. Its notes are in the language spoken."""
    if kind == "json":
        return Written(write_archive(archive_of(league)), (*_secrets(league), *_not_in_json(league)))
    written = _as_table(league, kind)
    if spoken() == ENGLISH:
        return written
    with speaking(ENGLISH):  # a writer makes its file and its notes together, so it runs once for each
        return Written(_as_table(league, kind).data, written.notes)


def _as_table(league: League, kind: str) -> Written:
    if kind == "decklists-csv":
        written = write_decklists_csv(
            (league.name(entry), league.player(entry).decklist) for entry in league.entries
        )
        return Written(written.data, (*_secret_lists(league), *written.notes))
    if league.settings.has_pods:
        return export_pods(league, kind)
    table = Crosstable(league)
    if kind == "csv":
        written = _standings_csv(table)
    elif kind == "trf":
        written = write_trf(_as_one(table))
    else:
        written = _games_csv(table)
    return Written(written.data, (*written.notes, *_not_in(league, kind)))


def _secrets(league: League) -> Iterator[str]:
    """Moderators can see these anyway, but a file gets passed on."""
    if not league.ended and any(_team(league, team).line_ups for team in league.teams.values()):
        yield say("Keep this export from the players: it holds line-ups that are not yet published.")
    yield from _secret_lists(league)


def _secret_lists(league: League) -> Iterator[str]:
    if any(person.decklist for person in league.people.values()) and not decklists.are_public(league):
        yield say("Keep this export from the players: it holds deck lists that not everybody may see.")


def _not_in_json(league: League) -> Iterator[str]:
    yield say("The log, reasons for rulings, deadlines, roles and channels are not in the file.")
    if any(game.reports or game.offers or game.claim for game in league.open_games()):
        yield say("Open games lose their unconfirmed reports, offers and claims.")
    if any(pod.report or pod.dispute for pod in map(league.pods.__getitem__, league.open_pods)):
        yield say("Tables lose their unconfirmed reports and their disputes.")
    if league.challenges:
        yield say("Challenges and reported games that wait for an answer are not in the file.")
    if any(team.asking for team in league.teams.values()):
        yield say("Requests to join a team are not in the file.")
    if any(league.player(entry.id).barred for entry in league.entries.values() if entry.disqualified):
        yield say("The file does not say who an erased player was, so it cannot keep a disqualified one out.")
    exported = _bans(league)
    if left_out := [league.name(entry) for entry, _ in league.home.bans if entry not in exported]:
        yield say(
            "A ban needs its player's Discord ID, so the file leaves out that of {names}.",
            names=listed(left_out),
        )


def _bans(league: League) -> dict[int, str]:
    """The bans are written as Discord IDs.

    A fingerprint stays here, as it would say who an erased player was.
    """
    accounts = ((entry, mark, league.player(entry).account) for entry, mark in league.home.bans)
    return {
        entry: str(account)
        for entry, mark, account in accounts
        if account and mark == series.fingerprint(league.home, account)
    }


def _not_in(league: League, kind: str) -> Iterator[str]:
    if league.cut and kind == "csv" and _is_placed(league):
        if league.table_rounds:
            yield say(
                "The ranks are the final placing, and the figures those of the table before the knockout."
            )
        else:
            yield say("The ranks are the final placing.")
    elif league.cut:
        yield say("The knockout is not in the file; JSON holds it.")
    if league.settings.boards == 1 or (league.settings.boards and kind == "csv"):
        yield say("The teams' members are not in the file; JSON holds them.")
    if kind == "csv":
        return
    if league.settings.is_open:
        yield say("Open play is written as a Swiss, with each game in the first round that is free for both.")
    if league.settings.groups:
        yield say("The groups are written as one Swiss, which ranks them together; JSON holds them apart.")
    if not (kind == "trf" and league.matches) and any(map(_is_unplayed_draw, league.games.values())):
        yield say("Points given for an unplayed game are written as a bye for each side.")
    if kind == "trf" and any(league.evidence_of(game) for game in league.games.values()):
        yield say("TRF has no place for links to games; CSV and JSON hold them.")


def _standings_csv(table: Crosstable) -> Written:
    league = table.league
    people = {
        number: (league.entries[entry].rating, league.player(entry).account)
        for number, entry in table.entries.items()
    }
    groups = {
        number: group_name(group.group) for group in table.groups if group.group for number in group.entries
    }
    rows, more = table.table.rows_by_group, _totals(table) if league.settings.ranks_by_numbers else {}
    if league.settings.is_open:
        more["Games"] = {row.number: str(row.rounds) for row in rows}
        if (lead := table.table.figures[0]).meaning:
            values = {row.number: row.value_of(lead) for row in rows}
            more[lead.meaning.capitalize()] = {
                at: "" if own is None else rounded(own, 4) for at, own in values.items()
            }
    if _is_placed(league):
        placing, own = league.stage.table(), table.table.by_entry
        rows = [replace(own[row.entry], rank=row.rank) for row in placing.rows]
        more["Knockout"] = {row.number: as_text(league.stage.how_far(row.entry)) for row in rows}
    standings = dataclasses.replace(table.standings, rows=tuple(rows))
    if _is_placed(league) and not league.table_rounds:  # it has no table, and so only wins and losses
        more = {"Knockout": more["Knockout"]} | {
            figure.head: {row.number: exact(row.value_of(figure) or 0) for row in placing.rows}
            for figure in placing.figures
        }
    return write_standings_csv(standings, None if league.settings.boards else people, groups, more)


def _is_placed(league: League) -> bool:
    return bool(league.cut) and (league.ended or league.played_out)


def _totals(table: Crosstable) -> dict[str, dict[int, str]]:
    """The other columns of a published table, by heading and start number."""
    columns: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for number, record in season.records(table.tournament).items():
        for head, count in zip(("Played", "Won", "Drawn", "Lost"), (record.games, *record), strict=True):
            columns[head][number] = str(count)
    for sheet in (group.standings.sheet for group in table.groups):
        for head, figures in season.totals(sheet).items():
            columns[head].update(zip(sheet.index, map(exact, figures), strict=True))
    return columns


def _games_csv(table: Crosstable) -> Written:
    league = table.league
    numbers = player_numbers(league) if league.settings.has_boards else table.numbers
    # A team's list goes by board, whichever side is first in the game itself.
    places = {} if league.settings.has_rounds else laid_out(league.table_stage.games())
    links = {
        (places.get(game.id, game.round), numbers[side]): " ".join(league.evidence_of(game))
        for game in league.table_stage.games()
        for side in (game.sides if game.board else (game.first,))
    }
    return write_games_csv(_as_one(table), links)


def _as_one(table: Crosstable) -> Tournament:
    league, whole = table.league, table.tournament
    if league.settings.is_open:
        return replace(whole, format=Format.SWISS, open_play=None)
    if not league.settings.groups:
        return whole
    rounds = whole.rounds if league.cut else max(whole.rounds, len(league.rounds))
    return replace(whole, format=Format.SWISS, rounds=rounds)


def _is_unplayed_draw(game: Game) -> bool:
    return game.decision is not None and game.decision.result.counts_as_byes


@speaking(ENGLISH)
def archive_of(league: League) -> Archive:
    return Archive(
        name=league.home.name,
        about=league.home.about,
        how_to_play=league.home.how_to_play,
        settings=league.settings,
        players=tuple(_player(league, entry) for entry in league.entries.values()),
        rounds=tuple(_round(league, played) for played in league.rounds.values()),
        round=league.round,
        seed_order=league.seed_order,
        apart=tuple(sorted(league.apart)),
        cut=league.cut,
        ended=league.ended,
        series=league.home.series,
        season=league.home.season,
        division=league.home.division,
        bans=_bans(league),
        round_notes={number: note for number in league.round_notes if (note := league.round_note(number))},
    )


def _player(league: League, entry: Entry) -> ArchivedPlayer:
    person = league.people[entry.person]
    return ArchivedPlayer(
        name=person.name,
        declined=entry.declined,
        decklist=person.decklist,
        group=league.groups.get(entry.id),
        rating=entry.rating,
        discord_id=str(person.account) if person.account else None,
        game_name=person.game_name,
        status=entry.status,
        first_round=entry.first_round,
        bookings=entry.bookings,
        adjustments=tuple(
            ArchivedAdjustment(adjustment.points, adjustment.round, reason_for(league, adjustment))
            for adjustment in entry.adjustments
        ),
        lots=entry.lots,
        team=_team(league, league.teams[entry.id]) if entry.id in league.teams else None,
        twin=person.twin,
        erased=person.number in league.erased,
        alias=person.alias,
        answers=person.answers,
    )


def _team(league: League, team: Team) -> ArchivedTeam:
    coming = {
        number: line_up for number, line_up in team.line_ups.items() if line_up and number > league.round
    }
    return ArchivedTeam(team.members, team.captain, team.vice, coming)


def _round(league: League, played: Round) -> ArchivedRound:
    replaced = (league.games[game_id] for game_id in played.games if league.games[game_id].replaced)
    return ArchivedRound(
        tuple(_game(league, game) for game in league.games_in(played.number)),
        played.byes,
        tuple(_game(league, game) for game in replaced),
        tuple(
            ArchivedMatch(
                *match.sides, tuple(board.sides for board in match.boards), match.winner, match.forfeited
            )
            for match in league.matches_in(played.number)
        ),
        tuple(
            ArchivedPod(pod.seats, pod.order, pod.absent, Basis.IMPORTED if pod.is_open else pod.basis)
            for pod in league.pods_in(played.number)
            if pod.is_held
        ),
    )


def _game(league: League, game: Game) -> ArchivedGame:
    result, basis = (game.decision.result, game.decision.basis) if game.decision else (None, Basis.IMPORTED)
    holders = {side: league.holder_in(game, side) for side in game.sides}
    return ArchivedGame(
        *game.sides,
        result,
        basis,
        game.postponed,
        league.evidence_of(game),
        result_at=game.result_at,
        played_by={side: holder for side, holder in holders.items() if holder != side},
        forgiven=tuple(side for side in game.sides if game.id in league.entries[side].forgiven),
    )
