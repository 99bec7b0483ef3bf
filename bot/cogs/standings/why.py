"""/why: the working behind a rank."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.explanation import screens
from bot.render.message import Message, action, card
from bot.render.paging import Page
from bot.render.text import escape
from bot.views.standings import across_groups
from core.errors import Refusal
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.state import League
from core.numbers import ordinal, signed
from core.scoring import explain
from core.scoring.working import Section

NOBODY = 0


@button("why", Access.ANYONE, in_place=True)
async def explain_rank(ctx: Context, entry: int, versus: int, section: int) -> Message:
    return await ctx.bot.turns.run(why_card, ctx.league, entry, versus, section)


@button("why_me", Access.PLAYER)
async def why_me(ctx: Context) -> Message:
    return await explain_rank(ctx, ctx.member.entry_in(ctx.league).id, NOBODY, 0)


def why_card(league: League, entry: int, versus: int, page: int) -> Message:
    table, entry, versus = Crosstable(league), league.competitor_for(entry), league.competitor_for(versus)
    for asked in filter(None, (entry, versus)):
        if asked not in table.numbers:
            raise Refusal(f"{league.name(asked)} is not in the table, and so has no rank.")
    if entry == versus:
        raise Refusal("Pick two different players to compare.")
    if not league.table_rounds:
        return _without_a_table(table, entry, versus)
    table = table.of(entry)
    answer, *working = explain(table.standings, table.numbers[entry], table.numbers.get(versus))
    if league.stage.has_bracket:
        title = f"{league.name(entry)} {knockout_run(table, entry)}"
        opening = [
            Section("", tuple(_placing(table, versus))),
            replace(answer, title="The table before the cut"),
        ]
    else:
        title, opening = answer.title, [replace(answer, title="")]
        title += f" in {group_name(table.group)}" if table.group else ""
    across = list(across_groups(table, entry, versus))
    if versus in (0, *table.numbers):
        opening += across
    else:
        opening = [*across, *opening[:-1], replace(answer, title="In their own group")]
    sections = (*opening, *_adjustments(table, entry), *working, *_meanings(table))
    shown = Page(screens(sections), page, 1)
    embed = card(escape(title), *shown.items[0], footer=shown.label)
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("why", league.id, entry, versus, to))])


def knockout_run(table: Crosstable, entry: int) -> str:
    """How far a player got, as plain text to follow their name. With their place, once that is final."""
    league = table.league
    if not league.played_out:
        return league.stage.how_far(entry)
    row = next(it for it in table.placing if it.number == table.whole.numbers[entry])
    place = f"{'joint ' if row.shared else ''}{ordinal(row.rank)} of {len(table.placing)}"
    return f"{league.stage.how_far(entry)} and finished {place}"


def _without_a_table(table: Crosstable, entry: int, versus: int) -> Message:
    runs = [f"{table.league.name(it)} {knockout_run(table, it)}." for it in (entry, versus) if it]
    rule = "Places go by how far each player gets. Those who go out in the same round share one."
    return Message(embed=card(escape(runs[0]), *map(escape, runs[1:]), rule))


def _placing(table: Crosstable, versus: int) -> Iterator[str]:
    if versus:
        yield f"{table.league.name(versus)} {knockout_run(table, versus)}."
    yield "Places go by how far each player got in the knockout, then by the table."


def _adjustments(table: Crosstable, entry: int) -> Iterator[Section]:
    if made := table.adjustments(entry):
        lines = (f"{signed(it.points)}: {table.league.note(it.note) or 'no reason given'}" for it in made)
        yield Section("Points adjusted by a moderator", tuple(lines))


def _meanings(table: Crosstable) -> Iterator[Section]:
    if lines := dict.fromkeys(f"{it.label}: {it.meaning}." for it in table.standings.tiebreaks):
        yield Section("The tie-breaks, in order", tuple(lines))
