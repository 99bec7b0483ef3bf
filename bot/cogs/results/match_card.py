"""The match card: privately for one player, or for both in their thread."""

from collections.abc import Iterator
from dataclasses import replace

from discord import Embed

from bot.cogs.accounts import game_cards as site_cards
from bot.cogs.deadlines.cards import more_time_button
from bot.cogs.decklists import cards as decklist_cards
from bot.cogs.extra_games.cards import find_row, friendly_line
from bot.cogs.no_shows.cards import claim_buttons
from bot.cogs.registration import cards as registration_cards
from bot.cogs.results import amendments, cards
from bot.cogs.results.moves import AGREE_A_TIME, headline, move_in
from bot.cogs.rounds.calendar import next_round
from bot.cogs.scheduling import cards as scheduling_cards
from bot.cogs.scheduling.cards import claim_button
from bot.cogs.teams.cards import next_step, teams_row
from bot.cogs.teams.line_up_cards import next_board, why_no_board
from bot.render.message import Button, Menu, Message, Row, Style, action, card, more
from bot.render.notices import shows
from bot.render.shortcuts import match_button
from bot.render.text import (
    accounts,
    briefly,
    escape,
    evidence_for,
    mention,
    name,
    own_words,
    prose,
    thread_link,
    when,
)
from core.league import notices
from core.league.matches import team_in
from core.league.model import Basis, Entry, Game, Status
from core.league.rules.knockout import can_qualify
from core.league.rules.no_shows.claims import time_to_keep
from core.league.rules.results.reports import can_be_disputed
from core.league.settings import timings
from core.league.state import League
from core.league.text.results import own_title


def match(league: League, game: Game, entry: int, now: int, their_zone: str | None) -> Message:
    return Message(
        embed=_own_card(league, game, entry, now, their_zone), rows=_controls(league, game, entry, now)
    )


def _own_card(league: League, game: Game, entry: int, now: int, their_zone: str | None) -> Embed:
    opponent, is_open = game.opponent_of(entry), _is_open(league, game)
    brief, to_play = briefly(league, game), is_open and not game.reports
    older = (it for it in league.open_games_of(entry) if it.round < game.round <= league.round)
    return card(
        headline(brief, move_in(league, game, now), entry),
        *_pairing(league, game, entry, to_play),
        *_situation(brief, game, entry, now),
        "" if is_open else _onward(league, game, entry, now),
        scheduling_cards.local_time(brief, opponent, their_zone, now) if to_play else "",
        _where_and_when(league, game, thread_link(league, game, "Game thread")),
        *(f"Also open: {escape(own_title(league, it, entry))}." for it in older),
        friendly_line(league, entry),
        footer=league.home.name,
    )


def _pairing(league: League, game: Game, entry: int, to_play: bool) -> Iterator[str]:
    opponent = game.opponent_of(entry)
    who = f"**{name(league, opponent)}**"
    if handle := league.player(opponent).handle:  # a mention that pings nobody can show as “@unknown-user”
        who += f" (@{escape(handle)})"
    if to_play and (details := registration_cards.details(league, opponent)):
        who += f", {details}"
    colour = "White" if entry == game.first else "Black"
    line = f"{league.game_title(game)}: you vs {who}."
    yield f"{line} You have **{colour}**." if league.settings.colours else line
    if game.match:
        own, other = (name(league, team_in(league, game, it)) for it in (entry, opponent))
        yield f"For {own}, against {other}."


def _controls(league: League, game: Game, entry: int, now: int) -> list[Row]:
    """The answers that are asked of the player come first. What does not fit a row goes in a menu."""
    asked = _asked_of(league, game, entry, now)
    offered = [
        *find_row(league, [entry]),
        *_declining(league, entry),
        *_at_any_time(league, game, entry, now),
    ]
    menus = [it for it in asked if isinstance(it, Menu)]
    buttons = [it for it in asked if isinstance(it, Button)]
    shown = 2 if game.reports else len(buttons) + 2
    buttons += [replace(it, style=Style.secondary) if asked else it for it in offered]
    rest = [
        *buttons[shown:],
        *decklist_cards.opponents_row(league, game.opponent_of(entry)),
        *_other_games(league, entry, game.id),
    ]
    return [menus, buttons[:shown], more("More", rest)]


@shows(notices.GameThread)
def thread_card(league: League, notice: notices.GameThread, now: int) -> Message:
    game = league.games[notice.game]
    league = briefly(league, game)
    first, second = (name(league, side) for side in game.sides)
    white = f" {first} has White." if league.settings.colours else ""
    embed = card(
        headline(league, move_in(league, game, now), None),
        f"{league.game_title(game)}: {first} vs {second}.{white}",
        *_situation(league, game, None, now),
        *(_introduction(league, side) for side in game.sides),
        _where_and_when(league, game, ""),
    )
    agreed = game.decision and game.decision.basis is Basis.AGREED  # /match still lets them question it
    buttons = [] if agreed else _at_any_time(league, game, None, now)
    # The answers to these are on each player's own card.
    if _is_open(league, game) and (game.reports or game.claim or game.standing_offers):
        buttons.insert(0, match_button(league, game.id))
    return Message(
        " vs ".join(mention(league, side) for side in game.sides),
        embed,
        rows=[buttons[:2], more("More", buttons[2:])],
        pings=accounts(league, game.sides),
        silent=True,
        outdated=not _is_open(league, game),
    )


def _declining(league: League, entry: int) -> list[Button]:
    if league.cut_is_due and can_qualify(league, entry):
        return [Button("Decline the knockout", action("leave", league.id))]
    return []


def _is_open(league: League, game: Game) -> bool:
    return game.id in league.undecided and not league.ended


def _introduction(league: League, entry: int) -> str:
    return registration_cards.introduced(league, entry) if registration_cards.details(league, entry) else ""


def _situation(league: League, game: Game, viewer: int | None, now: int) -> Iterator[str]:
    if not _is_open(league, game):
        from_the_site = site_cards.is_from_the_site(game)
        yield site_cards.entered(league, game) if from_the_site else cards.state(league, game)
        yield amendments.proposal(league, game, game.amendment) if game.amendment else ""
    elif game.reports:
        for report in filter(None, map(game.report_by, game.sides)):
            who = "You report" if report.by == viewer else f"{name(league, report.by)} reports"
            yield f"{who}: **{cards.sentence(league, game, report.result)}**."
        if game.dispute:
            yield cards.state(league, game)
        elif until := cards.answer_by(league, game, now):
            yield f"Without an answer, it stands {when(until, 'R')}."
        yield evidence_for(league, game)
    else:
        yield cards.state(league, game) if game.postponed else ""
        yield own_words(league.home.how_to_play)
        yield site_cards.accounts_line(league, game)
        yield from _arrangements(league, game, viewer)
    yield from site_cards.seen_lines(league, game)


def _where_and_when(league: League, game: Game, link: str) -> str:
    deadline = league.deadline_of(game) if _is_open(league, game) else None
    return " · ".join(filter(None, (f"Deadline: {when(deadline)}" if deadline else "", link)))


def _onward(league: League, game: Game, entry: int, now: int) -> str:
    if game.round < league.round or league.ended:
        return ""
    if game.match:
        return "" if league.played_out else next_round(league, now)
    still_in = league.entries[entry].active and league.stage.is_still_in(entry)
    coming = next_round(league, now) if still_in and league.round < league.planned_rounds else ""
    return f"{prose(league.stage.what_next(entry))} {coming}".strip()


def _at_any_time(league: League, game: Game, viewer: int | None, now: int) -> list[Button]:
    """What either player can do, the likeliest first."""
    if not _is_open(league, game):
        return site_cards.dispute_row(league, game) or cards.amend_row(league, game)
    report = cards.report_button(league, game)
    call = Button("Call a moderator", action("ask_call", league.id, game.id))
    if game.reports:
        return [
            replace(report, label="Report again", style=Style.secondary),
            cards.evidence_button(league, game),
            call,
        ]
    offer = Button("Offer times", action("ask_time", league.id, game.id))
    claim = claim_button(league, game)
    agreed = time_to_keep(game)
    if agreed and viewer and game.arrival_of(viewer):
        likely = [report, offer if game.arrival_of(game.opponent_of(viewer)) else claim, offer]
    elif agreed and now <= agreed.time + 2 * timings.game_lead(league.timings(game)):
        likely = [scheduling_cards.here_button(league, game), report, offer]
    elif move_in(league, game, now).task == AGREE_A_TIME:
        likely = [replace(offer, style=Style.primary), replace(report, style=Style.secondary)]
    else:
        likely = [report, offer]
    buttons = [*likely, claim]
    if league.deadline_of(game) and not game.stretched:
        buttons.append(more_time_button(league, game.round))
    buttons += [call, Button("Give up the game", action("ask_concede", league.id, game.id))]
    return site_cards.with_site_buttons(league, game, viewer, list(dict.fromkeys(buttons)))


def _other_games(league: League, entry: int, shown: int | None) -> list[Button]:
    """The open ones, and the last round's, whose result may need putting right."""
    last = league.game_of(entry, league.round - 1)
    games = {it.id: it for it in (*filter(None, [last]), *league.open_games_of(entry)) if it.id != shown}
    return [Button(own_title(league, it, entry), action("match", league.id, it.id)) for it in games.values()]


def no_match(league: League, entry: Entry) -> Message:
    if entry.status is Status.DISQUALIFIED:
        return Message("You were disqualified from this league.")
    if entry.status is Status.DECLINED:
        return Message("A moderator turned your sign-up down.")
    if entry.left:
        way_back = "" if league.closed else " `/register` brings you back."
        return Message(f"You have left this league.{way_back}")
    if not entry.active:
        return registration_cards.seat(league, entry.id)
    if league.settings.check_in and not league.is_present(entry):
        return Message(
            "You are in, but have yet to check in for round 1.",
            rows=[[registration_cards.check_in_button(league)]],
        )
    text = f"{_why_no_game(league, entry.id)}\n{friendly_line(league, entry.id)}".strip()
    return Message(
        text,
        rows=[
            [*find_row(league, [entry.id]), *teams_row(league), *_declining(league, entry.id)],
            more("Your other games", _other_games(league, entry.id, None)),
        ],
    )


def _why_no_game(league: League, entry: int) -> str:
    if league.round == 0:
        team = prose(next_board(league, entry)) or next_step(league, entry)
        return f"You are in. Round 1 is not out yet; you will be pinged when it is. {team}"
    if not league.competes(entry):
        return prose(why_no_board(league, entry)) or next_step(league, entry)
    return prose(league.stage.why_no_game(entry))


def _arrangements(league: League, game: Game, viewer: int | None) -> Iterator[str]:
    if game.agreed:
        yield f"Agreed time: {when(game.agreed.time)}."
        present = (side for side in game.sides if game.arrival_of(side))
        yield from ("You are here." if it == viewer else f"{name(league, it)} is here." for it in present)
    for offer in game.standing_offers:
        yield f"{name(league, offer.by)} offers {scheduling_cards.offered_times(offer)}."
    if game.claim:
        contested = ", which is contested" if game.claim.objected else ""
        yield f"{name(league, game.claim.by)} claims a no-show{contested}."
    if game.call:
        yield "A moderator has been called."


def _asked_of(league: League, game: Game, entry: int, now: int) -> Row:
    """The answers to the most pressing question that is put to this player."""
    if (theirs := game.report_by(game.opponent_of(entry))) and can_be_disputed(league, game):
        return cards.answer_buttons(league, game, theirs.id)
    if game.amendment and game.amendment.by != entry and not league.ended:
        return amendments.answer_row(league, game, game.amendment)
    if not _is_open(league, game) or game.reports:
        return []
    if choices := site_cards.choice_row(league, game, entry):
        return choices if len(choices) <= 2 else more("Which was your league game?", choices)
    if game.claim:
        objection, withdrawal = claim_buttons(league, game, game.claim)
        return [withdrawal if game.claim.by == entry else objection]
    offer = next((it for it in game.standing_offers if it.by != entry and it.times[-1] >= now), None)
    return scheduling_cards.choice_row(league, game, offer, now, most_buttons=2) if offer else []
