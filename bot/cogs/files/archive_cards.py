"""What an import understood, and what an export holds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.render.message import Button, File, Menu, Message, Row, action, card, question
from bot.render.paging import fitted
from bot.render.table import table
from bot.render.text import clip, escape, prose, shorten
from bot.views.buttons import panel_button, undo_button
from bot.views.game import result_words
from bot.views.people import introduced, name
from bot.views.settings import plain_value
from core.errors import Refusal
from core.formats import Written, kind_of
from core.formats.columns import ROLES, ROSTER_ROLES, UNUSED, Column, letter, title
from core.formats.tables import Reading
from core.language import Saying, say
from core.league.records import Home
from core.league.rules.seasons.imports import Placing
from core.league.rules.teams.line_ups import engaged
from core.league.rules.teams.rosters import singles
from core.league.settings.catalogue import SETTINGS
from core.league.state import League
from core.numbers import rounded, say_n
from core.tournament import Outcome
from core.typed import listed, quoted

_FORMAT = SETTINGS["format"]
_UNKNOWN_HEADINGS = Saying(
    "I don't know these headings. Use **Change a column** to tell me the two sides and the result, "
    "or for a roster the name."
)
NO_TEAMS = Saying(
    "The Team column is left out, as this is not a team league. "
    "To make the teams, give boards to /league create or /league set, and import again."
)
ANY_SHEET = "*"  # no sheet can be called so
_ENDINGS = {
    "trf": ".trf",
    "csv": "-standings.csv",
    "games-csv": "-games.csv",
    "decklists-csv": "-deck-lists.csv",
    "json": ".json",
    "html": ".html",
}


class Understanding(NamedTuple):
    kind: str
    columns: str = ""
    warnings: tuple[str, ...] = ()


def an_export(strangers: Sequence[str], erased: int) -> Understanding:
    warnings = [not_found(strangers)] if strangers else []
    if erased:
        warnings.append(
            say_n(
                "Erased since this file was made: {count} player. "
                "Their results come in without their names, and they play no more.",
                "Erased since this file was made: {count} players. "
                "Their results come in without their names, and they play no more.",
                erased,
            )
        )
    return Understanding(say("a Roundkeeper export"), warnings=tuple(warnings))


def not_found(strangers: Sequence[str]) -> str:
    return say("Not found in this server, so guests for now: {names}.", names=listed(strangers))


def left_out(erased: int) -> str:
    return say_n(
        "Left out, as their data was erased: {count} member. They can join by themselves.",
        "Left out, as their data was erased: {count} members. They can join by themselves.",
        erased,
    )


def with_its_place(read: Understanding, placing: Placing) -> Understanding:
    """First among the warnings, so that it is never cut off."""
    if placing.why_not:
        remark = say("The file's place in the series {series} is left out.", series=placing.archive.series)
        remark += f" {placing.why_not}"
    elif placing.original:
        remark = say(
            "It takes the place of {league}, which leaves the series.", league=placing.original.home.name
        )
    else:
        return read
    return read._replace(warnings=(remark, *read.warnings))


def understanding(reading: Reading, warnings: tuple[str, ...]) -> Understanding:
    assert reading.found
    return Understanding(kind_of(reading.found), _columns(reading), warnings)


def _columns(reading: Reading) -> str:
    used = [
        f"{title(at, column)} → {_role(column)}" for at, column in enumerate(reading.columns) if column.role
    ]
    return "- " + say("Columns: {columns}", columns=escape(clip("; ".join(used), 350))) if used else ""


def _role(column: Column) -> str:
    return str(ROLES.get(column.role, column.role.replace("_", " ") or say("Not read", "a column of a file")))


def choices(league: int, reading: Reading, proposal: int) -> list[Row]:
    rows: list[Row] = []
    if len(reading.columns) > 1:
        rows.append(
            [Menu(say("Change a column"), action("ask_column", league, proposal), _column_options(reading))]
        )
    if len(reading.sheets) > 1:
        rows.append(
            [Menu(say("Read another sheet"), action("sheet", league, proposal), _sheet_options(reading))]
        )
    return rows


def _column_options(reading: Reading) -> list[tuple[str, str]]:
    """A menu holds 25, so of a wide table it keeps the columns that are read."""
    read_first = sorted(range(len(reading.columns)), key=lambda at: not reading.columns[at].role)
    options = []
    for at in sorted(read_first[:25]):
        column = reading.columns[at]
        label = f"{letter(at)}: {shorten(column.heading or column.example, 40)} → {_role(column)}"
        options.append((str(at), clip(label, 100)))
    return options


def _sheet_options(reading: Reading) -> list[tuple[str, str]]:
    # A colon would end the custom ID's argument.
    sheets = [
        (sheet.replace("%", "%25").replace(":", "%3A")[:100], clip(say("Sheet: {sheet}", sheet=sheet), 100))
        for sheet in reading.sheets[:24]
    ]
    return [*sheets, (ANY_SHEET, say("Find the results in all sheets"))]


def ask_for_a_role(league: int, reading: Reading, index: int, proposal: int) -> Message:
    if index >= len(reading.columns):
        raise Refusal(say("The file has no such column. Use /league import again."))
    column = reading.columns[index]
    embed = card(
        say("What is {column}?", column=escape(title(index, column))),
        say("It begins with {example}.", "a column of a file", example=escape(quoted(column.example)))
        if column.example
        else say("It is empty.", "a column of a file"),
        say("A result or a score goes by the first side: 2-1 means that the first side won."),
    )
    roles = [
        (role, say("{role}, in a roster", role=words) if role in ROSTER_ROLES else str(words))
        for role, words in ROLES.items()
    ]
    chosen = action("column", league, proposal, index)
    menu = Menu(
        say("Now: {role}", role=_role(column)),
        chosen,
        [*roles, (UNUSED, say("Not read", "a column of a file"))],
    )
    return Message(
        embed=embed, rows=[[menu], [Button(say("Back", "a button: the step before"), f"{chosen}:")]]
    )


def not_read(problem: str, reading: Reading) -> Message:
    embed = card(
        say("I cannot import this yet"),
        _UNKNOWN_HEADINGS() if reading.unrecognised else clip(prose(problem), 900),
        _columns(reading),
        footer=say("Nothing has changed. If I mistook a column or the sheet, tell me below."),
    )
    return Message(embed=embed)


def _new_players(before: League, after: League) -> list[int]:
    return [entry for entry in after.entries if entry not in before.entries and entry not in after.teams]


def _first_rows(before: League, after: League) -> Iterator[str]:
    """The games are spelt out, so that sides which were swapped are plain to see."""
    if after.round != before.round and after.games:
        yield "\n" + say("**The first games**")
        for game in sorted(after.games.values(), key=lambda other: other.decision is None)[:3]:
            told = (
                result_words(after, game, game.decision.result)
                if game.decision
                else escape(after.title(game))
            )
            yield (
                told
                if after.is_in_no_round(game)
                else say("R{number}", "short for Round 3", number=game.round) + f": {told}"
            )
    elif new := _new_players(before, after):
        yield "\n" + say("**The first players**")
        yield from (introduced(after, entry) for entry in new[:3])


def understood(before: League, after: League, read: Understanding, proposal: int) -> Message:
    doubts = [f"⚠️ {prose(doubt)}" for doubt in (*_surprises(before, after), *read.warnings)]
    league = escape(after.home.name)
    embed = card(
        say("Import this?"),
        say("Read for **{league}**: {file}.", file=read.kind, league=league)
        if before.id
        else say("Read for **{league}** (a new league): {file}.", file=read.kind, league=league),
        read.columns,
        *_contents(before, after),
        *_first_rows(before, after),
        _leaders(after) if after.round else "",
        fitted(doubts, 1000),
        footer=say("Nothing has changed yet."),
    )
    return question(embed, say("Confirm import"), action("bring_in", before.id, proposal))


def _is_a_guest(league: League, entry: int) -> bool:
    person = league.player(entry)
    return person.account is None and person.number not in league.erased


def _place(before: Home, after: Home) -> Iterator[str]:
    if after.series and (after.series, after.season) != (before.series, before.season):
        place = say("In the series **{series}**", series=escape(after.series))
        division = say("division {number}", number=after.division) if after.division else ""
        yield "- " + ", ".join(filter(None, (place, division)))
    if bans := len(after.bans) - len(before.bans):
        yield "- " + say_n("{count} ban", "{count} bans", bans)


def _contents(before: League, after: League) -> Iterator[str]:
    new, settings = _new_players(before, after), after.settings
    guests = sum(_is_a_guest(after, entry) for entry in new)
    players = [say_n("{count} new player", "{count} new players", len(new))]
    if guests:
        players.append(
            say_n("{count} as a guest until `/mod link`", "{count} as guests until `/mod link`", guests)
        )
    yield "- " + ", ".join(players)
    yield from _teams(before, after)
    yield from _place(before.home, after.home)
    codes = ", ".join(settings.tiebreaks)
    order = say("ranked by {tie_breaks}", tie_breaks=codes) if codes else say("ranked by points alone")
    points = "/".join(map(rounded, settings.place_worth.places)) if settings.has_pods else settings.points
    yield f"- {plain_value(after, _FORMAT)}, {points}, {order}"
    if after.round != before.round:
        to_come = len(after.undecided) + len(after.pods_to_play())
        results = say_n("{count} result", "{count} results", len(after.games) + len(after.pods) - to_come)
        stage = (
            after.table_stage.name
            if after.without_rounds
            else say("Round {round} of {rounds}", round=after.round, rounds=after.planned_rounds)
        )
        yield f"- {stage}: {results}, " + say_n("{count} to come", "{count} to come", to_come)
    if linked := sum(after.player(entry).account != before.player(entry).account for entry in before.entries):
        yield "- " + say_n("{count} guest tied to a member", "{count} guests tied to a member", linked)
    if booked := sum(number > after.round for entry in after.active_entries() for number in entry.bookings):
        yield "- " + say_n(
            "{count} bye booked for coming rounds", "{count} byes booked for coming rounds", booked
        )


def _leaders(league: League) -> str:
    top = league.table_stage.table().rows_by_group[:5]
    figures = [[str(row.rank), rounded(row.points)] for row in top]
    return (
        table(["#", say("Pts", "a column's abbreviation: points")], figures, [row.name for row in top])
        if top
        else ""
    )


def _teams(before: League, after: League) -> Iterator[str]:
    if not after.settings.boards:
        return
    new = sorted({entry.id for entry in after.competitors()} - {entry.id for entry in before.competitors()})
    shown = listed((f"{name(after, team)} ({len(after.members(team))})" for team in new), most=4)
    teams = say_n("{count} new team", "{count} new teams", len(new))
    if after.settings.has_boards:
        size = say_n("playing on {count} board", "playing on {count} boards", after.settings.boards)
    else:
        size = say("playing as one side", "each team")
    yield f"- {teams}, {size}" + (f": {shown}" if new else "")
    if moved := [
        name(after, entry) for entry, team in before.team_of.items() if after.team_of.get(entry) != team
    ]:
        yield "- " + say("Leaving the team that they are in: {names}", names=listed(moved, most=4))
    if unseated := sorted(engaged(before, before.round) - engaged(after, before.round)):
        names = (name(after, entry) for entry in unseated)
        yield "- " + say("Losing their board in this round: {names}", names=listed(names, most=4))
    if free := singles(after):
        yield "- " + say_n("{count} player without a team", "{count} players without a team", len(free))


def _not_kept_out(before: League, after: League) -> list[int]:
    """Without a Discord ID, only a ban's fingerprint knows a disqualified player again."""
    banned = dict(after.home.bans)
    return [
        entry
        for entry in _new_players(before, after)
        if after.entries[entry].disqualified and not (after.player(entry).account or entry in banned)
    ]


def _surprises(before: League, after: League) -> Iterator[str]:
    if (free := _not_kept_out(before, after)) and (after.home.series or not after.ended):
        yield say(
            "Disqualified or banned, but tied to no Discord account, so they can join afresh: {names}.",
            names=listed(map(after.name, free), most=4),
        )
    if before.id and before.settings.format is not after.settings.format:
        yield say(
            "This changes the league's format from {format}, for good.", format=plain_value(before, _FORMAT)
        )
    if after.round != before.round and not after.table_stage.has_fixtures and not after.played_out:
        playing = {side for game in after.meetings_in(after.round) for side in game.sides}
        playing.update(seat for pod in after.pods_in(after.round) for seat in pod.seats)
        byes, coming = after.rounds[after.round].byes, after.round + 1
        absent = [
            after.name(entry.id)
            for entry in after.competitors()
            if (entry.id not in playing and byes.get(entry.id, Outcome.ZERO_BYE) is Outcome.ZERO_BYE)
            or (coming in entry.bookings and entry.bookings[coming].outcome is Outcome.ZERO_BYE)
        ]
        if absent:
            yield say("Absent lately, but still in unless you /mod drop them: {names}.", names=listed(absent))


def imported(league: League, log_number: int | None) -> Message:
    """`log_number` is for an import that brought results, which can be undone."""
    undo = [undo_button(league, log_number)] if log_number else []
    guests = any(league.player(entry.id).account is None for entry in league.active_entries())
    hint = " " + say("Under **Players** on the panel you can tie a guest to a member.") if guests else ""
    return Message(
        say("Imported into **{league}**.", league=escape(league.home.name)) + hint,
        rows=[[panel_button(league), *undo]],
    )


def exported(league: League, files: dict[str, Written]) -> Message:
    stem = re.sub(r"[^a-z0-9]+", "-", league.home.name.lower()).strip("-")[:40] or "league"
    notes = dict.fromkeys(f"- {prose(note)}" for written in files.values() for note in written.notes)
    here = say("Here is **{league}**.", league=escape(league.home.name))
    return Message(
        f"{here}\n{fitted(list(notes), 1400)}".strip(),
        files=[File(stem + _ENDINGS[kind], written.data) for kind, written in files.items()],
    )
