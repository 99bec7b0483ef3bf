"""When rounds come out and end, and the questions before one is published off its time."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from bot.render.message import Button, Message, Style, action, card, question
from bot.render.text import escape, when
from core.language import say
from core.league.rules.open_play import closing
from core.league.rules.rounds import advancing
from core.league.rules.rounds.forecast import Dates, coming_rounds
from core.league.rules.set_times import falls_in_a_round
from core.league.settings import DAY, HOUR, MINUTE, WEEK, Settings, timings
from core.league.settings.rhythm import Rhythm, rhythm_of
from core.league.state import League
from core.times import Slot, spell_duration


def zone_name(zone: str) -> str:
    """“New York” for America/New_York."""
    return zone.rpartition("/")[2].replace("_", " ")


def round_heading(league: League, number: int) -> str:
    return f"{league.stage_of(number).round_name(number)} · {escape(league.home.name)}"


def when_it_ends(league: League) -> str:
    """Of play without rounds."""
    if closes := league.settings.closes:
        return f"Play {'ended' if league.in_open_play and league.field_closed else 'ends'} on {when(closes)}."
    return say("No end is set.")


def next_round(league: League, now: int) -> str:
    if league.without_rounds and not league.ended:
        if league.round:
            then = "play on" if league.settings.has_pods else "play a knockout"
            cut = f" The top {league.settings.cut_size} then {then}." if league.cut_to_come else ""
            return when_it_ends(league) + cut
        if why := closing.why_too_late(league, now):
            return why
        start = advancing.start_time(league)
        return (
            say("Play starts on {time}.", time=when(start))
            if start
            else say("Play starts when a moderator says.")
        )
    words, draft = league.round_words(league.round + 1), league.fresh_draft
    plural = league.stage_of(league.round + 1).round_is_plural(league.round + 1)
    coming = f"{words.capitalize()} {'come' if plural else 'comes'} out"
    if league.ended or (league.round and league.round >= league.planned_rounds):
        if league.cut_to_come:
            return say(
                "The top {cut_size} come next, when a moderator starts them.",
                cut_size=league.settings.cut_size,
            )
        return say("No round comes after this one.")
    if start := advancing.start_time(league):
        return say("{coming} on {time}.", coming=coming, time=when(start))
    if not advancing.advances_itself(league):
        return say("{coming} when a moderator publishes it.", coming=coming)
    if draft and draft.publish_at:
        return say("{coming} on {time}.", coming=coming, time=when(draft.publish_at))
    waiting = advancing.holding_up(league)
    if slot := advancing.expected_slot(league, now):
        sure = advancing.waits_for_nobody(league) or all(
            advancing.can_be_carried(league, game) for game in waiting
        )
        sooner = advancing.next_slot(league, now) or slot
        early = f", or on {when(sooner)} if all results are in by then" if now < sooner < slot else ""
        unless = "" if sure else ", if the results are in"
        return f"{coming} on {when(slot)}{early or unless}."
    earliest = max(league.paused_until, advancing.open_until(league))
    if waiting:
        deadline = league.rounds[league.round].deadline
        if deadline and league.stage.everyone_meets:
            return say("{coming} once all results are in, or else after the deadline.", coming=coming)
        not_before = f", and not before {when(earliest)}" if earliest > now else ""
        return f"{coming} once all results are in{not_before}."
    reviewed = max(now, league.paused_until) + league.settings.review_time
    return say("{coming} on {time}.", coming=coming, time=when(max(reviewed, earliest)))


def spell_length(length: int) -> str:
    """A length of days is rounded to the hour, as a deadline of 23:59 is meant."""
    return spell_duration(round(length / HOUR) * HOUR if length >= DAY - MINUTE else length)


def spell_rhythm(rhythm: Rhythm) -> str:
    """“6 days 12 hours, one a week”."""
    often = "one a week" if rhythm.weeks == 1 else f"one every {rhythm.weeks} weeks"
    if rhythm.a_week > 1:
        return f"{spell_length(rhythm.length)} or more, {rhythm.a_week} a week"
    return f"{spell_length(rhythm.length)}, {often}"


def timetable(settings: Settings) -> Iterator[str]:
    zone, rhythm = escape(zone_name(settings.timezone)), rhythm_of(settings)
    if not settings.has_rounds:
        if settings.closes:
            yield say("Play ends on {time}.", time=when(settings.closes))
        if settings.is_open and settings.round_length:
            yield say(
                "A game lapses if it is not played within {spell_duration}.",
                spell_duration=spell_duration(settings.round_length),
            )
        elif settings.round_length and not settings.closes:
            yield say(
                "Play lasts about {spell_duration} for each game that you have.",
                spell_duration=spell_duration(settings.round_length),
            )
        return
    if rhythm:
        yield say("Rounds last {spell_rhythm}.", spell_rhythm=spell_rhythm(rhythm))
    if settings.deadline:
        weeks = round(settings.nominal_length / WEEK)
        after = f", after about {weeks} weeks" if weeks > 1 and not rhythm else ""
        yield f"A round ends on {settings.deadline}, {zone} time{after}."
    elif not settings.round_length:
        yield say("Rounds have no deadline.")
    elif not rhythm:
        yield say("A round lasts {spell_duration}.", spell_duration=spell_duration(settings.round_length))
    if settings.default_time and falls_in_a_round(settings):
        yield say(
            "Games are on {default_time}, {zone} time, unless both players move theirs.",
            default_time=settings.default_time,
            zone=zone,
        )
    if isinstance(settings.auto_advance, Slot):
        yield say(
            "New rounds come out on {auto_advance}, {zone} time.",
            auto_advance=settings.auto_advance,
            zone=zone,
        )
    elif settings.auto_advance:
        yield say("The next round comes out once all results are in.")


def dates_line(league: League, dates: Dates) -> str:
    title = league.round_title(dates.round) if league.round else say("Round {round}", round=dates.round)
    return f"- {title}: {when(dates.start, 'f')} to {when(dates.deadline, 'f')}"


def next_dates(league: League, now: int) -> list[str]:
    """The next three rounds, under a line that says what their dates depend on."""
    coming = list(islice(coming_rounds(league, now), 3))
    if not (coming and (timings.follows_the_calendar(league.settings) or advancing.start_time(league))):
        return []
    return [_proviso(league, coming), *(dates_line(league, dates) for dates in coming)]


def _proviso(league: League, coming: Sequence[Dates]) -> str:
    settings = league.settings
    if not (league.round or advancing.start_time(league)):
        return say("If you started it now:")
    if league.round and not advancing.advances_itself(league):
        return say("If each were published as the one before ends:")
    fixed = all(timings.slot_after(settings, one.start) == other.start for one, other in pairwise(coming))
    return (
        say("The next rounds:") if fixed else say("The next rounds, or sooner if all results are in early:")
    )


def ask_to_end_the_pause(league: League, words: str, confirm: str, now: int) -> Message:
    """Ask before a person publishes a round in a pause. `words` name the round."""
    deadline = timings.deadline(league.settings, now)
    if deadline is None:
        consequence = say("There would be no deadline.")
    elif deadline <= league.paused_until:
        consequence = f"⚠️ The deadline would be {when(deadline)}, **before the pause was to end**."
    else:
        consequence = say("The deadline would be {time}.", time=when(deadline))
    embed = card(
        say("End the pause and publish {words}?", words=words),
        say("The league is paused until {time}. Publishing ends that now.", time=when(league.paused_until)),
        consequence,
        footer=say("Nothing has changed yet."),
    )
    # The safe answer lies where Publish was, in case of a double tap.
    answers = [
        Button(say("Keep the pause"), action("cancel", 0)),
        Button(say("End it and publish"), confirm, Style.danger),
    ]
    return Message(embed=embed, rows=[answers])


def short_round_warning(league: League, now: int) -> str:
    """Warn a moderator who is about to publish. Empty unless the round would lose over a day."""
    deadline, rhythm = timings.deadline(league.settings, now), rhythm_of(league.settings)
    if league.without_rounds or not (deadline and rhythm) or deadline - now >= rhythm.length - DAY:
        return ""
    length = spell_duration((deadline - now) // HOUR * HOUR)
    return f"⚠️ Published now, it would end on {when(deadline)}, after only **{length}**."


def ask_about_a_short_round(league: League, words: str, confirm: str, now: int) -> Message | None:
    """Ask first where a button publishes without a draft to look at. `words` name the round."""
    if not (short := short_round_warning(league, now)):
        return None
    embed = card(
        say("Publish {words} now?", words=words),
        short,
        say("You can give it longer afterwards, with `/round extend`."),
    )
    return question(embed, say("Publish it"), confirm)
