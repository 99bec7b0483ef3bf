"""The question before a change of days that does more than it says."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.render.message import Button, Message, Style, action, card
from bot.views.calendar import next_dates, spell_length, spell_rhythm
from bot.views.settings import in_hours
from core.league.rules.days import Surprise
from core.league.settings.rhythm import rhythm_of
from core.league.state import League


class Question(NamedTuple):
    before: League
    after: League
    surprise: Surprise
    asked_length: int | None
    proposal: int
    cancel: str  # the action that leaves it


def ask(question: Question, remedied: League | None, now: int) -> Message:
    """`remedied` is the league with its other day moved along, if that would help."""
    before, after = question.before, question.after
    lines, buttons = [*_trouble(question), *next_dates(after, now)], []
    if remedied and (rhythm := rhythm_of(remedied.settings)):
        new, length = remedied.settings, spell_rhythm(rhythm)
        if new.deadline == after.settings.deadline:
            lines.append(f"\nIf rounds came out on **{new.auto_advance}**, they would last {length}.")
            along = f"Bring rounds out on {new.auto_advance}"
        else:
            lines.append(f"\nIf the deadline were **{new.deadline}**, rounds would last {length}.")
            along = f"Make the deadline {new.deadline}"
        buttons.append(Button(along, action("set_days", before.id, question.proposal, 1), Style.primary))
    if after.settings != before.settings:
        buttons.append(
            Button(
                "Use these dates anyway", action("set_days", before.id, question.proposal, 0), Style.danger
            )
        )
    titles = {Surprise.LENGTH: "Change how long rounds last?", Surprise.NEXT_ROUND: "Move the next round?"}
    embed = card(titles[question.surprise], *lines, footer="Nothing has changed yet.")
    return Message(embed=embed, rows=[[*buttons, Button("Cancel", question.cancel)]])


def _trouble(question: Question) -> Iterator[str]:
    old, new = question.before.settings, question.after.settings
    was, rhythm = rhythm_of(old), rhythm_of(new)
    if question.surprise is Surprise.NEXT_ROUND or not rhythm:
        yield "⚠️ That moves the next round's dates by more than a day."
        return
    yield f"⚠️ Rounds would last **{spell_rhythm(rhythm)}**."
    if question.asked_length:
        yield f"The weekly days do not give {spell_length(question.asked_length)}."
    elif was:
        yield f"Now they last {spell_rhythm(was)}."
    if new.claim_hours < old.claim_hours:
        yield f"Players would have {in_hours(new.claim_hours)} to answer a no-show claim."
