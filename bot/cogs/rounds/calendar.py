"""When the next round comes out: the sentence that ends every change of schedule, and a missed slot."""

from bot.render.audience import to_moderators
from bot.render.message import Button, Message, Style, action
from bot.render.notices import shows
from bot.render.text import when
from core.league import notices
from core.league.rules.rounds import advancing
from core.league.state import League


def next_round(league: League, now: int) -> str:
    coming, draft = f"Round {league.round + 1} comes out", league.draft
    if league.ended or (league.round and league.round >= league.planned_rounds):
        return "No round comes after this one."
    if not advancing.advances_itself(league):
        return f"{coming} when a moderator publishes it."
    if draft and draft.publish_at and draft.revision == league.revision:
        return f"{coming} on {when(draft.publish_at)}."
    waiting = advancing.holding_up(league)
    if slot := advancing.expected_slot(league, now):
        sure = all(advancing.can_be_carried(league, game) for game in waiting)
        sooner = advancing.next_slot(league, now) or slot
        early = f", or on {when(sooner)} if all results are in by then" if now < sooner < slot else ""
        unless = "" if sure else f", if round {league.round}'s results are in"
        return f"{coming} on {when(slot)}{early or unless}."
    if waiting:
        pause = f", and not before {when(league.paused_until)}" if league.paused_until > now else ""
        return f"{coming} once all results are in{pause}."
    return f"{coming} on {when(max(now, league.paused_until) + league.settings.review_time)}."


@shows(notices.LateRound)
def late(league: League, notice: notices.LateRound, now: int) -> Message:
    if league.round + 1 != notice.round or not advancing.advances_itself(league):
        return Message(f"Round {notice.round} is no longer waiting for its slot.", outdated=True)
    publish = Button("Publish it now", action("publish_now", league.id, notice.round), Style.primary)
    text = (
        f"**Round {notice.round} has missed its slot.** {next_round(league, now)} Should it go "
        f"out now instead?"
    )
    return to_moderators(league, text, Message(rows=[[publish]]))
