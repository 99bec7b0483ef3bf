"""A season's divisions: running them from one card, and sending a sign-up to the right one."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import msgspec

from bot import drafting
from bot.interactions.access import Access
from bot.interactions.context import REMEDIES, Context, Step
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Message, Style, action, card, more, question
from bot.render.notices import shows
from bot.render.paging import at_most, fitted, in_tens, pinging
from bot.render.text import escape, prose, when
from bot.service import now
from bot.views.buttons import panel_button
from bot.views.calendar import ask_to_end_the_pause
from bot.views.people import accounts, mention, name
from core.errors import Refusal
from core.language import say
from core.league import notices
from core.league.erased import former_rating
from core.league.model import Invitations, Status
from core.league.rules.registration import eligibility
from core.league.rules.registration.eligibility import awaits_replies, unanswered
from core.league.rules.registration.entries import Details
from core.league.rules.rounds import drafts
from core.league.rules.seasons import divisions, invitations, series
from core.league.rules.seasons.divisions import Move, division_for
from core.league.rules.seasons.levels import level_numbers
from core.league.rules.seasons.series import Season
from core.league.state import League
from core.numbers import say_n
from core.typed import listed
from storage import leagues

REMEDIES[drafts.InvitationsOpen] = lambda ctx, _: [
    Button(say("Close them now", "the invitations"), action("close_invitations", ctx.league.id))
]


REMEDIES[series.Banned] = lambda ctx, banned: (
    [Button(say("Lift the ban"), action("lift_ban", ctx.league.id, banned.account))]
    if ctx.member.moderates(ctx.league)
    else []
)


async def _whole_season(ctx: Context) -> list[League]:
    season = await ctx.service.season(ctx.league)
    series.require_moderator(ctx.member, (league.home for league in season))
    return season


async def _own_divisions(ctx: Context) -> list[League]:
    return [league for league in await ctx.service.season(ctx.league) if ctx.member.moderates(league)]


@button("divisions", Access.MODERATOR)
async def overview(ctx: Context, lead: str = "") -> Message:
    season = await _own_divisions(ctx)
    ready = {league.id: draft.id for league in season if (draft := league.fresh_draft)}
    return overview_card(ctx.league, season, await propose(ctx, ready) if ready else 0, lead)


async def _each(season: list[League], step: Callable[[League], Awaitable[object]]) -> str:
    """Returns the refusals as text. A division that is refused holds up no other."""
    problems = []
    for league in season:
        try:
            await step(league)
        except Refusal as refusal:
            problems.append(f"⚠️ **{escape(league.home.name)}**: {prose(str(refusal))}")
    return fitted(problems, 1500) if problems else ""


@button("pair_all", Access.MODERATOR, in_place=True)
async def pair_all(ctx: Context) -> Message:
    async def pair(league: League) -> None:
        league = await ctx.service.league(league.id)  # closing the invitations may have changed it
        await drafting.draft(ctx.service, ctx.bot.worker, league, ctx.member)

    return await overview(ctx, await _each(list(filter(is_due, await _own_divisions(ctx))), pair))


@button("publish_all", Access.MODERATOR, in_place=True)
async def publish_all(ctx: Context, proposal: int, pause_end: int = 0) -> Message:
    """`pause_end` is that of a pause which the moderator has agreed to end."""
    shown = await proposed(ctx, proposal, dict[int, int])
    drafted = [league for league in await _own_divisions(ctx) if league.id in shown and league.draft]
    paused = max(drafted, key=lambda league: league.paused_until, default=None)
    if paused and now() < paused.paused_until != pause_end:
        confirm = action("publish_all", ctx.league.id, proposal, paused.paused_until)
        return ask_to_end_the_pause(
            paused, say("every draft", "of pairings; fills: End the pause and publish …?"), confirm, now()
        )

    async def publish(league: League) -> None:
        await ctx.service.apply(league.id, ctx.member, partial(drafts.publish, seen=shown[league.id]))

    problems = await _each(drafted, publish)
    return await overview(ctx, problems or say("Published.", "the pairings"))


@button("ask_fill", Access.MODERATOR)
async def ask_fill(ctx: Context) -> Message:
    season = await _whole_season(ctx)
    if not (moves := divisions.by_rating(season)):
        return Message(say("Everyone is already in the division for their rating."))
    return ask_to_fill(ctx.league, season, moves, await propose(ctx, moves))


@button("fill", Access.MODERATOR, in_place=True)
async def fill(ctx: Context, proposal: int) -> Message:
    moves = await proposed(ctx, proposal, list[divisions.Move])
    await ctx.service.apply_to_all(await _whole_season(ctx), ctx.member, partial(divisions.fill, shown=moves))
    return await overview(ctx, say("The divisions are filled, and whoever moved is told."))


@button("close_invitations", Access.MODERATOR, in_place=True)
async def close_invitations(ctx: Context) -> Message:
    await ctx.service.apply_to_all(await _whole_season(ctx), ctx.member, invitations.close)
    return await overview(ctx, say("The invitations are closed, and free places are filled from below."))


@button("not_in", Access.NEWCOMER)
async def not_in(ctx: Context) -> Message:
    ctx.league = divisions.place_of(await ctx.service.season(ctx.league), ctx.member.account) or ctx.league
    await ctx.apply(invitations.decline)
    return Message(say("You are not playing this season. If that changes, press **I'm in**."))


@button("ban", Access.MODERATOR, in_place=True)
async def ban(ctx: Context, entry: int, reason: str | None = None) -> Message:
    league = ctx.league
    seasons = await leagues.seasons(ctx.service.reader, league.home)
    latest = seasons[-1] if seasons else []
    series.require_moderator(ctx.member, (listing.home for listing in latest))
    others = [await ctx.service.league(listing.id) for listing in latest if listing.id != league.id]
    after, *_ = await ctx.service.apply_to_all(
        [league, *others], ctx.member, partial(series.ban, entry=entry, reason=reason)
    )
    ctx.step = Step(league, after, taken=True)
    return Message(
        say(
            "{player} is disqualified, and banned from **{series}**. "
            "Undoing the disqualification lifts that, and so would deleting this league.",
            player=name(league, entry),
            series=escape(league.home.series or league.home.name),
        )
    )


@button("lift_ban", Access.MODERATOR, in_place=True)
async def lift_ban(ctx: Context, account: int) -> Message:
    seasons = await leagues.seasons(ctx.service.reader, ctx.league.home)
    series.require_moderator(ctx.member, (listing.home for season in seasons[-1:] for listing in season))
    holders = [
        await ctx.service.league(listing.id)
        for season in seasons
        for listing in season
        if series.bans(listing.home, account)
    ]
    await ctx.service.apply_to_all(holders or [ctx.league], ctx.member, partial(series.lift, account=account))
    return Message(say("The ban is lifted. They can join, or be added."))


async def route(ctx: Context, details: Details) -> Details:
    """Enters that division, and returns the details with any rating that the season already has."""
    here, account = ctx.league, ctx.member.account
    if not here.home.series or here.ended:
        return details
    season = [league for league in await ctx.service.season(here) if ctx.may_know(league)]
    given = next(filter(None, (eligibility.rating_given(league, account) for league in season)), None)
    if not given and any(eligibility.guards_ratings(league.settings) for league in season):
        given = next(filter(None, (former_rating(league, account) for league in season)), None)
    rating = given if details.rating is None else details.rating
    there = division_for(season, here, account, rating)
    if (
        rating is None
        and eligibility.guards_ratings(here.settings)
        and not eligibility.has_a_place(there, account)
    ):
        return details  # they are yet to be asked for it
    ctx.league = there
    eligibility.require_unchanged(season, given, details.rating)
    return details if there.entry_of(account) else msgspec.structs.replace(details, rating=rating)


def divisions_row(league: League) -> list[Button]:
    alone = league.invitations and league.invitations.alone and not league.home.division
    return (
        [Button(say("All divisions"), action("divisions", league.id))]
        if league.home.series and not alone
        else []
    )


def replies(league: League) -> str:
    if not (league.invitations and awaits_replies(league)):
        return ""
    return say_n(
        "{count} invitation unanswered, until {time}.",
        "{count} invitations unanswered, until {time}.",
        len(unanswered(league)),
        time=when(league.invitations.reply_by),
    )


def is_due(league: League) -> bool:
    """Whether its next round is due to be paired."""
    between = not league.round or (league.round_complete and league.round < league.planned_rounds)
    return between and not league.ended and not league.fresh_draft


def _state(league: League) -> str:
    games = [bool(game.decision) for game in league.games_in(league.round)]
    games += (not pod.is_open for pod in league.pods_in(league.round))
    if league.ended or league.played_out:
        return say("ended", "a league") if league.ended else say("every game is played")
    if league.fresh_draft:
        return say("{round}: drafted", "its pairings", round=league.round_words(league.round + 1))
    if not league.round:
        players = say_n("{count} player", "{count} players", len(league.active_entries()))
        if waiting := len(unanswered(league)):
            return f"{players}, " + say_n("{count} yet to answer", "{count} yet to answer", waiting)
        return players
    if league.in_open_play:
        return say_n("open play, {count} game so far", "open play, {count} games so far", len(games))
    return say(
        "{round}, {done} of {count} in",
        "results",
        round=league.round_words(league.round),
        done=sum(games),
        count=len(games),
    )


def overview_card(own: League, season: Season, proposal: int, lead: str) -> Message:
    """`proposal` holds the drafts that are ready."""
    lines = (
        f"`{league.home.division or level + 1}` **{escape(league.home.name)}**: {_state(league)}"
        for level, league in zip(level_numbers(season), season, strict=True)
    )
    looks = [
        Button(
            say("Draft of {league}", "unpublished pairings", league=league.home.name),
            action("pair", league.id),
        )
        if league.fresh_draft
        else replace(panel_button(league), label=league.home.name)
        for league in season
    ]
    # Below the menu, so that a double tap on Pair does not publish.
    count = sum(bool(league.fresh_draft) for league in season)
    publish = (
        [
            Button(
                say_n("Publish {count} draft", "Publish {count} drafts", count),
                action("publish_all", own.id, proposal),
                Style.success,
            )
        ]
        if proposal
        else []
    )
    embed = card(escape(own.home.series or own.home.name), *lines)
    return Message(lead, embed, [[*_steps(own, season)], more(say("Look at a division"), looks), publish])


def _steps(own: League, season: Season) -> Iterator[Button]:
    if any(unanswered(league) for league in season if league.invitations and not league.invitations.alone):
        yield Button(say("Close invitations"), action("close_invitations", own.id))
        return
    if due := sum(map(is_due, season)):
        yield Button(
            say_n("Pair {count} division", "Pair {count} divisions", due),
            action("pair_all", own.id),
            Style.primary,
        )
    by_promotion = any(league.invitations and league.invitations.size for league in season)
    fixed = any(league.teams or league.round or league.ended for league in season)
    if len(season) > 1 and not by_promotion and not fixed:
        yield Button(say("Fill by rating"), action("ask_fill", own.id))
    if all(league.ended or league.played_out for league in season):
        yield Button(say("Open the next season"), action("next_season", own.id), Style.primary)


def ask_to_fill(own: League, season: Season, moves: Sequence[Move], proposal: int) -> Message:
    lines = []
    for at, league in enumerate(season):
        if coming := [name(season[move.source], move.entry) for move in moves if move.target == at]:
            lines.append(
                say("To **{league}**: {names}", league=escape(league.home.name), names=listed(coming, most=8))
            )
    embed = card(
        say("Fill the divisions by rating?"), at_most(lines, 22), footer=say("Nothing has changed yet.")
    )
    return question(embed, say("Move them", "several players"), action("fill", own.id, proposal))


@shows(notices.SeasonInvitation)
def invitation(league: League, _notice: notices.SeasonInvitation, _now: int) -> list[Message]:
    assert league.invitations
    invited = [account for person in league.invitations.ratings if (account := league.people[person].account)]
    by = (
        say("Please answer by {time}.", time=when(league.invitations.reply_by))
        if awaits_replies(league)
        else say("The reply date has passed.")
    )
    heading = say(
        "A new season is open, and you have a place in **{league}**.", league=escape(league.home.name)
    )
    buttons = [
        Button(say("I'm in"), action("join", league.id), Style.success),
        Button(say("Not this time"), action("not_in", league.id)),
    ]
    lines = [
        f"{heading} {by}",
        *_ups_and_downs(league, league.invitations),
        *in_tens(f"<@{account}>" for account in invited),
    ]
    return pinging(lines, invited, buttons)


def _ups_and_downs(league: League, offered: Invitations) -> Iterator[str]:
    for heading, people in (
        (say("Promoted to it", "a division"), offered.from_below),
        (say("Relegated to it", "a division"), offered.from_above),
        (say("In a tie that a moderator settled, by choice or by lot"), offered.after_a_tie),
    ):
        if people:
            yield f"{heading}: {listed(escape(league.people[person].label) for person in people)}."


@shows(notices.TeamsDropped)
def teams_dropped(league: League, notice: notices.TeamsDropped, _now: int) -> Message:
    teams = listed((f"**{name(league, team)}**" for team in notice.entries), most=20)
    return Message(
        say(
            "Not playing this season, as none of their players accepted the invitation: {teams}.", teams=teams
        )
    )


@shows(notices.Moved)
def moved(league: League, notice: notices.Moved, _now: int) -> list[Message]:
    waiting = [
        name(league, entry) for entry in notice.entries if league.entries[entry].status is Status.WAITING
    ]
    if notice.away:
        heading = say("You have moved to another division; `/league list` shows its channel:")
    elif _is_a_swap(league, notice):
        heading = say(
            "Last season's table was corrected, so you have moved to **{league}**:",
            league=escape(league.home.name),
        )
    elif league.invitations and league.invitations.size:
        heading = say(
            "A place was still free in **{league}**, so you have moved up to it:",
            league=escape(league.home.name),
        )
    else:
        heading = say("You have moved to this division, **{league}**:", league=escape(league.home.name))
    lines = [heading, *in_tens(mention(league, entry) for entry in notice.entries)]
    if waiting:
        lines.append(say("It is full, so on its waitlist: {names}.", names=listed(waiting)))
    return pinging(lines, accounts(league, notice.entries), [])


def _is_a_swap(league: League, notice: notices.Moved) -> bool:
    """Free places are filled only once invitations close, and from those who have none for this division."""
    offered, people = league.invitations, {league.entries[entry].person for entry in notice.entries}
    if offered is None or offered.alone:
        return False
    return not offered.closed or not people.isdisjoint([*offered.ratings, *offered.from_below])
