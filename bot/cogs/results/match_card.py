"""The match card: privately for one player, or for both in their thread."""

from collections.abc import Iterator

from bot.cogs.extra_games.cards import find_row, friendly_line
from bot.cogs.no_shows.cards import claim_buttons
from bot.cogs.registration import cards as registration_cards
from bot.cogs.results import amendments, cards
from bot.cogs.scheduling import cards as scheduling_cards
from bot.render.message import Button, Menu, Message, Row, action, card
from bot.render.notices import shows
from bot.render.text import accounts, clip, escape, mention, name, when
from core.league import notices
from core.league.model import Basis, Entry, Game, Status
from core.league.rules.results.reports import can_be_disputed
from core.league.state import League
from core.league.text.results import own_title


def match(league: League, game: Game, entry: int, now: int, their_zone: str | None) -> Message:
    opponent = game.opponent_of(entry)
    colour = f"You have **{'White' if entry == game.first else 'Black'}**." if league.settings.colours else ""
    lines = [_introduction(league, opponent), colour, *_situation(league, game)]
    if _is_open(league, game) and not game.reports:
        lines.append(scheduling_cards.local_time(league, opponent, their_zone, now))
    answers: list[Button] = []
    if (theirs := game.report_by(opponent)) and can_be_disputed(league, game):
        if game.dispute:
            lines.append(f"{name(league, opponent)} says: {cards.sentence(league, game, theirs.result)}.")
        answers = cards.answer_buttons(league, game, theirs.id)
    elif game.amendment and game.amendment.by != entry and not league.ended:
        answers = amendments.answer_row(league, game, game.amendment)
    older = (it for it in league.open_games_of(entry) if it.round < game.round <= league.round)
    lines += [f"Also open: {escape(own_title(league, it, entry))}." for it in older]
    lines.append(friendly_line(league, entry))
    # Not a mention: one that pings nobody can show as “@unknown-user”.
    handle = f" (@{escape(them.handle)})" if (them := league.player(opponent)).handle else ""
    embed = card(f"Round {game.round}: you vs {name(league, opponent)}", *lines)
    asked = _asked_of(league, game, entry, now) if _is_open(league, game) and not answers else [answers]
    rows = [*asked, *_buttons(league, game), find_row(league, [entry]), _other_games(league, entry, game.id)]
    return Message(f"Your opponent is **{name(league, opponent)}**{handle}.", embed, rows)


@shows(notices.GameThread)
def thread_card(league: League, notice: notices.GameThread, _now: int) -> Message:
    game = league.games[notice.game]
    first, second = game.sides
    embed = card(
        f"Round {game.round}: {name(league, first)} vs {name(league, second)}",
        *(_introduction(league, side) for side in game.sides),
        f"{name(league, first)} has White." if league.settings.colours else "",
        *_situation(league, game),
    )
    agreed = game.decision and game.decision.basis is Basis.AGREED  # /match still lets them question it
    return Message(
        " vs ".join(mention(league, side) for side in game.sides),
        embed,
        rows=[] if agreed else _buttons(league, game),
        pings=accounts(league, game.sides),
        silent=True,
        outdated=not _is_open(league, game),
    )


def _is_open(league: League, game: Game) -> bool:
    return game.id in league.undecided and not league.ended


def _introduction(league: League, entry: int) -> str:
    return registration_cards.introduced(league, entry) if registration_cards.details(league, entry) else ""


def _situation(league: League, game: Game) -> list[str]:
    lines = [cards.state(league, game)]
    if _is_open(league, game):
        if deadline := league.deadline_of(game):
            lines.append(f"Deadline: {when(deadline)}, {when(deadline, 'R')}.")
        lines += _arrangements(league, game)
    elif game.amendment:
        lines.append(amendments.proposal(league, game, game.amendment))
    return lines


def _buttons(league: League, game: Game) -> list[Row]:
    if not _is_open(league, game):
        return [cards.amend_row(league, game)]
    arranging = [
        Button("Propose a time", action("ask_time", league.id, game.id)),
        Button("Can't reach my opponent", action("claim", league.id, game.id)),
        Button("Call a moderator", action("ask_call", league.id, game.id)),
    ]
    if game.agreed:
        arranging.append(scheduling_cards.here_button(league, game))
    return [cards.report_row(league, game), arranging]


def _other_games(league: League, entry: int, shown: int | None) -> Row:
    """The open ones, and the last round's, whose result may need putting right."""
    last = league.game_of(entry, league.round - 1)
    games = {it.id: it for it in (*league.open_games_of(entry), *filter(None, [last])) if it.id != shown}
    options = [(str(it.id), clip(own_title(league, it, entry), 100)) for it in games.values()]
    return [Menu("Your other games", action("match", league.id), options[:25])] if options else []


def no_match(league: League, entry: Entry) -> Message:
    if entry.status is Status.DISQUALIFIED:
        return Message("You were disqualified from this league.")
    if entry.left:
        way_back = "" if league.closed else " `/register` brings you back."
        return Message(f"You have left this league.{way_back}")
    if not entry.active:
        return registration_cards.seat(league, entry.id)
    if not league.is_present(entry):
        return Message(
            "You are in, but have yet to check in for round 1.",
            rows=[[registration_cards.check_in_button(league)]],
        )
    text = f"{_why_no_game(league, entry.id)}\n{friendly_line(league, entry.id)}".strip()
    return Message(text, rows=[find_row(league, [entry.id]), _other_games(league, entry.id, None)])


def _why_no_game(league: League, entry: int) -> str:
    if league.round == 0:
        return "You are in. Round 1 is not out yet; you will be pinged when it is."
    return league.stage.why_no_game(entry)


def _arrangements(league: League, game: Game) -> Iterator[str]:
    if game.agreed:
        yield f"Agreed time: {when(game.agreed.time)}."
        yield from (f"{name(league, side)} is here." for side in game.sides if game.arrival_of(side))
    for offer in game.standing_offers:
        yield f"{name(league, offer.by)} offers {scheduling_cards.offered_times(offer)}."
    if game.claim:
        contested = ", which is contested" if game.claim.objected else ""
        yield f"{name(league, game.claim.by)} claims a no-show{contested}."
    if game.call:
        yield "A moderator has been called."


def _asked_of(league: League, game: Game, entry: int, now: int) -> list[Row]:
    theirs = [offer for offer in game.standing_offers if offer.by != entry]
    rows = [scheduling_cards.choice_row(league, game, offer, now) for offer in theirs]
    if game.claim:
        rows.append([claim_buttons(league, game, game.claim)[game.claim.by == entry]])
    return rows
