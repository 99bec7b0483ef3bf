"""A season's divisions at a glance, and what its players are told."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.render.message import Button, Message, Style, action, card, more, question
from bot.render.notices import shows
from bot.render.paging import at_most, in_tens, pinging
from bot.render.text import escape, when
from bot.views.buttons import panel_button
from bot.views.people import accounts, mention, name
from core.league import notices
from core.league.model import Invitations, Status
from core.league.rules.registration.eligibility import awaits_replies, unanswered
from core.league.rules.seasons.divisions import Move
from core.league.rules.seasons.series import Season
from core.league.state import League
from core.numbers import counted
from core.typed import listed


def divisions_row(league: League) -> list[Button]:
    alone = league.invitations and league.invitations.alone and not league.home.division
    return (
        [Button("All divisions", action("divisions", league.id))] if league.home.series and not alone else []
    )


def replies(league: League) -> str:
    if not (league.invitations and awaits_replies(league)):
        return ""
    return (
        f"{counted(len(unanswered(league)), 'invitation')} unanswered, "
        f"until {when(league.invitations.reply_by)}."
    )


def is_due(league: League) -> bool:
    """To be paired."""
    between = not league.round or (league.round_complete and league.round < league.planned_rounds)
    return between and not league.ended and not league.fresh_draft


def _state(league: League) -> str:
    games = league.games_in(league.round)
    if league.ended or league.played_out:
        return "ended" if league.ended else "every game is played"
    if league.fresh_draft:
        return f"{league.round_words(league.round + 1)} is drafted"
    if not league.round:
        players, waiting = counted(len(league.active_entries()), "player"), len(unanswered(league))
        return f"{players}, {waiting} yet to answer" if waiting else players
    return f"{league.round_words(league.round)}, {sum(bool(it.decision) for it in games)} of {len(games)} in"


def overview(own: League, season: Season, proposal: int, lead: str) -> Message:
    """`proposal` holds the drafts that are ready."""
    lines = (f"{at}. **{escape(it.home.name)}**: {_state(it)}" for at, it in enumerate(season, 1))
    looks = [
        Button(f"Draft of {it.home.name}", action("pair", it.id))
        if it.fresh_draft
        else replace(panel_button(it), label=it.home.name)
        for it in season
    ]
    # Below the menu, so that a double tap on Pair does not publish.
    count = counted(sum(bool(it.fresh_draft) for it in season), "draft")
    publish = (
        [Button(f"Publish {count}", action("publish_all", own.id, proposal), Style.success)]
        if proposal
        else []
    )
    embed = card(escape(own.home.series or own.home.name), *lines)
    return Message(lead, embed, [[*_steps(own, season)], more("Look at a division", looks), publish])


def _steps(own: League, season: Season) -> Iterator[Button]:
    if any(unanswered(it) for it in season if it.invitations and not it.invitations.alone):
        yield Button("Close invitations", action("close_invitations", own.id))
        return
    if due := sum(map(is_due, season)):
        yield Button(f"Pair {counted(due, 'division')}", action("pair_all", own.id), Style.primary)
    by_promotion = any(it.invitations and it.invitations.size for it in season)
    fixed = any(it.teams or it.round or it.ended for it in season)
    if len(season) > 1 and not by_promotion and not fixed:
        yield Button("Fill by rating", action("ask_fill", own.id))
    if all(it.ended or it.played_out for it in season):
        yield Button("Open the next season", action("next_season", own.id), Style.primary)


def ask_to_fill(own: League, season: Season, moves: Sequence[Move], proposal: int) -> Message:
    lines = []
    for at, league in enumerate(season):
        if coming := [name(season[it.source], it.entry) for it in moves if it.target == at]:
            lines.append(f"To **{escape(league.home.name)}**: {listed(coming, most=8)}")
    embed = card("Fill the divisions by rating?", at_most(lines, 22), footer="Nothing has changed yet.")
    return question(embed, "Move them", action("fill", own.id, proposal))


@shows(notices.SeasonInvitation)
def invitation(league: League, _notice: notices.SeasonInvitation, _now: int) -> list[Message]:
    assert league.invitations
    invited = [account for it in league.invitations.ratings if (account := league.people[it].account)]
    by = (
        f"Please answer by {when(league.invitations.reply_by)}."
        if awaits_replies(league)
        else "The reply date has passed."
    )
    heading = f"A new season is open, and you have a place in **{escape(league.home.name)}**. {by}"
    buttons = [
        Button("I'm in", action("join", league.id), Style.success),
        Button("Not this time", action("not_in", league.id)),
    ]
    lines = [heading, *_ups_and_downs(league, league.invitations), *in_tens(f"<@{it}>" for it in invited)]
    return pinging(lines, invited, buttons)


def _ups_and_downs(league: League, offered: Invitations) -> Iterator[str]:
    for heading, people in (
        ("Promoted to it", offered.from_below),
        ("Relegated to it", offered.from_above),
        ("In a tie that a moderator settled, by choice or by lot", offered.after_a_tie),
    ):
        if people:
            yield f"{heading}: {listed(escape(league.people[it].label) for it in people)}."


@shows(notices.Moved)
def moved(league: League, notice: notices.Moved, _now: int) -> list[Message]:
    waiting = [name(league, it) for it in notice.entries if league.entries[it].status is Status.WAITING]
    if notice.away:
        heading = "You have moved to another division; `/league list` shows its channel:"
    elif _is_a_swap(league, notice):
        heading = f"Last season's table was corrected, so you have moved to **{escape(league.home.name)}**:"
    elif league.invitations and league.invitations.size:
        heading = f"A place was still free in **{escape(league.home.name)}**, so you have moved up to it:"
    else:
        heading = f"You have moved to this division, **{escape(league.home.name)}**:"
    lines = [heading, *in_tens(mention(league, it) for it in notice.entries)]
    if waiting:
        lines.append(f"It is full, so on its waitlist: {listed(waiting)}.")
    return pinging(lines, accounts(league, notice.entries), [])


def _is_a_swap(league: League, notice: notices.Moved) -> bool:
    """Free places are filled only once invitations close, and from those who have none for this division."""
    offered, people = league.invitations, {league.entries[entry].person for entry in notice.entries}
    if offered is None or offered.alone:
        return False
    return not offered.closed or not people.isdisjoint([*offered.ratings, *offered.from_below])
