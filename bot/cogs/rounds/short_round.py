"""A weekly round that starts off its slot keeps the weekly deadline, and so can be days short."""

from bot.render.message import Message, card, question
from bot.render.text import when
from core.league.settings import DAY, HOUR, timings
from core.league.settings.rhythm import rhythm_of
from core.league.state import League
from core.times import spell_duration


def warning(league: League, now: int) -> str:
    """For a moderator who is about to publish. Empty unless the round would lose over a day."""
    deadline, rhythm = timings.deadline(league.settings, now), rhythm_of(league.settings)
    if not (deadline and rhythm) or deadline - now >= rhythm.length - DAY:
        return ""
    length = spell_duration((deadline - now) // HOUR * HOUR)
    return f"⚠️ Published now, it would end on {when(deadline)}, after only **{length}**."


def ask(league: League, words: str, confirm: str, now: int) -> Message | None:
    """For a button that publishes without a draft to look at. `words` name the round."""
    if not (short := warning(league, now)):
        return None
    embed = card(f"Publish {words} now?", short, "You can give it longer afterwards, with `/round extend`.")
    return question(embed, "Publish it", confirm)
