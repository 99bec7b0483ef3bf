"""The match card: a player's own, and the one in a game's thread."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.cogs.games import amendments, pod_cards, result_cards, scheduling_cards
from bot.cogs.games.direct_messages import notify_button
from bot.cogs.games.extra_games import friendly_line
from bot.cogs.games.match_controls import answers, is_open, steps
from bot.cogs.games.usual_times import Proposal, usual_button
from bot.cogs.players import decklists, odd_bye, questions
from bot.cogs.players.registration_cards import not_playing
from bot.cogs.sites import game_cards
from bot.cogs.teams.line_up_cards import next_board, why_no_board
from bot.cogs.teams.substitutes import name_row
from bot.cogs.teams.team_cards import next_step, teams_row
from bot.render.message import Button, Menu, Message, Row, Style, action, card, more
from bot.render.notices import shows
from bot.render.text import escape, own_words, prose, when
from bot.views.buttons import find_row, match_button, own_play_row
from bot.views.calendar import next_round
from bot.views.game import (
    Move,
    Task,
    bye_move,
    evidence_for,
    game_state,
    headline,
    move_in,
    result_words,
    round_note,
    thread_link,
)
from bot.views.people import accounts, briefly, introduced, mention, name, player_details, to_both
from core.language import Saying, say
from core.league import notices
from core.league.matches import team_in
from core.league.model import Basis, Entry, Game
from core.league.rules.qualifiers import Place
from core.league.rules.results.checks import terms_of
from core.league.rules.scheduling import is_too_late, open_offers
from core.league.state import League
from core.league.text.outcomes import own_title

_OF_A_PLAYER = {
    Place.THROUGH: Saying("You are through to the top {size}"),
    Place.LEVEL: Saying("You are level for a place in the top {size}"),
    Place.NEXT: Saying("You are next in line for the top {size}"),
    Place.OUT: Saying("You did not make the top {size}"),
    Place.DECLINED: Saying("You are staying out of the top {size}"),
}
_OF_A_TEAM = {
    Place.THROUGH: Saying("Your team is through to the top {size}"),
    Place.LEVEL: Saying("Your team is level for a place in the top {size}"),
    Place.NEXT: Saying("Your team is next in line for the top {size}"),
    Place.OUT: Saying("Your team did not make the top {size}"),
    Place.DECLINED: Saying("Your team is staying out of the top {size}"),
}
_WHAT_NEXT = {
    Place.THROUGH: Saying("You are pinged when a moderator starts the knockout."),
    Place.LEVEL: Saying("The tie-breaks do not settle it, so a moderator picks, or draws lots."),
    Place.NEXT: Saying("You may move up if a qualifier declines."),
    Place.OUT: Saying("`/standings` has the table."),
    Place.DECLINED: Saying("Your place in the table stays."),
}


def match(
    league: League,
    game: Game,
    entry: int,
    now: int,
    their_zone: str | None,
    place: Place | None,
    proposal: Proposal,
) -> Message:
    move, brief = move_in(league, game, now), briefly(league, game)
    to_play = is_open(league, game) and not game.reports
    older = (other for other in league.open_games_of(entry) if other.round < game.round <= league.round)
    if place and move.task is Task.DECIDED:
        title, of_the_cut = _cut_headline(league, place), _after_the_cut(league, place)
    else:
        title, of_the_cut = headline(brief, move, entry), _cut_line(league, place) if place else ""
    embed = card(
        title,
        of_the_cut,
        *_pairing(league, game, entry, to_play),
        *(questions.answers_of(league, game.opponent_of(entry)) if to_play else ()),
        *_situation(brief, game, move, entry, now),
        "" if is_open(league, game) else _onward(league, game, entry, now),
        scheduling_cards.local_time(brief, game.opponent_of(entry), their_zone, now) if to_play else "",
        _where_and_when(league, game, thread_link(league, game, say("Game thread"))),
        proposal.line,
        *_also_open(league, older, entry),
        prose(league.stage.why_no_game(entry)) if bye_move(league, entry) else "",
        friendly_line(league, entry),
        footer=league.home.name,
    )
    rows = [proposal.buttons, *_rows(league, game, move, entry, now, place, proposal)]
    own = league.entries[entry]
    if not (own.active or is_open(league, game) or league.ended) and (left_out := not_playing(league, own)):
        return replace(left_out, embed=embed, rows=[*left_out.rows, *rows], outdated=False)
    return Message(embed=embed, rows=rows)


def _also_open(league: League, games: Iterable[Game], entry: int) -> Iterator[str]:
    return (say("Also open: {game}.", game=escape(own_title(league, game, entry))) for game in games)


def _pairing(league: League, game: Game, entry: int, to_play: bool) -> Iterator[str]:
    opponent = game.opponent_of(entry)
    who = f"**{name(league, opponent)}**"
    if handle := league.player(opponent).handle:  # a mention that pings nobody can show as “@unknown-user”
        who += f" (@{escape(handle)})"
    if to_play and (details := player_details(league, opponent)):
        who += f", {details}"
    colour = say("You have **White**.") if entry == game.first else say("You have **Black**.")
    line = say("{round}: you vs {opponent}.", round=league.game_title(game), opponent=who)
    yield f"{line} {colour}" if league.settings.colours else line
    if game.match:
        own, other = (name(league, team_in(league, game, side)) for side in (entry, opponent))
        yield say("For {team}, against {other_team}.", team=own, other_team=other)


def _rows(
    league: League, game: Game, move: Move, entry: int, now: int, place: Place | None, proposal: Proposal
) -> list[Row]:
    """The answers that are asked of the player come first. What does not fit a row goes in a menu."""
    asked = answers(league, game, move, entry, now)
    offered = [
        *find_row(league, [entry]),
        *_decline_row(league, place),
        *steps(league, game, move, entry, now),
    ]
    offering = action("ask_time", league.id, game.id)
    another = Button(say("Another time"), offering)
    offered = [another if proposal.buttons and own.action == offering else own for own in offered]
    menus = [button for button in asked if isinstance(button, Menu)]
    buttons = [button for button in asked if isinstance(button, Button)]
    shown = 2 if game.reports else len(buttons) + 2
    buttons += [replace(button, style=Style.secondary) if asked else button for button in offered]
    rest = [
        *buttons[shown:],
        *decklists.opponents_row(league, game.opponent_of(entry)),
        *(name_row(league, entry, game.round, now) if game.match and is_open(league, game) else ()),
        *questions.change_row(league, entry),
        *_other_games(league, entry, game.id),
        *([usual_button(league), notify_button(league)] if is_open(league, game) else ()),
    ]
    owed = [*odd_bye.claim_row(league, [entry]), *questions.owed_row(league, entry)]
    if league.in_open_play:
        rest += own_play_row(league, entry)
    return [menus, buttons[:shown], owed, more(say("More"), rest)]


@shows(notices.GameThread)
def thread_card(league: League, notice: notices.GameThread, now: int) -> Message:
    if notice.game in league.pods:
        return pod_cards.thread_card(league, league.pods[notice.game])
    game = league.games[notice.game]
    league, move = briefly(league, game), move_in(league, game, now)
    first, second = (name(league, side) for side in game.sides)
    white = " " + say("{player} has White.", player=first) if league.settings.colours else ""
    embed = card(
        headline(league, move, None),
        f"{league.game_title(game)}: {_versus(first, second)}.{white}",
        *_situation(league, game, move, None, now),
        *(_introduction(league, side) for side in game.sides),
        _where_and_when(league, game, ""),
    )
    agreed = game.decision and game.decision.basis is Basis.AGREED  # /match still lets them question it
    buttons = [] if agreed else steps(league, game, move, None, now)
    # The answers to these are on each player's own card.
    if is_open(league, game) and (game.reports or game.claim or game.latest_offers):
        buttons.insert(0, match_button(league, game.id))
    return Message(
        _versus(mention(league, game.first), mention(league, game.second)),
        embed,
        rows=[buttons[:2], more(say("More"), buttons[2:])],
        pings=accounts(league, game.sides),
        silent=True,
        outdated=not is_open(league, game),
    )


def _versus(first: str, second: str) -> str:
    return say("{first} vs {second}", first=first, second=second)


def _introduction(league: League, entry: int) -> str:
    return introduced(league, entry) if player_details(league, entry) else ""


def _situation(league: League, game: Game, move: Move, viewer: int | None, now: int) -> Iterator[str]:
    if not is_open(league, game):
        from_the_site = game_cards.is_from_the_site(game)
        yield game_cards.entered(league, game) if from_the_site else game_state(league, game)
        if game.amendment and not league.ended:
            yield amendments.amendment_state(league, game, game.amendment, now)
        yield result_cards.time_to_correct(league, game, now) if viewer else ""
    elif game.reports:
        for report in filter(None, map(game.report_by, game.sides)):
            by = league.holder_in(game, report.by)
            result = result_words(league, game, report.result)
            if by == viewer:
                yield say("You report: **{result}**.", result=result)
            else:
                yield say("{player} reports: **{result}**.", player=name(league, by), result=result)
        yield game_state(league, game) if game.dispute else result_cards.what_follows(league, game, now)
        yield evidence_for(league, game)
    else:
        if league.restored_in:
            yield say("I was restored from a backup. If you have played, please report it again.")
        elif move.task is Task.REPORT_LATE:
            yield say("Time is up. If you played, report it now. If not, you need more time.")
        yield game_state(league, game) if game.postponed else ""
        yield own_words(league.home.how_to_play)
        yield round_note(league, game.round)
        yield _length(league, game)
        yield game_cards.site_names_line(league, game)
        yield from _arrangements(league, game, viewer, now)
    yield from game_cards.seen_lines(league, game)


def _length(league: League, game: Game) -> str:
    """Only where it is not the league's usual one."""
    best_of = terms_of(league, game).match_length
    return (
        say("This match is best of {count}.", count=best_of)
        if best_of != league.settings.match_length
        else ""
    )


def _where_and_when(league: League, game: Game, link: str) -> str:
    deadline = league.deadline_of(game) if is_open(league, game) else None
    return " · ".join(filter(None, (say("Deadline: {time}", time=when(deadline)) if deadline else "", link)))


def _onward(league: League, game: Game, entry: int, now: int) -> str:
    if game.round < league.round or league.ended:
        return ""
    if game.match:
        return "" if league.played_out else next_round(league, now)
    still_in = league.entries[entry].active and league.stage.is_still_in(entry)
    coming = next_round(league, now) if still_in and league.round < league.planned_rounds else ""
    return f"{prose(league.stage.what_next(entry))} {coming}".strip()


def _other_games(league: League, entry: int, shown: int | None) -> list[Button]:
    """The open ones, and the last round's, whose result may need putting right."""
    if league.without_rounds:
        return (
            [Button(say("All my games"), action("my_games", league.id))]
            if league.round and not league.ended
            else []
        )
    last = league.game_of(entry, league.round - 1)
    games = {
        game.id: game for game in (*filter(None, [last]), *league.open_games_of(entry)) if game.id != shown
    }
    return [
        Button(own_title(league, game, entry), action("match", league.id, game.id)) for game in games.values()
    ]


def no_match(league: League, entry: Entry, place: Place | None, now: int) -> Message:
    if left_out := not_playing(league, entry):
        return left_out
    lines = [_why_no_game(league, entry.id), friendly_line(league, entry.id)]
    if move := bye_move(league, entry.id):
        earlier = _also_open(league, league.open_games_of(entry.id), entry.id)
        lines = [f"**{headline(league, move, entry.id)}**", *lines, *earlier]
        buttons = odd_bye.claim_row(league, [entry.id])
    else:
        lines.insert(0, _cut_line(league, place) if place else "")
        buttons = [*find_row(league, [entry.id]), *teams_row(league), *_decline_row(league, place)]
        off = (number for number in (league.round, league.round + 1) if number in entry.bookings)
        buttons += [button for number in off for button in name_row(league, entry.id, number, now)][:1]
    buttons += questions.owed_row(league, entry.id) or questions.change_row(league, entry.id)
    others = more(say("Your other games"), _other_games(league, entry.id, None))
    return Message("\n".join(filter(None, lines)), rows=[buttons, others])


def _why_no_game(league: League, entry: int) -> str:
    if league.round == 0:
        team = prose(next_board(league, entry)) or next_step(league, entry)
        if league.without_rounds:
            return say("You are in. Play has not begun; you will be pinged when it does.") + f" {team}"
        return say("You are in. Round 1 is not out yet; you will be pinged when it is.") + f" {team}"
    if league.settings.has_pods and league.played_out:
        return say("Every table is played.")
    if not league.competes(entry):
        return prose(why_no_board(league, entry)) or next_step(league, entry)
    return prose(league.stage.why_no_game(entry))


def _time_line(league: League, game: Game, time: int) -> str:
    is_late = is_too_late(league, game, time)
    if game.has_a_set_time:
        if is_late:
            return say("Set time: {time}, which is now after the deadline.", time=when(time))
        return say("Set time: {time}, unless you both move it.", time=when(time))
    if is_late:
        return say("Agreed time: {time}, which is now after the deadline.", time=when(time))
    return say("Agreed time: {time}.", time=when(time))


def _arrangements(league: League, game: Game, viewer: int | None, now: int) -> Iterator[str]:
    if league.paused_until > now and viewer:
        yield say("Paused until {time}. Nobody has to play before then.", time=when(league.paused_until, "f"))
    if game.agreed and (game.time_to_keep or not game.has_a_set_time):
        yield _time_line(league, game, game.agreed.time)
        present = (side for side in game.sides if game.arrival_of(side))
        yield from (
            say("You are here.") if side == viewer else say("{player} is here.", player=name(league, side))
            for side in present
        )
    for offer in open_offers(league, game, now):
        by, is_asked = name(league, offer.by), viewer == game.opponent_of(offer.by)
        if is_asked and (numbered := scheduling_cards.numbered_times(league, game, offer)):
            yield say("{player} offers:", player=by) + f"\n{numbered}"
        else:
            yield say("{player} offers {times}.", player=by, times=scheduling_cards.offered_times(offer))
    if not game.stretched:
        yield from (
            say("{player} has asked for more time.", player=name(league, side)) for side in game.want_time
        )
    if game.claim:
        claimant = name(league, game.claim.by)
        if game.claim.objected:
            yield say("{player} claims a no-show, which is contested.", player=claimant)
        else:
            yield say("{player} claims a no-show.", player=claimant)
        if until := result_cards.answer_by(league, game, now):
            yield say("Without an objection, it is granted {in_time}.", in_time=when(until, "R"))
    if game.call:
        yield say("A moderator has been called.")


def _may_change(league: League) -> bool:
    return bool(league.amending or league.rounds[league.round].byes_to_claim)


def _cut_headline(league: League, place: Place) -> str:
    words = (_OF_A_TEAM if league.settings.boards else _OF_A_PLAYER)[place]
    said = words(size=league.settings.cut_size)
    return (
        f"{said}, " + say("as things stand", "after a player's place, which may change")
        if _may_change(league)
        else said
    )


def _after_the_cut(league: League, place: Place) -> str:
    if _may_change(league):
        return say("The table can still change, as a correction or a bye has yet to be settled.")
    return _WHAT_NEXT[place]()


def _cut_line(league: League, place: Place) -> str:
    return f"**{_cut_headline(league, place)}.** {_after_the_cut(league, place)}"


def _decline_row(league: League, place: Place | None) -> list[Button]:
    """A team's player gets none, as the button would take them out of the league instead."""
    has_a_chance = place in (Place.THROUGH, Place.LEVEL, Place.NEXT)
    offered = has_a_chance and not league.settings.boards
    return [Button(say("Decline the knockout"), action("leave", league.id))] if offered else []


@shows(notices.GameOn)
def game_on(league: League, notice: notices.GameOn, _now: int) -> Message:
    game = league.games[notice.game]
    deadline = league.deadline_of(game)
    told = to_both(
        league,
        game,
        say("**Your game is on.** Agree a time, play and report by {time}.", time=when(deadline))
        if deadline
        else say("**Your game is on.** Agree a time, play and report."),
        say("{player} has White.", player=name(league, game.first)) if league.settings.colours else "",
    )
    return replace(told, rows=[[match_button(league, game.id)]], outdated=not is_open(league, game))
