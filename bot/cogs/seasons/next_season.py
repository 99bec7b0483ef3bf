"""/league next: from a finished season to the next, previewed, adjusted, and opened in one write."""

from collections.abc import Iterator, Sequence
from functools import partial

from discord.ext import commands
from msgspec import Struct
from msgspec.structs import replace

from bot.cogs.seasons import divisions
from bot.interactions import places
from bot.interactions.access import Access
from bot.interactions.choosing import new_home
from bot.interactions.commands import command
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Input, Menu, Message, Style, action, card
from bot.render.paging import at_most, fitted
from bot.render.text import clip, escape, prose, when
from bot.service import now
from bot.views.game import corrections_warning
from bot.views.people import name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.change import Change
from core.league.records import Home
from core.league.rules import leagues as league_rules
from core.league.rules.registration.eligibility import admits
from core.league.rules.seasons import invitations, promotion
from core.league.rules.seasons.levels import level_numbers
from core.league.rules.seasons.promotion import NOWHERE, Choices, Plan, Seat, Tie
from core.league.rules.seasons.series import Season
from core.league.settings import WEEK, Seeding
from core.league.state import League
from core.numbers import say_n
from core.times import parse_until, spell_to_read_back
from core.typed import folded, listed, parse_name, parse_whole, quoted
from storage import leagues


class Asked(Struct, frozen=True):
    revisions: tuple[tuple[int, int], ...]  # of the leagues that it was shown for
    label: str  # like “season 2”
    reply_by: int
    by_series: bool
    choices: Choices = Choices()


class Seasons(commands.Cog):
    """These commands are part of /league."""

    @command(Access.MODERATOR)
    async def next_(self, ctx: Context) -> Message:
        """Preview who goes up and down, then open the next season"""
        return await start(ctx)


async def _latest(ctx: Context) -> tuple[list[League], int]:
    """The season, and its number."""
    league_rules.require_founder(ctx.member)
    seasons = await leagues.seasons(ctx.service.reader, ctx.league.home)
    if seasons and ctx.league.id not in (listing.id for listing in seasons[-1]):
        if all(latest.ended for latest in seasons[-1]):
            raise Refusal(
                say(
                    "The latest season is {league}. To go on from it, pick it in the league option of "
                    "/league next.",
                    league=seasons[-1][0].home.name,
                )
            )
        raise Refusal(
            say(
                "The next season is already open: {league}. To redo it, delete its leagues first.",
                league=seasons[-1][0].home.name,
            )
        )
    return await ctx.service.season(ctx.league), len(seasons) or 1


def _revisions(season: Sequence[League]) -> tuple[tuple[int, int], ...]:
    return tuple((league.id, league.revision) for league in season)


def _require_unchanged(season: Sequence[League], asked: Asked) -> None:
    if _revisions(season) != asked.revisions:
        raise Refusal(say("The season has changed since you were shown that. Use /league next again."))


async def _asked(ctx: Context, proposal: int) -> tuple[list[League], Asked]:
    season, _ = await _latest(ctx)
    asked = await proposed(ctx, proposal, Asked)
    _require_unchanged(season, asked)
    return season, asked


async def _show(ctx: Context, season: list[League], asked: Asked) -> Message:
    plan = await ctx.bot.turns.run(promotion.plan, season, asked.choices)
    channels = filter(None, (ctx.guild.get_channel(league.home.channel) for league in season))
    private = [
        channel.id
        for channel in channels
        if channel.overwrites_for(ctx.guild.default_role).view_channel is False
    ]
    return preview(ctx.league.id, season, plan, asked, await propose(ctx, asked), private)


@button("next_season", Access.MODERATOR)
async def start(ctx: Context) -> Message:
    season, number = await _latest(ctx)
    by_series = ctx.league.settings.seeding is Seeding.SERIES
    label = say("season {number}", number=number + 1)
    return await _show(ctx, season, Asked(_revisions(season), label, now() + WEEK, by_series))


def _ahead(asked: Asked, seats: Sequence[Seat]) -> Asked:
    ahead = tuple(dict.fromkeys((*asked.choices.ahead, *seats)))
    return replace(asked, choices=replace(asked.choices, ahead=ahead))


@button("put_ahead", Access.MODERATOR, in_place=True)
async def put_ahead(ctx: Context, proposal: int, division: int, entry: int) -> Message:
    season, asked = await _asked(ctx, proposal)
    return await _show(ctx, season, _ahead(asked, [Seat(division, entry)]))


@button("ahead_by_lot", Access.MODERATOR, in_place=True)
async def ahead_by_lot(ctx: Context, proposal: int) -> Message:
    season, asked = await _asked(ctx, proposal)
    tie = (await ctx.bot.turns.run(promotion.plan, season, asked.choices)).tie
    return await _show(ctx, season, _ahead(asked, tie.seats[: tie.places] if tie else ()))


@button("ask_move", Access.MODERATOR, opens_form=True)
async def ask_move(ctx: Context, proposal: int) -> Form:
    season, asked = await _asked(ctx, proposal)
    return move_form(ctx.league.id, season, promotion.plan(season, asked.choices), proposal)


@button("move", Access.MODERATOR, in_place=True, opened_by="ask_move")
async def move(ctx: Context, proposal: int, player: str, division: str) -> Message:
    season, asked = await _asked(ctx, proposal)
    plan = await ctx.bot.turns.run(promotion.plan, season, promotion.Choices(asked.choices.ahead))
    seats = [
        seat
        for seat in plan.targets
        if player == f"{seat.division}:{seat.entry}"
        or folded(player) == folded(season[seat.division].name(seat.entry))
    ]
    if not seats:
        raise Refusal(
            say(
                "No player of this season is called {name}. Give the name in the standings.",
                name=quoted(player),
            )
        )
    if len(seats) > 1:
        raise Refusal(
            say(
                "More than one player of this season is called {name}. Give the name in the standings.",
                name=quoted(player),
            )
        )
    if plan.targets[seats[0]] == NOWHERE:
        raise Refusal(
            say(
                "They were disqualified or erased, and so get no invitation. "
                "/mod add can put them in the new season."
            )
        )
    target = NOWHERE if division == str(NOWHERE) else parse_whole(division, 0, len(season) - 1)
    moved = (*asked.choices.moved, (seats[0], target))
    return await _show(ctx, season, replace(asked, choices=replace(asked.choices, moved=moved)))


@button("ask_season_details", Access.MODERATOR, opens_form=True)
async def ask_season_details(ctx: Context, proposal: int) -> Form:
    _, asked = await _asked(ctx, proposal)
    return details_form(ctx.league.id, ctx.league.settings.timezone, asked, proposal)


@button("season_details", Access.MODERATOR, in_place=True, opened_by="ask_season_details")
async def season_details(
    ctx: Context, proposal: int, label: str, reply_by: str, by_series: str = ""
) -> Message:
    season, asked = await _asked(ctx, proposal)
    until = parse_until(reply_by, ctx.league.settings.timezone, now(), end_of_day=True)
    return await _show(
        ctx, season, replace(asked, label=parse_name(label), reply_by=until, by_series=bool(by_series))
    )


async def _series_name(ctx: Context) -> str:
    """A league in no series begins one of its own name."""
    home = ctx.league.home
    taken = await leagues.seasons(ctx.service.reader, replace(home, series=home.name))
    return home.series or (f"{home.name[:50]} ({ctx.league.id})" if taken else home.name)


async def _next_home(ctx: Context, league: League, label: str) -> tuple[Home, list[str]]:
    was = league.home
    stem = (was.name.rpartition(" · ")[0] if league.invitations else "") or was.name
    channel = was.channel if ctx.guild.get_channel(was.channel) else None
    home = new_home(ctx, f"{stem[: limits.NAME_LENGTH - len(label) - 3]} · {label}", channel)
    return await places.copied(ctx, was, replace(home, about=was.about, how_to_play=was.how_to_play))


@button("open_season", Access.MODERATOR, in_place=True)
async def open_season(ctx: Context, proposal: int) -> Message:
    season, asked = await _asked(ctx, proposal)
    if asked.reply_by <= now():
        raise Refusal(say("The reply date has passed. Choose a later one under Name and date."))
    homes, warnings = zip(*[await _next_home(ctx, league, asked.label) for league in season], strict=True)
    rule = partial(_open, asked=asked, series=await _series_name(ctx))
    ctx.league = (await ctx.service.apply_to_all(season, ctx.member, rule, homes))[len(season)]
    problems = list(dict.fromkeys(f"⚠️ {prose(warning)}" for own in warnings for warning in own))
    opened = say("The season is open, and its players are invited.")
    return await divisions.overview(ctx, f"{opened}\n{fitted(problems, 1500)}".strip())


def _open(changes: Sequence[Change], asked: Asked, series: str) -> None:
    old, new = changes[: len(asked.revisions)], changes[len(asked.revisions) :]
    _require_unchanged([change.league for change in old], asked)
    invitations.open_season(old, new, series, asked.choices, asked.reply_by, asked.by_series)


def _named(season: Season, seat: Seat) -> str:
    return name(season[seat.division], seat.entry)


def _changes(season: Season, plan: Plan, at: int) -> Iterator[str]:
    own = [seat for seat, target in plan.targets.items() if target == at]
    if season[at].settings.boards:
        size = say_n("{count} team", "{count} teams", len(own))
    else:
        size = say_n("{count} player", "{count} players", len(own))
    yield f"**{escape(season[at].home.name)}** · {size}"
    level = level_numbers(season)
    parts = {
        "▲ " + say("Up into it", "a division"): [seat for seat in own if level[seat.division] > level[at]],
        "▼ " + say("Down into it", "a division"): [seat for seat in own if level[seat.division] < level[at]],
        "► " + say("Across into it", "a division"): [
            seat for seat in own if seat.division != at and level[seat.division] == level[at]
        ],
        "⚠️ " + say("Outside its rating limits", "a division"): [
            seat
            for seat in own
            if level[seat.division] <= level[at]
            and not season[at].settings.boards
            and not admits(season[at].settings, season[seat.division].entries[seat.entry].rating)
        ],
        say("Not invited"): [
            seat for seat, target in plan.targets.items() if seat.division == at and target == NOWHERE
        ],
    }
    for heading, seats in parts.items():
        if seats:
            yield f"{heading}: {listed((_named(season, seat) for seat in seats), most=6)}"


def preview(
    league: int, season: Season, plan: Plan, asked: Asked, proposal: int, private: list[int]
) -> Message:
    """`private` are the channels that not everybody can see."""
    if plan.tie:
        return _ask_about_tie(league, season, plan.tie, proposal)
    embed = card(
        say("Open {season}?", season=escape(asked.label)),
        at_most((line for at in range(len(season)) for line in _changes(season, plan, at)), 24),
        *_warnings(season, private),
        "\n"
        + say(
            "Settings and channels carry over. Players are invited to answer by {time}.",
            time=when(asked.reply_by),
        ),
        say("Seeds go by the series' own ratings.") if asked.by_series else "",
        "" if all(division.ended for division in season) else say("This season ends."),
        footer=say("Nothing has changed yet."),
    )
    changes = [
        Button(say("Move someone"), action("ask_move", league, proposal)),
        Button(say("Name and date"), action("ask_season_details", league, proposal)),
    ]
    decide = [
        Button(say("Open it", "a season"), action("open_season", league, proposal), Style.success),
        Button(say("Cancel"), action("cancel", 0)),
    ]
    return Message(embed=embed, rows=[changes, decide])


def _warnings(season: Season, private: list[int]) -> Iterator[str]:
    if len(season) > 1:
        if not any(league.settings.promote for league in season[1:]):
            yield say("Nobody goes up or down, as no lower division has `promote` set.")
        elif any(league.stage.has_bracket and league.table_rounds for league in season):
            yield say("Promotion goes by the knockout, and relegation by the table before it.")
        if not all(league.home.division for league in season):
            yield "⚠️ " + say("Not every league has a `division` number, so check their order.")
        if private:
            channels = listed(f"<#{channel}>" for channel in private)
            yield "⚠️ " + say("Whoever moves will need to be let into {channels}.", channels=channels)
    yield from (f"⚠️ {corrections_warning(league)}" for league in season if league.amending)
    if uncut := [escape(league.home.name) for league in season if league.cut_to_come]:
        yield "⚠️ " + say("The announced knockout has not been played in {leagues}.", leagues=listed(uncut))


def _ask_about_tie(league: int, season: Season, tie: Tie, proposal: int) -> Message:
    own = season[tie.seats[0].division]
    names = listed(_named(season, seat) for seat in tie.seats)
    if tie.to_go_up:
        places = say_n("{count} of them can go up.", "{count} of them can go up.", tie.places)
    else:
        places = say_n("{count} of them can stay up.", "{count} of them can stay up.", tie.places)
    embed = card(
        say("A tie in {league}", league=escape(own.home.name)),
        say("{names} are level on points and on every tie-break.", names=names) + f" {places}",
        footer=say("Nothing has changed yet."),
    )
    options = [(f"{seat.division}:{seat.entry}", clip(own.name(seat.entry), 100)) for seat in tie.seats[:25]]
    menu = Menu(
        say("Who goes up") if tie.to_go_up else say("Who stays up"),
        action("put_ahead", league, proposal),
        options,
    )
    return Message(
        embed=embed, rows=[[menu], [Button(say("Draw lots"), action("ahead_by_lot", league, proposal))]]
    )


def move_form(league: int, season: Season, plan: Plan, proposal: int) -> Form:
    players = [
        (f"{seat.division}:{seat.entry}", clip(season[seat.division].name(seat.entry), 100))
        for seat in plan.targets
    ]
    targets = [
        *((str(at), division.home.name) for at, division in enumerate(season)),
        (str(NOWHERE), say("Not invited")),
    ]
    fields = [
        Field(
            "player",
            say("Player"),
            say("Their name", "one player's"),
            options=players if len(players) <= 25 else (),
        ),
        Field("division", say("Next season"), options=targets),
    ]
    return Form(say("Move someone"), action("move", league, proposal), fields)


def details_form(league: int, zone: str, asked: Asked, proposal: int) -> Form:
    fields = [
        Field(
            "label",
            say("What the season is called"),
            default=asked.label,
            length=limits.NAME_LENGTH // 2,
            hint=say("It follows each division's name"),
        ),
        Field(
            "reply_by",
            say("Players answer by"),
            default=spell_to_read_back(asked.reply_by, zone),
            hint=say("In {zone}", "a time zone", zone=zone),
        ),
        Field(
            "by_series",
            say("Seed by the series' own ratings"),
            default="True" if asked.by_series else "",
            required=False,
            input=Input.TICK,
        ),
    ]
    return Form(say("The next season"), action("season_details", league, proposal), fields)
