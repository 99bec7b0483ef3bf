"""One player: their season, and news of whether they play."""

from bot.render.message import Button, Field, Form, Message, Style, action, card
from bot.render.paging import Page, pinging
from bot.render.progress import rank_plot
from bot.render.text import accounts, clip, escape, mention, name, reason
from core import limits
from core.league.bracket import round_name
from core.league.casework import strikes
from core.league.crosstable import Crosstable, start_order
from core.league.model import Adjustment, Game, Status
from core.league.phrases import OUTCOME_WORDS
from core.league.rules import byes
from core.league.rules.entries import Details
from core.league.rules.seats import waitlist
from core.league.setting_values import BYE
from core.league.state import League
from core.numbers import counted, signed
from core.tournament import Outcome

_AGAINST = {
    Outcome.WIN: "beat",
    Outcome.DRAW: "drew with",
    Outcome.LOSS: "lost to",
    Outcome.FORFEIT_WIN: "won by forfeit against",
    Outcome.FORFEIT_LOSS: "forfeited against",
    Outcome.HALF_BYE: "a draw's points, unplayed, against",
    Outcome.ZERO_BYE: "no points, unplayed, against",
}
_STATUS = {
    Status.ACTIVE: "is playing again",
    Status.WAITING: "is on the waitlist",
    Status.BENCHED: "is left out of the pairings for now",
    Status.DROPPED: "is no longer in the league",
    Status.DISQUALIFIED: "is disqualified",
}


def details(league: League, entry: int) -> str:
    rating, game_name = league.entries[entry].rating, league.player(entry).game_name
    parts = [f"rated {rating}" if rating else "", f"in game **{escape(game_name)}**" if game_name else ""]
    return ", ".join(filter(None, parts))


def introduced(league: League, entry: int) -> str:
    return ", ".join(filter(None, (f"**{name(league, entry)}**", details(league, entry))))


def season(league: League, entry: int, page: int = 0) -> Message:
    table, own = Crosstable(league), league.entries[entry]
    lines = [details(league, entry), "" if own.active else f"{name(league, entry)} {_STATUS[own.status]}."]
    if row := next((row for row in table.placing if row.number == table.numbers.get(entry)), None):
        rank = f"{'Shared rank' if row.shared else 'Rank'} **{row.rank}** of {len(table.standings)}"
        lines.insert(0, f"{rank} · {counted(row.points, 'point')} · start number {row.number}")
    if count := strikes(league, entry)[entry]:
        lines.append(f"{counted(count, 'strike')} for not turning up.")
    rounds = [
        f"**{_label(league, number)}** {_round(league, entry, number)}"
        for number in league.rounds
        if not league.in_knockout(number) or league.game_of(entry, number)
    ]
    rounds += [
        f"**R{number}** booked: {bye(league, entry, number)}"
        for number in sorted(own.bookings)
        if number > league.round
    ]
    rounds += [f"Points {adjusted(league, it)}" for it in own.adjustments]
    shown = Page(rounds, page, 15)
    embed = card(
        f"{name(league, entry)} · {escape(league.home.name)}", *lines, *shown.items, footer=shown.label
    )
    buttons = shown.buttons(lambda to: action("season", league.id, entry, to))
    return Message(embed=embed, rows=[buttons], picture=rank_plot(table, entry))


def _label(league: League, number: int) -> str:
    return round_name(league, number) if league.in_knockout(number) else f"R{number}"


def _round(league: League, entry: int, number: int) -> str:
    if game := league.game_of(entry, number):
        return _game(league, game, entry)
    outcome = league.bye_of(entry, number)
    if league.settings.format.cycles and not outcome:
        return "no game"
    if outcome and entry not in league.rounds[number].byes:
        return "not yet entered" + ("" if outcome is Outcome.ZERO_BYE else f", worth a {BYE.show(outcome)}")
    return OUTCOME_WORDS[outcome] if outcome else "not playing"


def _game(league: League, game: Game, entry: int) -> str:
    opponent = name(league, game.opponent_of(entry))
    colour = f" ({'White' if entry == game.first else 'Black'})" if league.settings.colours else ""
    if game.decision is None:
        return f"against {opponent}{colour}: no result yet"
    result = game.turned(game.decision.result, entry)
    return f"{_AGAINST[result.first]} {opponent}{f' {result.score}' if result.score else ''}{colour}"


def status_news(league: League, entry: int, note: int | None) -> Message:
    status = _STATUS[league.entries[entry].status]
    if any(game.void and entry in game.sides for game in league.games.values()) and entry not in start_order(
        league
    ):
        status += " and all their games are struck out"
    text = f"{mention(league, entry)} {status}, by a moderator's decision. {reason(league, note)}"
    return Message(text.strip(), pings=accounts(league, [entry]))


def seat(league: League, entry: int, public: bool = False) -> Message:
    """For a player whom the league itself has seated, put on the waitlist or left out."""
    own, rows = league.entries[entry], []
    if own.status is Status.BENCHED:
        count = strikes(league, entry)[entry]
        why = f"after {counted(count, 'no-show')}" if count else "as you did not check in"
        text = f"you are left out of the pairings, {why}."
        if not league.closed:
            text += " Press the button to play again."
            rows = [[Button("I'm back", action("come_back", league.id), Style.success)]]
    elif own.status is Status.WAITING:
        text = f"the league is full, and you are number {waitlist(league).index(entry) + 1} on the waitlist."
    else:
        text = f"you have a seat, and play from round {league.round + 1}."
    return Message(
        f"{mention(league, entry)}, {text}",
        rows=rows,
        pings=accounts(league, [entry]) if public else [],
        outdated=own.left,
    )


def check_in_button(league: League) -> Button:
    return Button("Check in", action("check_in", league.id), Style.success)


def check_in_call(league: League) -> list[Message]:
    if league.round or not league.settings.check_in:
        return [Message("Check-in is closed.", outdated=True)]
    entries = [it.id for it in league.active_entries() if league.player(it.id).account]
    names = [
        " ".join(mention(league, it) for it in entries[start : start + 10])
        for start in range(0, len(entries), 10)
    ]
    heading = "**Check-in is open.** Only those who check in are paired in round 1."
    return pinging([heading, *names], accounts(league, entries), [check_in_button(league)])


def bye(league: League, entry: int, number: int) -> str:
    outcome = byes.bye_in(league, entry, number)
    return OUTCOME_WORDS[outcome] if outcome else "no bye"


def bye_news(league: League, entry: int, number: int) -> Message:
    text = f"{mention(league, entry)}, by a moderator's decision you have {bye(league, entry, number)}"
    return Message(f"Round {number}: {text}.", pings=accounts(league, [entry]))


def adjusted(league: League, adjustment: Adjustment) -> str:
    why = clip(escape(league.note(adjustment.note)), 200)
    return f"{signed(adjustment.points)} by a moderator" + (f": {why}" if why else "")


def adjustment_news(league: League, entry: int, note: int) -> Message:
    adjustment = next((it for it in league.entries[entry].adjustments if it.note == note), None)
    if adjustment is None:
        return Message(f"An adjustment to the points of {name(league, entry)} was taken back.", outdated=True)
    text = f"{mention(league, entry)}, your points are adjusted, {adjusted(league, adjustment)}"
    return Message(text, pings=accounts(league, [entry]))


def entry_form(league: League, own_name: str, given: Details) -> Form:
    fields = [
        Field("name", "Your name in the standings", length=limits.NAME_LENGTH, default=given.name or own_name)
    ]
    if league.settings.ask_rating or given.rating:
        fields.append(
            Field("rating", "Your rating; blank if you have none", "1500", False, 5, str(given.rating or ""))
        )
    if league.settings.ask_game_name or given.game_name:
        fields.append(
            Field("game_name", "Your in-game name", length=limits.NAME_LENGTH, default=given.game_name or "")
        )
    return Form("Join the league", action("enter", league.id), fields)
