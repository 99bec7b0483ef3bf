"""A league of pods as CSV."""

from collections import Counter
from collections.abc import Iterator

from core.errors import Refusal
from core.formats import Written
from core.formats.csv_writer import Row, as_number, write_rows
from core.formats.roster.headings import STANDINGS_END, STANDINGS_START
from core.formats.spreadsheet import as_text
from core.language import say
from core.league.pod_table import PodTable, count_back
from core.league.state import League
from core.pods.placing import DID_NOT_FINISH, finishes
from core.pods.ranking import COUNT_BACK, TIEBREAKS


def export_pods(league: League, kind: str) -> Written:
    if kind == "trf":
        raise Refusal(say("TRF holds only games with two sides. Choose CSV, or JSON for the whole league."))
    if kind == "csv":
        return Written(write_rows(_standings(league)), ())
    return Written(
        write_rows(_results(league)), (say("Byes are not in the file, and only JSON can be imported again."),)
    )


def _standings(league: League) -> Iterator[Row]:
    own, codes = PodTable(league), league.settings.tiebreaks
    is_placed = league.cut and (league.ended or league.played_out)
    yield [*STANDINGS_START, *(str(TIEBREAKS[code].name) for code in codes), "Games", *STANDINGS_END]
    for row in league.stage.table().rows if is_placed else own.rows:
        values = (
            count_back(own.seasons, row.entry) if code == COUNT_BACK else as_number(row.values[code])
            for code in codes
        )
        account, rating = league.player(row.entry).account, league.entries[row.entry].rating
        person = rating or "", f"<@{account}>" if account else ""
        yield [row.rank, row.number, as_text(row.name), as_number(row.points), *values, row.rounds, *person]


def _results(league: League) -> Iterator[Row]:
    """An empty place did not finish, or where only first place scores, did not win."""
    yield "Round", "Table", "Player", "Place", "Points", "Note"
    tables = Counter[int]()
    for pod in (pod for pod in league.pods.values() if pod.is_held):
        tables[pod.round] += 1
        found, scores = (
            finishes(pod.order or (), league.settings.place_worth),
            pod.round <= league.table_rounds,
        )
        for entry in pod.seats:
            place, _, points = found.get(entry, DID_NOT_FINISH)
            note = (
                "absent"
                if entry in pod.absent
                else "no result yet"
                if pod.is_open
                else ""
                if scores
                else "after the cut"
            )
            shown = as_number(points) if pod.order and scores else ""
            yield pod.round, tables[pod.round], as_text(league.name(entry)), place or "", shown, note
