"""/rules: the league's settings in plain words."""

from collections.abc import Iterator
from textwrap import wrap

from bot.cogs.sites import link_cards
from bot.render.message import Message, action, card
from bot.render.paging import Page, pack
from bot.render.text import escape, own_words, prose
from bot.views.calendar import timetable
from bot.views.scoring import places_in_words
from bot.views.settings import in_hours, plain_value
from core.language import Saying, say
from core.league.rules.registration.eligibility import ratings_in_words
from core.league.settings import DeckLists, Seeding, UnplayedRule
from core.league.settings.catalogue import SETTINGS
from core.league.stages import has_knockout, plan_of
from core.league.state import League
from core.numbers import rounded, say_n
from core.pods.ranking import TIEBREAKS as POD_TIEBREAKS
from core.scoring.open_play import MEASURES
from core.scoring.season import in_words
from core.tournament import HouseRules, Outcome, Primary
from core.typed import listed

_SEEDINGS = {
    Seeding.RATING: Saying("Seeds go by rating."),
    Seeding.ENTRY: Saying("Seeds go by order of entry."),
    Seeding.SHUFFLE: Saying("Seeds go by a random draw."),
    Seeding.SERIES: Saying("Seeds go by the series' own ratings."),
    Seeding.HAND: Saying("Seeds go by the moderators' choice."),
}
_JOINING_LATE = {
    Outcome.FULL_BYE: Saying("Each round missed by joining late is worth a win."),
    Outcome.HALF_BYE: Saying("Each round missed by joining late is worth a draw."),
    Outcome.ZERO_BYE: Saying("Each round missed by joining late is worth nothing."),
}
_ROUNDS_OFF = {
    Outcome.FULL_BYE: Saying("Each is worth a win.", "each round off"),
    Outcome.HALF_BYE: Saying("Each is worth a draw.", "each round off"),
    Outcome.ZERO_BYE: Saying("Each is worth nothing.", "each round off"),
}
_DECK_LISTS = {
    DeckLists.HIDDEN: Saying("Deck lists lock at round 1, and are **for moderators only**."),
    DeckLists.OPPONENTS: Saying("Deck lists lock at round 1, and are **shown to each opponent**."),
    DeckLists.OPEN: Saying("Deck lists lock at round 1, and are **open to all from round 1**."),
}
_UNPLAYED = {
    UnplayedRule.DRAW: Saying(
        "A game that was not played, where neither is clearly to blame, counts as a draw."
    ),
    UnplayedRule.NOTHING: Saying(
        "A game that was not played, where neither is clearly to blame, brings neither player any points."
    ),
    UnplayedRule.POSTPONE: Saying(
        "A game that was not played, where neither is clearly to blame, is postponed."
    ),
}

PAGE = 900  # characters, which fill a phone


def rules(league: League, page: int = 0) -> Message:
    """The organiser's own rules come first."""
    sections = {
        say("Format", "of a league"): _format,
        say("Time", "a heading over deadlines and schedules"): _time,
        say("Results"): _results,
        say("Ranking"): _ranking,
        say("Joining and time off"): _joining,
    }
    home = league.home
    how = say("How to play")
    parts = [f"**{how}**\n{own_words(home.how_to_play)}\n"] if home.how_to_play else []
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
    yield _SEEDINGS[settings.seeding]()
    if league.promotion_places and settings.promote:
        yield (
            say_n(
                "The top {count} goes up a division for the next season, by the knockout.",
                "The top {count} go up a division for the next season, by the knockout.",
                settings.promote,
            )
            if has_knockout(league)
            else say_n(
                "The top {count} goes up a division for the next season.",
                "The top {count} go up a division for the next season.",
                settings.promote,
            )
        )
    if down := league.relegation_places:
        yield (
            say_n(
                "The bottom {count} goes down a division, by the table before the knockout.",
                "The bottom {count} go down a division, by the table before the knockout.",
                down,
            )
            if has_knockout(league) and league.table_rounds
            else say_n(
                "The bottom {count} goes down a division.", "The bottom {count} go down a division.", down
            )
        )
    if settings.categories:
        yield say(
            "Rating classes have their own winners: {classes}.", classes=SETTINGS["categories"].shown(league)
        )
    if settings.decklists is not DeckLists.OFF:
        yield _DECK_LISTS[settings.decklists]()


def _ranking(league: League) -> Iterator[str]:
    settings = league.settings
    if not league.table_rounds:
        yield say("Places go by how far you get. Those who go out in the same round share one.")
        return
    measure = MEASURES[settings.rank_by]
    if settings.has_pods:
        yield places_in_words(settings)
        if not settings.is_open:
            yield say("A bye scores as first place.")
        yield (
            say("Those level on {measure} go by, in order:", measure=measure)
            if settings.tiebreaks
            else say("Those level on {measure} share a rank.", measure=measure)
        )
        for place, code in enumerate(settings.tiebreaks, 1):
            yield f"\n{place}. {': '.join(map(str, POD_TIEBREAKS[code]))}"
        return
    if settings.has_boards:
        yield (
            say("Teams rank by match points.")
            if settings.primary_score is Primary.MATCH_POINTS
            else say("Teams rank by game points.")
        )
        yield say("A match won, drawn or lost gives {points}. On a board:", points=settings.match_points)
    yield prose(in_words(settings.scoring, draws=settings.draws))
    if not league.table_stage.has_fixtures:
        yield _bye(league)
    if settings.tiebreaks:
        yield say("Those level on {measure} are separated by, in order:", measure=measure)
        for place, tiebreak in enumerate(settings.order, 1):
            yield f"\n{place}. {prose(tiebreak.label)}: {prose(tiebreak.meaning)}"
        yield "\n\n" + say("Any still level share a rank.")
    else:
        yield say("Those level on {measure} share a rank.", measure=measure)
    for name in HouseRules.__struct_fields__:
        if getattr(settings, name) != getattr(HouseRules(), name):
            yield (
                "\n" + say("House rule.") + f" {SETTINGS[name].help}: {plain_value(league, SETTINGS[name])}."
            )


def _bye(league: League) -> str:
    settings, points = league.settings, league.settings.bye_points
    if settings.has_boards:
        if points is None:
            return say("In an odd field, one team gets a bye, worth a drawn match.")
        return say("In an odd field, one team gets a bye, worth {points}.", points=rounded(points))
    return say_n(
        "In an odd field, one player gets a bye worth {count} point. After a no-show, they have to claim it.",
        "In an odd field, one player gets a bye worth {count} points. "
        "After a no-show, they have to claim it.",
        settings.scoring.of(Outcome.FULL_BYE) if points is None else points,
    )


def _results(league: League) -> Iterator[str]:
    settings = league.settings
    if settings.has_pods:
        yield say("One player reports, and one other confirms. Anyone at the table can dispute.")
        if settings.confirm_hours:
            wait = in_hours(settings.confirm_hours)
            yield say(
                "An unanswered report stands after {duration}, or soon after the deadline.", duration=wait
            )
        if settings.is_open:
            yield say("A table that I did not seat counts once everybody at it confirms.")
        return
    yield from link_cards.in_the_rules(league)
    if settings.games_per_match:
        yield say("The score of a match adds up to {count}.", count=settings.games_per_match)
    if settings.match_length:
        yield say("Matches are best of {count}.", count=settings.match_length)
    if settings.knockout_length:
        yield say("In the knockout they are best of {count}.", "matches", count=settings.knockout_length)
    if settings.final_length:
        yield say("The final is best of {count}.", count=settings.final_length)
    if not settings.draws:
        yield say("There are no draws.")
    needed = [
        *([say("the score", "what a player reports with")] if settings.needs_score else []),
        *map(escape, settings.tallies),
        *([say("a link or a screenshot", "what a player reports with")] if settings.require_evidence else []),
    ]
    yield (
        say("Either player reports, with {details}.", details=listed(needed))
        if needed
        else say("Either player reports.")
    )
    if settings.confirm_hours == 0:
        yield (
            say("A report stands at once, and can be disputed until the next round.")
            if settings.has_rounds
            else say("A report stands at once, and can be disputed until play is over.")
        )
    else:
        yield say("The other confirms or disputes.")
    if settings.confirm_hours:
        yield say("An unanswered report stands after {duration}.", duration=in_hours(settings.confirm_hours))
    if league.table_rounds > 1:
        yield say(
            "Before the last round, two players who agree have a day to correct a result that they entered."
        )
    if settings.awarded_score:
        yield say("A forfeit win or a full bye counts as {score}.", score=settings.awarded_score)


def _time(league: League) -> Iterator[str]:
    settings = league.settings
    yield from timetable(settings)
    if settings.has_pods:
        yield say("Agree a time with your table. The bot forfeits nobody.")
        return
    yield say("Agree a time with `/schedule`, which is also your proof that you tried.")
    yield say(
        "After a `/noshow` claim, the other player has {duration} to object.",
        duration=in_hours(settings.claim_hours),
    )
    if settings.is_open:
        yield say("A challenge lapses after three days. A game without one counts once it is confirmed.")
    elif settings.auto_rule:
        yield say("At the deadline, after a last call, whoever did not try to play forfeits.")
    if rule := _UNPLAYED.get(settings.unplayed_at_deadline):
        yield rule()
    if settings.extra_games:
        yield say("If you are left without a game, **Find me a game** gets you a friendly.")
        if not league.table_stage.has_fixtures:
            yield say("A moderator can make it count.")
    if limit := settings.strike_limit:
        if league.table_stage.has_fixtures and not (settings.has_boards or settings.is_open):
            yield say_n(
                "After {count} no-show a moderator may drop or replace you.",
                "After {count} no-shows a moderator may drop or replace you.",
                limit,
            )
        else:
            yield say_n(
                "After {count} no-show you are left out until you say that you are back.",
                "After {count} no-shows you are left out until you say that you are back.",
                limit,
            )


def _joining(league: League) -> Iterator[str]:
    settings = league.settings
    if ratings := ratings_in_words(settings):
        yield say(
            "It is for {ratings}.", "the league, and a range like “ratings up to 1800”", ratings=ratings
        )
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
    yield say("Sign-ups are open.") if league.takes_sign_ups else say("Sign-ups are closed.")
    if settings.approve_sign_ups:
        yield say("A moderator approves each one.")
    if settings.player_cap:
        yield say("There are {count} seats, and a waitlist.", count=settings.player_cap)
    if settings.check_in:
        yield say("You must check in for round 1.")
    if settings.is_open:
        return
    yield _JOINING_LATE[settings.late_entry_points]()
    if byes := settings.requested_byes:
        yield (
            say_n(
                "With `/bye` you can take {count} round off.",
                "With `/bye` you can take {count} rounds off.",
                byes,
            )
            if settings.last_round_byes
            else say_n(
                "With `/bye` you can take {count} round off, but not the last round.",
                "With `/bye` you can take {count} rounds off, but not the last round.",
                byes,
            )
        )
        yield _ROUNDS_OFF[settings.requested_bye_points]()
    else:
        yield say("Rounds cannot be taken off.")
