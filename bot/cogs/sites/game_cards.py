"""What a game's cards say of the site, and the cards that the site gives rise to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs.sites.link_cards import link_button
from bot.render.message import SPENT, Button, Message, Style, action
from bot.render.notices import shows
from bot.render.text import escape
from bot.views.people import accounts, mention, name, to_both
from core.language import Saying, say
from core.league import notices
from core.league.model import Basis, Game
from core.league.results import Result
from core.league.rules.results.checks import terms_of
from core.league.rules.sites import challenges, lookups, results, sightings
from core.league.sightings import Miss, Sighting
from core.league.state import League
from core.league.text.outcomes import result_sentence
from core.tournament import Outcome
from core.typed import listed

_MISSES = {
    Miss.UNKNOWN: Saying("there is no such game", "why a game may not count"),
    Miss.PLAYERS: Saying("it is not between your two linked accounts", "why a game may not count"),
    Miss.EARLY: Saying("it began before the round", "why a game may not count"),
    Miss.COUNTED: Saying("it belongs to another league game", "why a game may not count"),
    Miss.ABORTED: Saying("it was aborted", "why a game may not count"),
    Miss.UNFINISHED: Saying("it is not over", "why a game may not count"),
    Miss.DRAWN: Saying("it was drawn, and a knockout needs a winner", "why a game may not count"),
    Miss.COLOURS: Saying("colours swapped", "why a game may not count"),
    Miss.CLOCK: Saying("another clock", "why a game may not count"),
    Miss.VARIANT: Saying("another variant", "why a game may not count"),
    Miss.LATE: Saying("begun after the deadline", "why a game may not count"),
    Miss.UNPAIRED: Saying("begun before you were paired", "why a game may not count"),
    Miss.PART: Saying("one game of a match", "why a game may not count"),
}
MOST_SHOWN = 4


def _sentence(league: League, game: Game, result: Result) -> str:
    return escape(result_sentence(league, game, result))


def _linked(league: League, seen: Sighting, label: str) -> str:
    return f"[{label}](<{link}>)" if (link := league.note(seen.note)) else label


def _misses(league: League, seen: Sighting) -> str:
    terms = league.settings.site_game
    words = {miss: saying() for miss, saying in _MISSES.items()}
    if terms and terms.rated:
        words[Miss.RATED] = say("not rated", "why a game may not count")
    else:
        words[Miss.RATED] = say("rated", "why a game may not count")
    if terms:
        words[Miss.CLOCK] = say("another clock than {clock}", clock=f"{terms.minutes}+{terms.increment}")
    return listed(map(words.__getitem__, seen.misses))


def _abandonment(league: League, game: Game, seen: Sighting) -> str:
    """A lost connection looks the same, so the players and moderators should know."""
    if not (seen.abandoned and seen.result):
        return ""
    if Outcome.WIN not in seen.result.outcomes:
        return " " + say("A player left the game, and the other claimed a draw.")
    winner = game.sides[seen.result.outcomes.index(Outcome.WIN)]
    loser = game.opponent_of(winner)
    return " " + say(
        "{player} left the game, and {opponent} claimed the win.",
        player=name(league, loser),
        opponent=name(league, winner),
    )


def _shown(league: League, game: Game) -> list[Sighting]:
    """The candidates that fit best, in the order that they were found."""
    nearest = sorted(sightings.candidates(league, game), key=lambda seen: (len(seen.misses), -seen.note))
    return sorted(nearest[:MOST_SHOWN], key=lambda seen: seen.note)


def _label(league: League, number: int, of: int) -> str:
    return say("Game {number}", number=number) if of > 1 else say("On {site}", site=league.settings.site)


def seen_lines(league: League, game: Game) -> Iterator[str]:
    """What the site has shown of a game that is still open."""
    site = league.settings.site
    if not site or game.decision:
        return
    if game.look.playing:
        yield say("A game between the two is running on {site}.", site=site)
    shown = _shown(league, game)
    for number, seen in enumerate(shown, 1):
        assert seen.result
        remarks = [
            _misses(league, seen),
            *(say("{player} says it does not count", player=name(league, side)) for side in seen.disowned_by),
        ]
        said = "; ".join(filter(None, remarks))
        aside = f" ({said})" if said else ""
        label = _linked(league, seen, _label(league, number, len(shown)))
        yield f"{label}: {_sentence(league, game, seen.result)}{aside}.{_abandonment(league, game, seen)}"
    if odd := sightings.odd_ending(league, game):
        yield _linked(league, odd, say("A game on {site} ended without a plain result.", site=site))
    rejected = [
        sighting
        for sighting in game.look.sightings
        if not sighting.possible and len(sighting.disowned_by) < 2
    ]
    for seen in rejected[-2:]:
        label = _linked(league, seen, say("This game does not count"))
        yield f"⚠️ {label}: {_misses(league, seen)}."
    if sightings.contradicts_the_report(league, game):
        yield "⚠️ " + say("The report differs from {site}, so silence does not confirm it.", site=site)


def how_it_is_reported(league: League, game: Game) -> str:
    watched = game.round > league.round or lookups.next_look(league, game)
    single = not terms_of(league, game).has_several_games
    return say("The result reports itself.") if watched and single else say("Report the result by hand.")


def site_names_line(league: League, game: Game) -> str:
    site, people = league.settings.site, [league.player(side) for side in game.sides]
    if not site or not all(person.account for person in people):
        return ""
    if unlinked := [name(league, side) for side in game.sides if not league.player(side).site_name]:
        return say(
            "{site} is not linked for {names}, so report the result by hand.",
            site=site,
            names=listed(unlinked),
        )
    terms = f", {league.settings.site_game}" if league.settings.site_game else ""
    by_itself = "" if game.decision or game.look.sightings else f" {how_it_is_reported(league, game)}"
    first, second = (escape(person.site_name) for person in people)
    pairing = say("On {site}: {first} vs {second}", site=site, first=first, second=second)
    return f"{pairing}{terms}.{by_itself}"


def with_site_buttons(
    league: League, game: Game, viewer: int | None, buttons: Sequence[Button], in_time: bool
) -> list[Button]:
    """Add the site's buttons to those of a game without a result.

    Until the deadline, playing takes the place of reporting.
    """
    site = league.settings.site
    if not site or game.round > league.round or not all(league.player(side).account for side in game.sides):
        return list(buttons)
    row = list(buttons)
    if unlinked := [side for side in game.sides if not league.player(side).site_name]:
        if viewer in unlinked:
            row.insert(1, link_button(league))
        elif viewer is None:
            row.insert(2, link_button(league))
        return row
    extra = []
    if league.settings.site_game and in_time:
        report = next(button for button in row if button.action == action("ask_result", league.id, game.id))
        play = replace(
            report, label=say("Play on {site}", site=site), action=action("play", league.id, game.id)
        )
        row[row.index(report)] = play
        extra.append(replace(report, style=Style.secondary))
    if lookups.can_be_looked_up(league, game):
        extra.append(Button(say("Find our game on {site}", site=site), action("look", league.id, game.id)))
    return [*row[:2], *extra, *row[2:]]


def dispute_row(league: League, game: Game) -> list[Button]:
    dispute = Button(
        say("Dispute", "a button: contest a result"),
        action("ask_site_dispute", league.id, game.id),
        Style.danger,
    )
    return [dispute] if results.can_be_disputed(league, game) else []


def choice_row(league: League, game: Game, viewer: int | None = None) -> list[Button]:
    """The row is empty for a player who has answered."""
    shown, asked = _shown(league, game), sightings.to_choose(league, game)
    if not asked or viewer not in (None, *asked):
        return []
    single = len(shown) == 1
    counts = (
        Button(
            say("Count it", "a game") if single else say("Count game {number}", number=number),
            action("count_seen", league.id, game.id, seen.note),
        )
        for number, seen in enumerate(shown, 1)
    )
    latest = max(seen.note for seen in sightings.candidates(league, game))
    return [
        *counts,
        Button(
            say("It was not", "answers: Was that your league game?")
            if single
            else say("None of them", "games"),
            action("disown", league.id, game.id, latest),
        ),
    ]


def entered(league: League, game: Game) -> str:
    """Tell of a result that came from the site. It names whoever had reported otherwise."""
    seen = game.look.entered
    assert seen and seen.result
    site = league.settings.site
    label = say("Played on {site}", site=site) if site else say("Played on the site")
    lines = [f"{_linked(league, seen, label)}: **{_sentence(league, game, seen.result)}**."]
    lines[0] += _abandonment(league, game, seen)
    for side in game.sides:
        if (report := game.report_by(side)) and report.result.outcomes != seen.result.outcomes:
            lines.append(
                say(
                    "{player} had reported otherwise. If that was no slip, dispute this.",
                    player=name(league, side),
                )
            )
    return "\n".join(lines)


def is_from_the_site(game: Game) -> bool:
    return bool(game.decision and game.decision.basis is Basis.SITE and game.look.entered)


@shows(notices.SiteResult)
def site_result(league: League, notice: notices.SiteResult, _now: int) -> Message:
    game = league.games[notice.game]
    if not is_from_the_site(game):
        return Message(
            say("{round}: the result from the site was set aside.", round=league.round_title(game.round)),
            outdated=True,
        )
    return replace(to_both(league, game, entered(league, game)), rows=[dispute_row(league, game)])


@shows(notices.SiteQuestion)
def site_question(league: League, notice: notices.SiteQuestion, _now: int) -> Message:
    game = league.games[notice.game]
    found = sightings.candidates(league, game)
    outdone = not found or found[-1].note > notice.latest  # a later find has a card of its own
    answered = game.reports and not sightings.contradicts_the_report(league, game)
    if outdone or answered or game.decision or game.dispute or game.look.entered:
        return SPENT
    row = choice_row(league, game)
    if not row:
        ask = say("When the match is over, report it from `/match`.")
    elif len(found) == 1:
        ask = say("Was that your league game?")
    else:
        ask = say("Which was your league game?")
    asked = to_both(league, game, *seen_lines(league, game), f"**{ask}**")
    return replace(asked, rows=[row], outdated=league.ended)


def play_button(league: League, link: str) -> Button:
    return Button(say("Open the game on {site}", site=league.settings.site), link)


@shows(notices.GameMade)
def game_made(league: League, notice: notices.GameMade, now: int) -> Message:
    game = league.games[notice.game]
    made = challenges.open_challenge(league, game, now)
    if not (made and made.note == notice.link and league.settings.site):
        return SPENT
    opponent = game.opponent_of(made.by)
    return Message(
        say(
            "{player}, {opponent} has made your game: {terms}.",
            player=mention(league, opponent),
            opponent=name(league, made.by),
            terms=made.terms,
        ),
        rows=[[play_button(league, league.note(made.note))]],
        pings=accounts(league, [opponent]),
    )
