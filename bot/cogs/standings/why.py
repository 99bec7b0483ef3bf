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
from core.language import say
from core.league.crosstable import Crosstable
from core.league.groups import group_name
from core.league.state import League
from core.league.table import LeagueTable
from core.league.text.outcomes import reason_for
from core.numbers import local, ordinal, signed
from core.scoring.working import Section

NOBODY = 0


@button("why", Access.ANYONE, in_place=True)
async def explain_rank(ctx: Context, entry: int, versus: int, section: int) -> Message:
    return await ctx.bot.turns.run(why_card, ctx.league, entry, versus, section)


@button("why_me", Access.PLAYER)
async def why_me(ctx: Context) -> Message:
    return await explain_rank(ctx, ctx.member.entry_in(ctx.league).id, NOBODY, 0)


def why_card(league: League, entry: int, versus: int, page: int) -> Message:
    entry, versus = league.competitor_for(entry), league.competitor_for(versus)
    whole = league.table_stage.table()
    for asked in filter(None, (entry, versus)):
        if asked not in whole.by_entry:
            raise Refusal(say("{player} is not in the table, and so has no rank.", player=league.name(asked)))
    if entry == versus:
        raise Refusal(say("Pick two different players to compare."))
    if not league.table_rounds:
        return _without_a_table(league, entry, versus)
    table = whole.of(entry)
    rival = table.by_entry.get(versus)
    answer, *working = table.explain(table.by_entry[entry].number, rival.number if rival else None)
    if league.stage.has_bracket:
        title = f"{league.name(entry)}: {knockout_run(league, entry)}"
        opening = [
            Section("", tuple(_placing(league, versus))),
            replace(answer, title=say("The table before the cut")),
        ]
    else:
        title, opening = answer.title, [replace(answer, title="")]
        title += f" · {group_name(table.group)}" if table.group else ""
    across = list(across_groups(Crosstable(league), entry, versus)) if table.group else []
    if rival or not versus:
        opening += across
    else:
        opening = [*across, *opening[:-1], replace(answer, title=say("In their own group"))]
    sections = (*opening, *_adjustments(league, entry), *working, *_meanings(table))
    shown = Page(screens(sections), page, 1)
    embed = card(escape(title), *shown.items[0], footer=shown.label)
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("why", league.id, entry, versus, to))])


def knockout_run(league: League, entry: int) -> str:
    """How far a player got, as plain text. It has their place, once that is final."""
    if not league.played_out:
        return league.stage.how_far(entry)
    placing = league.stage.table()
    row = placing.by_entry[entry]
    nth, count = ordinal(row.rank), len(placing.rows)
    if row.shared:
        place = say("finished joint {nth} of {count}", nth=nth, count=count)
    else:
        place = say("finished {nth} of {count}", nth=nth, count=count)
    return f"{league.stage.how_far(entry)}, {place}"


def _without_a_table(league: League, entry: int, versus: int) -> Message:
    runs = [f"{league.name(asked)}: {knockout_run(league, asked)}." for asked in (entry, versus) if asked]
    rule = say("Places go by how far each player gets. Those who go out in the same round share one.")
    return Message(embed=card(escape(runs[0]), *map(escape, runs[1:]), rule))


def _placing(league: League, versus: int) -> Iterator[str]:
    if versus:
        yield f"{league.name(versus)}: {knockout_run(league, versus)}."
    yield say("Places go by how far each player got in the knockout, then by the table.")


def _adjustments(league: League, entry: int) -> Iterator[Section]:
    lines = tuple(
        f"{local(signed(made.points))}: {reason_for(league, made) or say('no reason given')}"
        for made in league.adjustments(entry)
    )
    if lines:
        yield Section(say("Points adjusted by a moderator"), lines)


def _meanings(table: LeagueTable) -> Iterator[Section]:
    if lines := tuple(f"{tiebreak.label}: {tiebreak.meaning}." for tiebreak in table.tiebreaks):
        yield Section(say("The tie-breaks, in order"), lines)
