"""Sign-ups that wait for a moderator: their card, and the answers to it."""

from collections import defaultdict

from bot.cogs.players.registration_cards import seat, seated
from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import SPENT, Button, Message, Style, action, card, more
from bot.render.notices import shows
from bot.render.paging import in_tens, pinging
from bot.render.text import escape, when
from bot.views.buttons import panel_button, undo_button
from bot.views.people import accounts, introduced, mention, name, to_moderators
from core.language import say
from core.league import notices
from core.league.rules.registration import approval
from core.league.rules.rounds import advancing
from core.league.seeding import has_been_paired
from core.league.state import League
from core.numbers import say_n
from core.typed import listed

SHOWN = 10


def applications(league: League, lead: str = "") -> Message:
    if not (waiting := approval.waiting(league)):
        return Message("\n".join(filter(None, (lead, say("No sign-up is waiting.")))))
    shown, start = waiting[:SHOWN], advancing.start_time(league)
    embed = card(
        say_n("{count} sign-up to approve", "{count} sign-ups to approve", len(waiting))
        + f" · {escape(league.home.name)}",
        *(f"- {introduced(league, entry)}{_handle(league, entry)}" for entry in shown),
        say("…and {count} more", count=len(waiting) - SHOWN) if len(waiting) > SHOWN else "",
        "\n" + say("Round 1 comes out {in_time}, without whoever is still waiting.", in_time=when(start, "R"))
        if start
        else "",
    )
    # By number, so that it never lets in somebody who signed up after the card was read.
    these = action("approve", league.id, ",".join(map(str, shown)))
    label = say("Approve") if len(shown) == 1 else say("Approve these {count}", count=len(shown))
    one = [
        Button(say("Approve {player}", player=league.name(entry)), action("approve", league.id, entry))
        for entry in shown
    ]
    one += [
        Button(say("Turn {player} down", player=league.name(entry)), action("decline", league.id, entry))
        for entry in shown
    ]
    return Message(
        lead,
        embed,
        [
            [Button(label, these, Style.success)],
            more(say("Answer one", "a menu: answer one of the sign-ups"), one),
        ],
    )


def _handle(league: League, entry: int) -> str:
    return f" (@{escape(handle)})" if (handle := league.player(entry).handle) else ""


@shows(notices.Applications)
def posted(league: League, _notice: notices.Applications, _now: int) -> Message:
    """It pings once, is kept up to date, and goes when nobody waits."""
    if not approval.waiting(league):
        return SPENT
    review = Message(
        rows=[[Button(say("Review", "a button: look at the sign-ups"), action("applications", league.id))]]
    )
    shown = applications(league) if league.home.moderator_channel else review
    return to_moderators(league, say("A sign-up is waiting for a moderator."), shown)


@button("applications", Access.MODERATOR)
async def review(ctx: Context) -> Message:
    return applications(ctx.league)


def _answered(ctx: Context, text: str) -> Message:
    """It only links to the next card, as a double tap would answer that one too."""
    league = ctx.league
    left = len(approval.waiting(league))
    buttons = [panel_button(league), undo_button(league, ctx.log_number)]
    if left:
        buttons.insert(
            0,
            Button(say("Review {count} more", count=left), action("applications", league.id), Style.primary),
        )
    return Message(text, rows=[buttons])


@button("approve", Access.MODERATOR, in_place=True)
async def approve(ctx: Context, entries: str) -> Message:
    approved = await ctx.apply(approval.approve, [int(entry) for entry in entries.split(",")])
    return _answered(
        ctx, say("Approved, and told: {names}.", names=listed(name(ctx.league, entry) for entry in approved))
    )


@button("decline", Access.MODERATOR, in_place=True)
async def decline(ctx: Context, entry: int) -> Message:
    await ctx.apply(approval.decline, entry)
    return _answered(
        ctx,
        say(
            "{player} is turned down, and told. `/mod add` still lets them in.",
            player=name(ctx.league, entry),
        ),
    )


@shows(notices.Admitted)
def admitted(league: League, notice: notices.Admitted, _now: int) -> list[Message]:
    """It may have waited, so some may have been paired since."""
    by_pairing = defaultdict(list)
    for entry in (entry for entry in notice.entries if league.entries[entry].active):
        by_pairing[has_been_paired(league, entry)].append(mention(league, entry))
    others = (seat(league, entry) for entry in notice.entries if not league.entries[entry].active)
    lines = [
        say("{names}, you have a seat.", names=names) if paired else seated(league, names)
        for paired, own in by_pairing.items()
        for names in in_tens(own)
    ]
    lines += [message.content for message in others if not message.outdated]
    return pinging(lines, accounts(league, notice.entries), []) if lines else [SPENT]
