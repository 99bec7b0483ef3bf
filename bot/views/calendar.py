"""When rounds come out and end, and the questions before one is published off its time."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from bot.render.message import Button, Message, Style, action, card, question
from bot.render.text import capital, escape, when
from core.language import Saying, say
from core.league.rules.no_shows.fair_chance import is_too_short, shortfall
from core.league.rules.open_play import closing
from core.league.rules.rounds import advancing
from core.league.rules.rounds.forecast import Dates, coming_rounds
from core.league.rules.set_times import falls_in_a_round
from core.league.settings import DAY, HOUR, MINUTE, WEEK, Settings, timings
from core.league.settings.rhythm import Rhythm, rhythm_of
from core.league.state import League
from core.numbers import say_n
from core.times import Slot, spell_duration

_LEFT_TO_YOU = Saying("That is too short for me to rule on unplayed games, so they will come to you.")


def zone_name(zone: str) -> str:
    """“New York” for America/New_York."""
    return zone.rpartition("/")[2].replace("_", " ")


def round_heading(league: League, number: int) -> str:
    return f"{league.stage_of(number).round_name(number)} · {escape(league.home.name)}"


def when_it_ends(league: League) -> str:
    """Of play without rounds."""
    if not (closes := league.settings.closes):
        return say("No end is set.")
    if league.in_open_play and league.field_closed:
        return say("Play ended on {time}.", time=when(closes))
    return say("Play ends on {time}.", time=when(closes))


def _after_play(league: League) -> str:
    if not league.cut_to_come:
        return ""
    if league.settings.has_pods:
        return say("The top {size} then play on.", size=league.settings.cut_size)
    return say("The top {size} then play a knockout.", size=league.settings.cut_size)


def next_round(league: League, now: int) -> str:
    if league.without_rounds and not league.ended:
        if league.round:
            return f"{when_it_ends(league)} {_after_play(league)}".strip()
        if why := closing.why_too_late(league, now):
            return why
        start = advancing.start_time(league)
        return (
            say("Play starts on {time}.", time=when(start))
            if start
            else say("Play starts when a moderator says.")
        )
    if league.ended or (league.round and league.round >= league.planned_rounds):
        if league.cut_to_come:
            return say(
                "The top {size} come next, when a moderator starts them.",
                size=league.settings.cut_size,
            )
        return say("No round comes after this one.")
    return _coming_out(league, now)


def _coming_out(league: League, now: int) -> str:
    """A round's name may be plural, so no verb depends on it."""
    title, draft = capital(league.round_words(league.round + 1)), league.fresh_draft

    def on(time: int) -> str:
        return say("{round}: pairings come out on {time}.", round=title, time=when(time))

    if start := advancing.start_time(league):
        return on(start)
    if not advancing.advances_itself(league):
        return say("{round}: pairings come out when a moderator publishes them.", round=title)
    if draft and draft.publish_at:
        return on(draft.publish_at)
    waiting = advancing.holding_up(league)
    if slot := advancing.expected_slot(league, now):
        sure = advancing.waits_for_nobody(league) or all(
            advancing.can_be_carried(league, game) for game in waiting
        )
        sooner = advancing.next_slot(league, now) or slot
        if now < sooner < slot:
            return say(
                "{round}: pairings come out on {time}, or on {earlier_time} if all results are in by then.",
                round=title,
                time=when(slot),
                earlier_time=when(sooner),
            )
        if sure:
            return on(slot)
        return say(
            "{round}: pairings come out on {time}, if the results are in.", round=title, time=when(slot)
        )
    earliest = max(league.paused_until, advancing.open_until(league))
    if not waiting:
        return on(max(max(now, league.paused_until) + league.settings.review_time, earliest))
    if league.rounds[league.round].deadline and league.stage.everyone_meets:
        return say(
            "{round}: pairings come out once all results are in, or else after the deadline.", round=title
        )
    if earliest > now:
        return say(
            "{round}: pairings come out once all results are in, and not before {time}.",
            round=title,
            time=when(earliest),
        )
    return say("{round}: pairings come out once all results are in.", round=title)


def spell_length(length: int) -> str:
    """A length of days is rounded to the hour, as a deadline of 23:59 is meant."""
    return spell_duration(round(length / HOUR) * HOUR if length >= DAY - MINUTE else length)


def spell_rhythm(rhythm: Rhythm) -> str:
    """“6 days 12 hours, one a week”."""
    length = spell_length(rhythm.length)
    if rhythm.a_week > 1:
        return say(
            "{duration} or more, {count} a week",
            "how long and how frequent rounds are",
            duration=length,
            count=rhythm.a_week,
        )
    return say_n(
        "{duration}, one a week", "{duration}, one every {count} weeks", rhythm.weeks, duration=length
    )


def timetable(settings: Settings) -> Iterator[str]:
    zone, rhythm = escape(zone_name(settings.timezone)), rhythm_of(settings)
    if not settings.has_rounds:
        if settings.closes:
            yield say("Play ends on {time}.", time=when(settings.closes))
        if settings.is_open and settings.round_length:
            yield say(
                "A game lapses if it is not played within {duration}.",
                duration=spell_duration(settings.round_length),
            )
        elif settings.round_length and not settings.closes:
            yield say(
                "Play lasts about {duration} for each game that you have.",
                duration=spell_duration(settings.round_length),
            )
        return
    if rhythm:
        yield say("Rounds last {duration}.", duration=spell_rhythm(rhythm))
    if settings.deadline:
        weeks = round(settings.nominal_length / WEEK)
        if weeks > 1 and not rhythm:
            yield say(
                "A round ends on {day_and_time}, {zone} time, after about {count} weeks.",
                day_and_time=settings.deadline,
                zone=zone,
                count=weeks,
            )
        else:
            yield say(
                "A round ends on {day_and_time}, {zone} time.", day_and_time=settings.deadline, zone=zone
            )
    elif not settings.round_length:
        yield say("Rounds have no deadline.")
    elif not rhythm:
        yield say("A round lasts {duration}.", duration=spell_duration(settings.round_length))
    if settings.default_time and falls_in_a_round(settings):
        yield say(
            "Games are on {day_and_time}, {zone} time, unless both players move theirs.",
            day_and_time=settings.default_time,
            zone=zone,
        )
    if isinstance(settings.auto_advance, Slot):
        yield say(
            "New rounds come out on {day_and_time}, {zone} time.",
            day_and_time=settings.auto_advance,
            zone=zone,
        )
    elif settings.auto_advance:
        yield say("The next round comes out once all results are in.")


def dates_line(league: League, dates: Dates) -> str:
    title = league.round_title(dates.round) if league.round else say("Round {number}", number=dates.round)
    span = say("{start} to {end}", "two times", start=when(dates.start, "f"), end=when(dates.deadline, "f"))
    is_planned = league.round or advancing.start_time(league)
    short = is_planned and is_too_short(league.settings, dates.length)
    return f"- {title}: {span}" + (f". ⚠️ {_LEFT_TO_YOU()}" if short else "")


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
        consequence = "⚠️ " + say(
            "The deadline would be {time}, **before the pause was to end**.", time=when(deadline)
        )
    else:
        consequence = say("The deadline would be {time}.", time=when(deadline))
    embed = card(
        say("End the pause and publish {round}?", round=words),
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
    """Warn a moderator who is about to publish a round that would lose over a day, or its own rulings."""
    deadline, rhythm = timings.deadline(league.settings, now), rhythm_of(league.settings)
    if league.without_rounds or not deadline:
        return ""
    unruled = is_too_short(league.settings, deadline - now)
    if not (unruled or (rhythm and deadline - now < rhythm.length - DAY)):
        return ""
    warning = "⚠️ " + say(
        "Published now, it would end on {time}, after only **{duration}**.",
        time=when(deadline),
        duration=_cut_down(deadline - now),
    )
    return f"{warning} {_LEFT_TO_YOU()}" if unruled else warning


def running_short(league: League, now: int) -> str:
    """For moderators, while they can still give the round longer. Empty unless the clock cannot rule it."""
    own = league.rounds[league.round]
    if league.round_complete or (own.deadline or 0) <= now or not (short := shortfall(league, own.number)):
        return ""
    if short.taken_back:
        why = say(
            "Players had been given until {time}, so unplayed games will come to you.", time=when(own.latest)
        )
    else:
        length = say("This round gives only **{duration}** to play.", duration=_cut_down(short.length))
        why = f"{length} {_LEFT_TO_YOU()}"
    return f"⚠️ {why} " + say("`/round extend` gives it longer.")


def _cut_down(length: int) -> str:
    unit = HOUR if length >= HOUR else MINUTE
    return spell_duration(length // unit * unit)


def ask_about_a_short_round(league: League, words: str, confirm: str, now: int) -> Message | None:
    """Ask first where a button publishes without a draft to look at. `words` name the round."""
    if not (short := short_round_warning(league, now)):
        return None
    embed = card(
        say("Publish {round} now?", round=words),
        short,
        say("You can give it longer afterwards, with `/round extend`."),
    )
    return question(embed, say("Publish it"), confirm)
