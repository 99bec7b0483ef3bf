"""The cards of a table of several players."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.games import my_games
from bot.cogs.games.direct_messages import notify_button
from bot.cogs.players import decklists
from bot.render.message import Button, Message, Row, Style, action, card, more
from bot.render.notices import shows
from bot.render.paging import at_most, pinging
from bot.render.text import capital, escape, own_words, when
from bot.views.buttons import open_play_row
from bot.views.calendar import next_round, when_it_ends
from bot.views.game import reason, round_note, thread_link
from bot.views.people import accounts, name
from bot.views.pods import order_button, pod_button, pod_state
from core.language import Saying, say
from core.league import notices
from core.league.events import PodStep
from core.league.model import Pod
from core.league.rules.open_play import challenges, games
from core.league.rules.pods import clock, open_play, results
from core.league.state import League
from core.league.text.pods import pod_name
from core.numbers import say_n

_LISTED = 8  # seats
_NEWS = {
    PodStep.SEATED: Saying("your table is full. Agree a time here, and play."),
    PodStep.REPORTED: Saying("your table has a new report."),
    PodStep.RULED: Saying("a moderator has ruled on your table."),
    PodStep.ABSENCE: Saying("a moderator has changed who is absent from your table."),
    PodStep.SHORTENED: Saying("a player has left, so your table is shorter."),
    PodStep.RESTORED: Saying("a moderator has undone a step at your table."),
}
_ON_AGAIN = Saying("your table is on again.")


def _gone() -> Message:
    return Message(say("This table is no longer part of the league."), outdated=True)


def _mentions(league: League, entries: Sequence[int]) -> str:
    return " ".join(f"<@{account}>" for account in accounts(league, entries))


def _answers(league: League, pod: Pod) -> list[Button]:
    assert pod.report
    confirm = Button(
        say("Confirm", "a button"), action("pod_confirm", league.id, pod.id, pod.report.id), Style.success
    )
    return [confirm, _dispute_button(league, pod)]


def _dispute_button(league: League, pod: Pod) -> Button:
    label = say("Dispute", "a button") if pod.report or pod.order is not None else say("Call a moderator")
    return Button(label, action("ask_pod_dispute", league.id, pod.id))


def _rows(league: League, pod: Pod, viewer: int | None, others: Sequence[Button] = ()) -> list[Row]:
    if league.ended:
        return [more(say("More"), others)]
    dispute = [_dispute_button(league, pod)] if results.can_be_disputed(pod) else []
    own_report = pod.report and pod.report.by == viewer
    if viewer in results.awaited(league, pod):
        return [_answers(league, pod), more(say("More"), others)]
    if pod.is_open and viewer not in pod.absent and (own_report or not pod.report):
        label = say("Report again") if own_report else say("Report the result")
        return [[order_button(league, pod, label)], more(say("More"), [*dispute, *others])]
    if pod.is_open and pod.dispute and pod.dispute.by == viewer and viewer not in pod.absent:
        own_order = order_button(
            league, pod, say("Report again") if pod.instead else say("Report the result")
        )
        return [[own_order, _answers(league, pod)[0]], more(say("More"), others)]
    return [more(say("More"), [*dispute, *others])]


def _lines(league: League, pod: Pod) -> list[str]:
    to_play, deadline = pod.is_open and not pod.report, clock.deadline_of(league, pod)
    seats = ", ".join(name(league, entry) for entry in pod.seats)
    return [
        say("From the first seat: {names}.", names=seats)
        if len(pod.seats) <= _LISTED
        else say_n("{count} player.", "{count} players.", len(pod.seats)),
        *pod_state(league, pod),
        own_words(league.home.how_to_play) if to_play else "",
        round_note(league, pod.round) if to_play else "",
        say("Deadline: {time}.", time=when(deadline)) if to_play and deadline else "",
    ]


def _headline(league: League, pod: Pod, entry: int) -> str:
    if league.ended:
        return say("The league has ended")
    if pod.dispute:
        return say("With the moderators")
    if entry in results.awaited(league, pod):
        return say("Your move: confirm or dispute the report")
    if not pod.is_open:
        return say("Nothing to do: the result is in")
    return (
        say("Waiting for the others")
        if pod.report or entry in pod.absent
        else say("Your move: play, and report the result")
    )


def own_card(league: League, pod: Pod, entry: int, now: int) -> Message:
    is_between_rounds = not (pod.is_open or pod.made or league.played_out or league.ended)
    embed = card(
        _headline(league, pod, entry),
        f"**{pod_name(league, pod)}**",
        *_lines(league, pod),
        say("Paused until {time}. Nobody has to play before then.", time=when(league.paused_until, "f"))
        if league.paused_until > now and pod.is_open
        else "",
        thread_link(league, pod, say("Table thread")),
        (next_round(league, now) if league.stage.is_still_in(entry) else say("You are out."))
        * is_between_rounds,
        footer=league.home.name,
    )
    decks = (
        replace(shown, label=say("Deck of {player}", player=league.name(other)))
        for other in pod.sides[:_LISTED]
        if other != entry
        for shown in decklists.opponents_row(league, other)
    )
    earlier = [own for own in league.pods_of(entry) if own.id != pod.id][:-11:-1]
    others = [
        *decks,
        *([notify_button(league)] if pod.is_open else ()),
        *open_play_row(league),
        *(_link(league, own) for own in earlier),
    ]
    return Message(embed=embed, rows=_rows(league, pod, entry, others))


def _link(league: League, pod: Pod) -> Button:
    return Button(f"{pod_name(league, pod)}: {league.title(pod)}", action("pod", league.id, pod.id))


def my_tables(league: League, entry: int) -> Message:
    """In open play."""
    own, settings = league.pods_of(entry), league.settings
    played, waits = league.games_counted(entry), challenges.between(league, entry, None)
    needs = settings.games_for_a_place - played
    embed = card(
        say("Your tables · {league}", league=escape(league.home.name)),
        my_games.played_so_far(played, settings.max_games, needs),
        when_it_ends(league),
        waiting_line(league, entry) if waits else _others_waiting(league),
        at_most(
            (
                "- " + say("Open: {names}", "a table without a result", names=escape(league.title(pod)))
                for pod in own
                if pod.is_open
            ),
            5,
        ),
    )
    finding = [] if games.why_no_game(league, entry) else open_play_row(league)
    links = [_link(league, pod) for pod in sorted(own, key=lambda pod: pod.is_open)[::-1]]
    return Message(
        embed=embed, rows=[waiting_row(league, entry) if waits else finding, more(say("Open a table"), links)]
    )


def _others_waiting(league: League) -> str:
    waiting = challenges.waiting(league)
    return (
        say_n("{count} player waiting for a table.", "{count} players waiting for a table.", len(waiting))
        if waiting
        else ""
    )


def waiting_line(league: League, entry: int) -> str:
    size, company = open_play.size_of(league), open_play.company_for(league, entry)
    missing = max(size.usual - len(company), 1)
    if waits := challenges.between(league, entry, None):
        text = say_n(
            "You wait for {count} more player, until {time}.",
            "You wait for {count} more players, until {time}.",
            missing,
            time=when(challenges.lapses_at(league, waits), "f"),
        )
    else:
        text = say_n("You wait for {count} more player.", "You wait for {count} more players.", missing)
    return f"{text} " + say("You are pinged when the table is full.")


def waiting_row(league: League, entry: int) -> list[Button]:
    size, company = open_play.size_of(league), open_play.company_for(league, entry)
    start = Button(
        say("Start with {count}", "a number of players", count=len(company)), action("find_pod", league.id, 1)
    )
    waits = challenges.between(league, entry, None)
    return [
        *([start] if len(company) >= size.least else ()),
        *([my_games.withdraw_button(league, waits)] if waits else ()),
    ]


def thread_card(league: League, pod: Pod) -> Message:
    if pod.void:
        return _gone()
    return Message(
        _mentions(league, pod.seats),
        card(pod_name(league, pod), *_lines(league, pod)),
        rows=[[pod_button(league, pod)]] if pod.report or not pod.is_open else _rows(league, pod, None),
        pings=accounts(league, pod.seats),
        silent=True,
        outdated=not pod.is_open,
    )


@shows(notices.PodReportCard)
def report_card(league: League, notice: notices.PodReportCard, _now: int) -> Message:
    pod = league.pods.get(notice.game)
    if pod is None or pod.void:
        return _gone()
    if not pod.report or pod.report.id != notice.report:
        return Message(say("That report has been replaced."), outdated=True)
    heading, awaited = f"{pod_name(league, pod)}: {escape(league.title(pod))}", results.awaited(league, pod)
    text = "\n".join(filter(None, pod_state(league, pod)))
    if not awaited or league.ended:
        return Message(f"{heading}\n{text}", rows=[[pod_button(league, pod)]], outdated=True)
    content = f"{_mentions(league, awaited)}\n{text}\n-# {heading}"
    return Message(content, rows=[_answers(league, pod)], pings=accounts(league, awaited))


@shows(notices.PodCall)
def call(league: League, notice: notices.PodCall, now: int) -> list[Message]:
    pod = league.pods.get(notice.game)
    if pod is None or not pod.is_open or league.ended:
        return [Message(say("This no longer applies."), outdated=True)]
    asked, deadline = results.awaited(league, pod) or list(pod.sides), clock.deadline_of(league, pod) or now
    left = when(deadline, "R")
    if deadline > now and pod.report:
        text = say("**Reminder:** confirm or dispute your table's report. Deadline: {in_time}.", in_time=left)
    elif deadline > now:
        text = say("**Reminder:** report your table. Deadline: {in_time}.", in_time=left)
    elif pod.report:
        text = say(
            "**The deadline has passed.** If it was played, confirm or dispute your table's report now. "
            "Otherwise a moderator decides."
        )
    else:
        text = say(
            "**The deadline has passed.** If it was played, report your table now. "
            "Otherwise a moderator decides."
        )
    return pinging([_mentions(league, asked), text], accounts(league, asked), [pod_button(league, pod)])


@shows(notices.PodNews)
def news(league: League, notice: notices.PodNews, _now: int) -> list[Message]:
    pod = league.pods.get(notice.game)
    if pod is None:
        return [_gone()]
    if pod.void:
        if notice.step == PodStep.LAPSED.value:
            what = say("Your table has run out of time, and counts for nothing.")
        else:
            what = say("Your table is off, and counts for nothing.")
        way = (
            say("If you played it, report it.")
            if open_play_row(league)
            else say("If you played it, ask a moderator.")
        )
        lines = [f"{what} {way}"]
    else:
        said = _NEWS.get(PodStep(notice.step), _ON_AGAIN)()
        lines = [
            capital(said) if pod.made else f"{pod_name(league, pod)}: {said}",
            *([] if pod.is_open and not (pod.absent or pod.report) else pod_state(league, pod)),
            say("**The earlier report no longer holds.** Report the result again.")
            if notice.again and pod.is_open and not pod.report
            else "",
        ]
    lines = [_mentions(league, pod.seats), *filter(None, [*lines, reason(league, notice.note)])]
    buttons = open_play_row(league)[1:] if pod.void else [pod_button(league, pod)]
    return pinging(lines, accounts(league, pod.seats), buttons)
