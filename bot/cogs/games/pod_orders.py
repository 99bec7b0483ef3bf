"""Giving a table's order by taps, as a player or as a moderator."""

from msgspec import Struct
from msgspec.structs import replace

from bot.cogs.games import pod_cards
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.proposals import propose, proposed
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Menu, Message, Row, Style, action, card, question
from bot.render.text import clip, escape
from bot.service import now
from bot.views.buttons import panel_button, undo_button
from bot.views.pods import names, order_so_far, pod_state, whole_order
from bot.views.ranks import rank_changes
from core.errors import Refusal
from core.language import say
from core.league.model import Pod
from core.league.rules.open_play import challenges
from core.league.rules.pods import open_play, results
from core.league.state import League
from core.league.text.pods import pod_name
from core.numbers import ordinal
from core.pods.placing import Order

_BUTTONS, _MENU, _MENUS = 5, 25, 3


class Picking(Struct, frozen=True):
    pod: int  # 0 for a table of open play that is yet to be entered
    ruling: bool = False
    order: Order = ()
    level: bool = False  # the next one shares the latest place
    reason: str | None = None


def _left(league: League, picking: Picking) -> list[int]:
    field = (entry.id for entry in league.competitors() if league.accounts_of(entry.id))
    players = results.pod_by_id(league, picking.pod).sides if picking.pod else field
    picked = results.named_in(picking.order)
    return sorted(
        (entry for entry in players if entry not in picked), key=lambda entry: league.name(entry).casefold()
    )


async def ask(ctx: Context, picking: Picking) -> Message:
    league, left, named = ctx.league, _left(ctx.league, picking), results.named_in(picking.order)
    number = await propose(ctx, picking)
    if league.settings.place_worth.winner_takes_all:
        title, so_far = say("Who else played?") if named else say("Who won?"), names(league, named)
    else:
        place = len(named) + 1 - (len(picking.order[-1]) if picking.level else 0)
        if picking.level:
            title = say("Who shares {place}?", "a place like 2nd", place=ordinal(place))
        else:
            title = say("Who came {place}?", "a place like 2nd", place=ordinal(place))
        so_far = order_so_far(league, picking.order)
    hint = say("Name everybody who played, yourself too.") if not picking.pod else ""
    embed = card(title, so_far, hint, footer=say("Nothing is sent yet."))
    return Message(embed=embed, rows=[*_choices(league, number, left), _others(league, number, picking)])


def _choices(league: League, number: int, left: list[int]) -> list[Row]:
    if len(left) <= _BUTTONS:
        return [
            [
                Button(league.name(entry), action("pick_place", league.id, number, 0, entry), Style.primary)
                for entry in left
            ]
        ]
    options = [(str(entry), clip(league.name(entry), 100)) for entry in left[: _MENU * _MENUS]]
    parts = [options[start : start + _MENU] for start in range(0, len(options), _MENU)]
    prompts = (
        say("{first} to {last}", "a range of names", first=clip(part[0][1], 12), last=clip(part[-1][1], 12))
        if parts[1:]
        else say("Pick a player")
        for part in parts
    )
    return [
        [Menu(prompt, action("pick_place", league.id, number, at), parts[at])]
        for at, prompt in enumerate(prompts)
    ]


def _others(league: League, number: int, picking: Picking) -> list[Button]:
    def step(label: str, what: str, style: Style = Style.secondary) -> Button:
        return Button(label, action("picked", league.id, number, what), style)

    size, count = league.settings.table_size, len(results.named_in(picking.order))
    may_draw = not (picking.pod and league.stage_of(league.pods[picking.pod].round).has_bracket)
    only_the_winner, enough = league.settings.place_worth.winner_takes_all, bool(size and count >= size.least)
    if only_the_winner and picking.pod:
        return [step(say("A draw", "a result"), "draw")] if may_draw else []
    if not count:
        return (
            []
            if picking.ruling
            else [Button(say("Type it instead"), action("ask_order", league.id, picking.pod))]
        )
    if only_the_winner:
        ends = [
            step(say("Send: {player} won", player=league.name(picking.order[0][0])), "send", Style.success),
            step(say("Send: a draw", "a result"), "draw"),
        ]
        return [*(ends if enough else ()), step(say("Back", "a button: the step before"), "back")]
    end = (
        step(say("The rest did not finish"), "send")
        if picking.pod
        else step(say("That is everybody"), "send", Style.success)
    )
    can_share = not picking.level and (may_draw or len(picking.order) > 1)
    return [
        *([end] if picking.pod or enough else ()),
        *([step(say("Next is level", "the next player shares the place"), "level")] if can_share else ()),
        step(say("Back", "a button: the step before"), "back"),
    ]


@button("pod_report", Access.PLAYER)
async def report(ctx: Context, pod_id: int) -> Message:
    """A `pod_id` of 0 is for one that was simply played."""
    if not pod_id:
        ctx.preview(challenges.own_side)
    elif not (pod := ctx.preview(results.own_pod, pod_id)[0]).is_open:
        return pod_cards.own_card(ctx.league, pod, ctx.member.entry_in(ctx.league).id, now())
    return await ask(ctx, Picking(pod_id))


@button("pod_order", Access.MODERATOR)
async def give_order(ctx: Context, pod_id: int) -> Message:
    return await ask(ctx, Picking(pod_id, ruling=True))


@button("pick_place", Access.ANYONE, in_place=True)
async def pick(ctx: Context, proposal: int, _menu: int, entry: int) -> Message:
    league, picking = ctx.league, await proposed(ctx, proposal, Picking)
    if entry not in _left(league, picking):
        raise Refusal(say("That player is no longer at the table. Start again from /match."))
    *before, last = picking.order if picking.level else (*picking.order, ())
    picking = replace(picking, order=(*before, (*last, entry)), level=False)
    only_the_winner = league.settings.place_worth.winner_takes_all
    is_full = len(results.named_in(picking.order)) == open_play.size_of(league).most
    if (picking.pod and (only_the_winner or not _left(league, picking))) or (is_full and not only_the_winner):
        return await send(ctx, picking)
    return await ask(ctx, picking)


@button("picked", Access.ANYONE, in_place=True)
async def picked(ctx: Context, proposal: int, step: str) -> Message:
    picking = await proposed(ctx, proposal, Picking)
    named = results.named_in(picking.order)
    if step == "level" or (step == "back" and picking.level):
        return await ask(ctx, replace(picking, level=step == "level"))
    if step == "back":
        return await ask(ctx, replace(picking, order=results.without(picking.order, named[-1])))
    if step == "draw":
        everybody = results.pod_by_id(ctx.league, picking.pod).sides if picking.pod else named
        picking = replace(picking, order=(tuple(everybody),))
    return await send(ctx, picking)


@button("ask_order", Access.PLAYER, opens_form=True)
async def ask_order(ctx: Context, pod_id: int) -> Form:
    hint = (
        say("= shares a place.")
        + " "
        + (say("Whoever is left out did not finish") if pod_id else say("Name everybody who played"))
    )
    field = Field("order", say("From first to last"), say("Ana, Bo = Cy, Dee"), length=2000, hint=hint)
    return Form(say("Report a table"), action("order", ctx.league.id, pod_id), [field])


@button("order", Access.PLAYER, opened_by="ask_order")
async def typed_order(ctx: Context, pod_id: int, order: str) -> Message:
    return await send(ctx, Picking(pod_id, order=results.parse_order(ctx.league, order)))


async def send(ctx: Context, picking: Picking) -> Message:
    if picking.ruling:
        return await _rule_or_ask(ctx, picking)
    if picking.pod:
        pod = await ctx.apply(results.report, picking.pod, picking.order)
    else:
        pod = await ctx.apply(open_play.report_played, results.named_in(picking.order), picking.order)
    return pod_cards.own_card(ctx.league, pod, ctx.member.entry_in(ctx.league).id, now())


async def _rule_or_ask(ctx: Context, picking: Picking) -> Message:
    league = ctx.league
    ctx.require_moderator()
    if not picking.pod:
        return ruled(ctx, await ctx.apply(open_play.enter, picking.order, picking.reason))
    pod = results.pod_by_id(league, picking.pod)
    if pod.is_open:
        return ruled(ctx, await ctx.apply(results.rule, pod.id, picking.order, picking.reason))
    after = ctx.outcome_of(results.rule, pod.id, picking.order, picking.reason)
    embed = card(
        say("Correct this result?") + f" {pod_name(league, pod)}",
        say("From {result}", "before a correction", result=whole_order(league, pod, pod.order or ())),
        say(
            "To {result}",
            "after a correction",
            result=whole_order(league, pod, after.pods[pod.id].order or ()),
        ),
        await ctx.bot.turns.run(rank_changes, league, after),
        footer=say("Nothing has changed yet."),
    )
    return question(
        embed,
        say("Correct it"),
        action("pod_correct", league.id, await propose(ctx, picking), pod.decided_in),
    )


@button("pod_correct", Access.MODERATOR, in_place=True)
async def correct(ctx: Context, proposal: int, decided_in: int) -> Message:
    picking = await proposed(ctx, proposal, Picking)
    if results.pod_by_id(ctx.league, picking.pod).decided_in != decided_in:
        raise Refusal(say("That table's result has changed since you were asked. /pairings shows it."))
    return ruled(ctx, await ctx.apply(results.rule, picking.pod, picking.order, picking.reason))


def ruled(ctx: Context, pod: Pod) -> Message:
    league = ctx.league
    state = [say("It counts for nothing.")] if pod.void else pod_state(league, pod)
    buttons = [panel_button(league), undo_button(league, ctx.log_number)]
    if league.open_pods and not league.ended:
        buttons.insert(
            0,
            Button(
                say("Open tables ({count})", "those without a result", count=len(league.open_pods)),
                action("queue", league.id, 0),
                Style.primary,
            ),
        )
    return Message(
        "\n".join(filter(None, [f"{pod_name(league, pod)}: {escape(league.title(pod))}", *state])),
        rows=[buttons],
    )
