"""TRF, FIDE's tournament report file: TRF-16, TRF-2026, and the extensions of JaVaFo and bbpPairings."""

from textwrap import dedent

from msgspec.structs import replace

from core.errors import Refusal
from core.formats.trf import header, rulings
from core.formats.trf.players import read_entries
from core.formats.trf.points import read_points
from core.formats.trf.records import Records
from core.formats.trf.results import read_byes, read_games
from core.formats.trf.teams.reader import read_team_event
from core.tournament import Tournament


def read_trf(text: str) -> Tournament:
    records = Records(dedent(text) if text.lstrip("\n").startswith((" ", "\t")) else text)
    entries = read_entries(records)
    if records.last("013", "310"):
        return read_team_event(records, entries)
    if not entries:
        raise Refusal("The file has no players. A TRF file has a line starting with 001 for each.")
    players = rulings.adjusted(records, {number: entry.player for number, entry in entries.items()})
    entries = {number: replace(entry, player=players[number]) for number, entry in entries.items()}
    games = read_games(records, entries)
    rounds = games[-1].round if games else 0
    byes = read_byes(records, entries, rounds)
    planned = header.planned_rounds(records, rounds)
    header.warn_of_omissions(records, len(entries))
    return Tournament(
        name=header.name(records),
        format=header.event_format(records, len(entries), games),
        players=tuple(entry.player for entry in entries.values()),
        games=games,
        byes=byes,
        rounds=rounds,
        planned_rounds=planned,
        points=read_points(records, entries, games, byes, rounds),
        tiebreaks=header.tiebreaks(records),
        forbidden=rulings.forbidden_pairs(records, entries, rounds, planned),
        top_seed_white=header.top_seed_white(records),
        dutch=header.is_dutch(records),
        warnings=tuple(records.warnings),
    )
