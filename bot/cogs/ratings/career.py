"""One player across the seasons: some lines for /player, and a card of their own."""

from collections.abc import Container
from typing import NamedTuple

from bot.cogs.ratings.cards import PROVISIONAL, Board, figure, series_name
from bot.pictures.values import Curve, Name, Picture, Reading
from bot.render.message import Button, Message, action, card
from bot.render.paging import Page, height, screenfuls
from bot.render.text import escape
from bot.views.people import name
from core.league.careers.digest import Tally, Who
from core.league.careers.series import Series, Step
from core.league.careers.tables import Career, Spell, career_of, head_to_head
from core.league.state import League
from core.numbers import counted

_UNDER_THE_CHART = 18  # lines of a phone's screen


class Profile(NamedTuple):
    career: Career
    steps: list[Step]
    against: Tally | None  # the asker's results against them, if the asker is another player of the series


def profile(series: Series, known: Container[int], who: Who, asker: Who) -> Profile | None:
    if not (career := career_of(series, known, who)):
        return None
    own = career_of(series, known, asker) if asker != who else None
    steps = [it for it in series.steps.get(who, ()) if it.league in known]
    return Profile(career, steps, head_to_head(own, who) if own else None)


def summary(shown: Profile) -> list[str]:
    career, against = shown.career, shown.against
    facts = [
        f"Series rating **{figure(career.rating)}**" if career.rating else "",
        counted(len(career.spells), "season"),
        counted(career.titles, "title") if career.titles else "",
        counted(career.lower_titles, "lower-division title") if career.lower_titles else "",
    ]
    lines = [" · ".join(filter(None, facts))]
    if against:
        lines.append(
            f"You against them: {_record(against)}" if against.games else "You have not played them."
        )
    return lines


def career_card(league: League, entry: int, shown: Profile | None, page: int) -> Message:
    ways = [
        Button("Round by round", action("season", league.id, entry, 0)),
        Button("Ratings", action("ratings", league.id, Board.RATINGS, 0)),
    ]
    if not shown:
        return Message(
            f"{name(league, entry)} has no career in **{series_name(league)}** to show.", rows=[ways]
        )
    career = shown.career
    top = "\n".join([*summary(shown), f"In all: {_record(career.tally)}\n"])
    spells = [_spell(*it) for it in enumerate(career.spells, 1)][::-1]
    pages = Page(screenfuls(spells, _UNDER_THE_CHART - height(top)), page, 1)
    unsure = PROVISIONAL if career.rating and career.rating.provisional else ""
    embed = card(
        f"{name(league, entry)} · {series_name(league)}",
        top,
        *pages.items[0],
        footer=" · ".join(filter(None, (pages.label, unsure))),
    )
    turns = pages.buttons(lambda to: action("career", league.id, entry, to))
    return Message(embed=embed, rows=[ways, turns], picture=rating_chart(shown))


def _record(tally: Tally) -> str:
    drawn = f"{tally.draws} drawn, " if tally.draws else ""
    return f"{tally.wins} won, {drawn}{tally.losses} lost"


def _spell(number: int, spell: Spell) -> str:
    league, finish = spell.league, spell.finish
    if finish.title:
        place = "🏆 champion" if spell.top else "🏅 division winner"
    else:
        rank = "shared rank" if finish.shared else "rank"
        place = f"{rank} {finish.rank} of {finish.among}{'' if league.ended else ' so far'}"
    if finish.team:
        place += f" with {escape(finish.team)}"
    elif not finish.rank:
        place = "a substitute"
    division = f" · division {league.division}" if league.division else ""
    return f"`{number}` **{escape(league.name)}**{division}\n{place} · {_record(finish.tally)}"


def rating_chart(shown: Profile) -> Picture | None:
    career = shown.career
    if not shown.steps:
        return None
    numbers = {it.league.league: number for number, it in enumerate(career.spells, 1)}
    readings = [
        Reading(numbers[it.league], round(it.rating.rating), round(it.rating.deviation)) for it in shown.steps
    ]
    last_ratings = {it.season: it.rating for it in readings}
    ends = [f"{season}: {rating}" for season, rating in last_ratings.items()]
    return Picture(
        "rating.png",
        Name(career.name, career.spells[-1].finish.number),
        "Rating after each week played, by season",
        Curve(readings),
        ["The band is how unsure it is: one deviation either way."],
        f"{career.name}. Rating after season {'; '.join(ends[-20:])}.",
    )
