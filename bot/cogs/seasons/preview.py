"""The next season, before it is opened."""

from collections.abc import Iterator

from msgspec import Struct

from bot.render.message import Button, Field, Form, Input, Menu, Message, Style, action, card
from bot.render.paging import at_most
from bot.render.text import clip, escape, when
from bot.views.people import name
from core import limits
from core.league.rules.registration.eligibility import admits
from core.league.rules.seasons.promotion import NOWHERE, Choices, Plan, Seat, Tie
from core.league.rules.seasons.series import Season
from core.numbers import counted
from core.times import spell_to_read_back
from core.typed import listed


class Asked(Struct, frozen=True):
    revisions: tuple[tuple[int, int], ...]  # of the leagues that it was shown for
    label: str  # like “season 2”
    reply_by: int
    by_series: bool
    choices: Choices = Choices()


def _named(season: Season, seat: Seat) -> str:
    return name(season[seat.division], seat.entry)


def _changes(season: Season, plan: Plan, at: int) -> Iterator[str]:
    own = [seat for seat, target in plan.targets.items() if target == at]
    yield (
        f"**{escape(season[at].home.name)}** · "
        f"{counted(len(own), 'team' if season[at].settings.boards else 'player')}"
    )
    parts = {
        "▲ Up into it": [it for it in own if it.division > at],
        "▼ Down into it": [it for it in own if it.division < at],
        "⚠️ Outside its rating limits": [
            it
            for it in own
            if it.division <= at
            and not season[at].settings.boards
            and not admits(season[at].settings, season[it.division].entries[it.entry].rating)
        ],
        "Not invited": [it for it, target in plan.targets.items() if it.division == at and target == NOWHERE],
    }
    for heading, seats in parts.items():
        if seats:
            yield f"{heading}: {listed((_named(season, it) for it in seats), most=6)}"


def preview(
    league: int, season: Season, plan: Plan, asked: Asked, proposal: int, private: list[int]
) -> Message:
    """`private` are the channels that not everybody can see."""
    if plan.tie:
        return _ask_about_tie(league, season, plan.tie, proposal)
    embed = card(
        f"Open {escape(asked.label)}?",
        at_most((line for at in range(len(season)) for line in _changes(season, plan, at)), 24),
        *_warnings(season, private),
        f"\nSettings and channels carry over. Players are invited to answer by {when(asked.reply_by)}.",
        "Seeds go by the series' own ratings." if asked.by_series else "",
        "" if all(it.ended for it in season) else "This season ends.",
        footer="Nothing has changed yet.",
    )
    changes = [
        Button("Move someone", action("ask_move", league, proposal)),
        Button("Name and date", action("ask_season_details", league, proposal)),
    ]
    decide = [
        Button("Open it", action("open_season", league, proposal), Style.success),
        Button("Cancel", action("cancel", 0)),
    ]
    return Message(embed=embed, rows=[changes, decide])


def _warnings(season: Season, private: list[int]) -> Iterator[str]:
    if len(season) > 1:
        if not any(it.settings.promote for it in season[1:]):
            yield "Nobody goes up or down, as no lower division has `promote` set."
        if not all(it.home.division for it in season):
            yield "⚠️ Not every league has a `division` number, so check their order."
        if private:
            yield f"⚠️ Whoever moves will need to be let into {listed(f'<#{it}>' for it in private)}."
    if uncut := [escape(it.home.name) for it in season if it.cut_to_come]:
        yield f"⚠️ The announced knockout has not been played in {listed(uncut)}."


def _ask_about_tie(league: int, season: Season, tie: Tie, proposal: int) -> Message:
    own = season[tie.seats[0].division]
    embed = card(
        f"A tie in {escape(own.home.name)}",
        f"{listed(_named(season, it) for it in tie.seats)} are level on points and on every tie-break. "
        f"{tie.places} of them can {'go' if tie.to_go_up else 'stay'} up.",
        footer="Nothing has changed yet.",
    )
    options = [(f"{it.division}:{it.entry}", clip(own.name(it.entry), 100)) for it in tie.seats[:25]]
    menu = Menu(
        f"Who {'goes' if tie.to_go_up else 'stays'} up", action("put_ahead", league, proposal), options
    )
    return Message(
        embed=embed, rows=[[menu], [Button("Draw lots", action("ahead_by_lot", league, proposal))]]
    )


def move_form(league: int, season: Season, plan: Plan, proposal: int) -> Form:
    players = [
        (f"{it.division}:{it.entry}", clip(season[it.division].name(it.entry), 100)) for it in plan.targets
    ]
    targets = [*((str(at), it.home.name) for at, it in enumerate(season)), (str(NOWHERE), "Not invited")]
    fields = [
        Field("player", "Player", "Their name", options=players if len(players) <= 25 else ()),
        Field("division", "Next season", options=targets),
    ]
    return Form("Move someone", action("move", league, proposal), fields)


def details_form(league: int, zone: str, asked: Asked, proposal: int) -> Form:
    fields = [
        Field(
            "label",
            "What the season is called",
            default=asked.label,
            length=limits.NAME_LENGTH // 2,
            hint="It follows each division's name",
        ),
        Field(
            "reply_by",
            "Players answer by",
            default=spell_to_read_back(asked.reply_by, zone),
            hint=f"In {zone}",
        ),
        Field(
            "by_series",
            "Seed by the series' own ratings",
            default="True" if asked.by_series else "",
            required=False,
            input=Input.TICK,
        ),
    ]
    return Form("The next season", action("season_details", league, proposal), fields)
