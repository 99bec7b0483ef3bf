"""/rules: the league's settings in plain words."""

from collections.abc import Iterator
from textwrap import wrap

from bot.cogs.sites import link_cards
from bot.render.message import Message, action, card
from bot.render.paging import Page, pack
from bot.render.text import escape, own_words, prose
from bot.views.calendar import timetable
from bot.views.game import UNPLAYED
from bot.views.scoring import places_in_words
from bot.views.settings import in_hours, setting_value
from core.language import say
from core.league.rules.registration.eligibility import ratings_in_words
from core.league.settings import DeckLists, Seeding
from core.league.settings.catalogue import SETTINGS
from core.league.stages import has_knockout, plan_of
from core.league.state import League
from core.league.text.outcomes import WORDS
from core.numbers import counted, rounded
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.scoring.open_play import MEASURES
from core.scoring.season import in_words
from core.tournament import HouseRules, Outcome
from core.typed import listed

_SEEDINGS = {
    Seeding.RATING: "rating",
    Seeding.ENTRY: "order of entry",
    Seeding.SHUFFLE: "a random draw",
    Seeding.SERIES: "the series' own ratings",
    Seeding.HAND: "the moderators' choice",
}


PAGE = 900  # characters, which fill a phone


def rules(league: League, page: int = 0) -> Message:
    """The organiser's own rules come first."""
    sections = {
        "Format": _format,
        "Time": _time,
        "Results": _results,
        "Ranking": _ranking,
        "Joining and time off": _joining,
    }
    home = league.home
    parts = [f"**How to play**\n{own_words(home.how_to_play)}\n"] if home.how_to_play else []
    if home.about:
        lines = (
            piece
            for line in home.about.splitlines()
            for piece in wrap(line, PAGE - 300, break_on_hyphens=False) or ["\u200b"]
        )
        parts += [say("**Our rules**"), *map(own_words, lines), "\u200b"]
    parts += [f"**{title}**\n{' '.join(write(league))}\n" for title, write in sections.items()]
    shown = Page(pack(parts, PAGE), page, 1)
    embed = card(say("Rules · {league}", league=escape(home.name)), *shown.items[0], footer=shown.label)
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("rules", league.id, to))])


def _format(league: League) -> Iterator[str]:
    settings = league.settings
    yield from plan_of(league)
    if settings.colours and league.table_rounds:
        yield say("White and Black are shared out as evenly as they can be.")
    yield f"Seeds go by {_SEEDINGS[settings.seeding]}."
    if league.promotion_places:
        by = ", by the knockout" if has_knockout(league) else ""
        yield f"The top {settings.promote} go up a division for the next season{by}."
    if league.relegation_places:
        by = ", by the table before the knockout" if has_knockout(league) and league.table_rounds else ""
        yield f"The bottom {league.relegation_places} go down a division{by}."
    if settings.categories:
        yield f"Rating classes have their own winners: {SETTINGS['categories'].shown(league)}."
    if settings.decklists is not DeckLists.OFF:
        yield f"Deck lists lock at round 1, and are {setting_value(league, SETTINGS['decklists'])}."


def _ranking(league: League) -> Iterator[str]:
    settings = league.settings
    if not league.table_rounds:
        yield say("Places go by how far you get. Those who go out in the same round share one.")
        return
    if settings.has_pods:
        yield places_in_words(settings) + ("" if settings.is_open else " A bye scores as first place.")
        then = "go by, in order:" if settings.tiebreaks else "share a rank."
        yield f"Those level on {MEASURES[settings.rank_by]} {then}"
        yield from (
            f"\n{at}. {': '.join(POD_TIEBREAKS[code])}" for at, code in enumerate(settings.tiebreaks, 1)
        )
        return
    if settings.has_boards:
        primary = settings.primary_score.value.replace("-", " ")
        yield (
            say(
                "Teams rank by {primary}. A match won, drawn or lost gives {match_points}. On a board:",
                primary=primary,
                match_points=settings.match_points,
            )
        )
    yield prose(in_words(settings.scoring, draws=settings.draws))
    if not league.table_stage.has_fixtures:
        yield _bye(league)
    if settings.tiebreaks:
        yield f"Those level on {MEASURES[settings.rank_by]} are separated by, in order:"
        for place, tiebreak in enumerate(settings.order, 1):
            yield f"\n{place}. {prose(tiebreak.label)}: {prose(tiebreak.meaning)}"
        yield "\n\nAny still level share a rank."
    else:
        yield f"Those level on {MEASURES[settings.rank_by]} share a rank."
    for name in HouseRules.__struct_fields__:
        if getattr(settings, name) != getattr(HouseRules(), name):
            yield f"\nHouse rule. {SETTINGS[name].help}: {SETTINGS[name].shown(league)}."


def _bye(league: League) -> str:
    settings, points = league.settings, league.settings.bye_points
    if settings.has_boards:
        worth = "a drawn match" if points is None else rounded(points)
        return say("In an odd field, one team gets a bye, worth {worth}.", worth=worth)
    worth = counted(settings.scoring.of(Outcome.FULL_BYE) if points is None else points, "point")
    return say(
        "In an odd field, one player gets a bye worth {worth}. After a no-show, they have to claim it.",
        worth=worth,
    )


def _results(league: League) -> Iterator[str]:
    settings = league.settings
    if settings.has_pods:
        yield say("One player reports, and one other confirms. Anyone at the table can dispute.")
        if settings.confirm_hours:
            wait = in_hours(settings.confirm_hours)
            yield say("An unanswered report stands after {wait}, or soon after the deadline.", wait=wait)
        if settings.is_open:
            yield say("A table that I did not seat counts once everybody at it confirms.")
        return
    yield from link_cards.in_the_rules(league)
    lengths = {
        "Matches are": settings.match_length,
        "In the knockout they are": settings.knockout_length,
        "The final is": settings.final_length,
    }
    if settings.games_per_match:
        yield say(
            "The score of a match adds up to {games_per_match}.", games_per_match=settings.games_per_match
        )
    yield from (
        say("{which} best of {length}.", which=which, length=length)
        for which, length in lengths.items()
        if length
    )
    if not settings.draws:
        yield say("There are no draws.")
    needed = [
        *(["the score"] if settings.needs_score else []),
        *map(escape, settings.tallies),
        *(["a link or a screenshot"] if settings.require_evidence else []),
    ]
    yield (
        say("Either player reports, with {names}.", names=listed(needed))
        if needed
        else say("Either player reports.")
    )
    if settings.confirm_hours == 0:
        until = "the next round" if settings.has_rounds else "play is over"
        yield say("A report stands at once, and can be disputed until {until}.", until=until)
    else:
        yield say("The other confirms or disputes.")
    if settings.confirm_hours:
        yield say("An unanswered report stands after {in_hours}.", in_hours=in_hours(settings.confirm_hours))
    if league.table_rounds > 1:
        yield say(
            "Before the last round, two players who agree have a day to correct a result that they entered."
        )
    if settings.awarded_score:
        yield say(
            "A forfeit win or a full bye counts as {awarded_score}.", awarded_score=settings.awarded_score
        )


def _time(league: League) -> Iterator[str]:
    settings = league.settings
    yield from timetable(settings)
    if settings.has_pods:
        yield say("Agree a time with your table. The bot forfeits nobody.")
        return
    yield say("Agree a time with `/schedule`, which is also your proof that you tried.")
    yield say(
        "After a `/noshow` claim, the other player has {in_hours} to object.",
        in_hours=in_hours(settings.claim_hours),
    )
    if settings.is_open:
        yield say("A challenge lapses after three days. A game without one counts once it is confirmed.")
    elif settings.auto_rule:
        yield say("At the deadline, after a last call, whoever did not try to play forfeits.")
    if rule := UNPLAYED.get(settings.unplayed_at_deadline):
        yield say("A game that was not played, where neither is clearly to blame, {rule}.", rule=rule)
    if settings.extra_games:
        yield say("If you are left without a game, **Find me a game** gets you a friendly.")
        if not league.table_stage.has_fixtures:
            yield say("A moderator can make it count.")
    if settings.strike_limit:
        limit = counted(settings.strike_limit, "no-show")
        if league.table_stage.has_fixtures and not (settings.has_boards or settings.is_open):
            yield say("After {limit} a moderator may drop or replace you.", limit=limit)
        else:
            yield say("After {limit} you are left out until you say that you are back.", limit=limit)


def _joining(league: League) -> Iterator[str]:
    settings = league.settings
    if ratings := ratings_in_words(settings):
        yield say("It is for {ratings}.", ratings=ratings)
    if settings.has_boards:
        yield (
            say(
                "Your team lines up in the order of its roster, unless its captain changes that. "
                "With `/bye` you can take any round off. "
                "A reserve or a substitute plays instead, and an empty board is a forfeit."
            )
        )
        return
    if league.table_stage.has_fixtures and not settings.is_open:
        yield say("The field is fixed at the start, and there are no rounds off.")
        return
    yield f"Sign-ups are {'open' if league.takes_sign_ups else 'closed'}."
    if settings.approve_sign_ups:
        yield say("A moderator approves each one.")
    if settings.player_cap:
        yield say("There are {player_cap} seats, and a waitlist.", player_cap=settings.player_cap)
    if settings.check_in:
        yield say("You must check in for round 1.")
    if settings.is_open:
        return
    yield say(
        "Each round missed by joining late is worth {worth}.", worth=WORDS[settings.late_entry_points].worth
    )
    if settings.requested_byes:
        last = "" if settings.last_round_byes else ", but not the last round"
        worth = WORDS[settings.requested_bye_points].worth
        yield f"With `/bye` you can take {counted(settings.requested_byes, 'round')} off{last}."
        yield say("Each is worth {worth}.", worth=worth)
    else:
        yield say("Rounds cannot be taken off.")
