"""A round of tables of several players: its draft, its announcement and its list."""

from collections.abc import Iterator, Sequence

from bot.cogs.players.registration_cards import drop_leavers_row, leavers_warning
from bot.render.message import Button, Message, Style, action, card, form_button
from bot.render.paging import Page, in_tens, pinging
from bot.render.text import clip, escape, when
from bot.views.buttons import match_button
from bot.views.calendar import round_heading
from bot.views.game import round_note
from bot.views.people import accounts, mention, name
from bot.views.pods import names
from core.language import say
from core.league.model import Draft, Pod
from core.league.rules.pods.results import named_in
from core.league.state import League
from core.league.text.pods import order_words
from core.numbers import say_n

_PLAYERS_A_PAGE = 28


def _page(league: League, lines: Sequence[str], page: int) -> Page[str]:
    size = league.settings.table_size
    return Page(lines, page, max(_PLAYERS_A_PAGE // size.most, 1) if size else 1)


def _line(league: League, seats: Sequence[int]) -> str:
    return clip(", ".join(name(league, entry) for entry in seats), 100 * len(seats))


def announcement(league: League, number: int) -> list[Message]:
    """A long table takes several lines, as a message can be split only between them."""
    pods, byes = league.pods_in(number), league.stage_of(number).without_a_game(number)
    deadline = league.rounds[number].deadline
    how = (
        say("Report with **My match** by {time}.", time=when(deadline))
        if deadline
        else say("Report with **My match**.")
    )
    lines = [f"## {round_heading(league, number)}", *filter(None, [round_note(league, number)])]
    for pod in pods:
        first, *rest = in_tens(mention(league, entry) for entry in pod.seats) or [say("nobody")]
        lines += [f"{pod.number}. {first}", *rest]
    lines += [
        "",  # ends the list
        *(f"{mention(league, entry)}: {what}." for entry, what in byes.items()),
        say("The first named has the first seat.") + f" {how}",
    ]
    players = accounts(league, [*byes, *(entry for pod in pods for entry in pod.seats)])
    return pinging(lines, players, [match_button(league)])


def listing(league: League, number: int, page: int) -> Message:
    pods = league.pods_in(number)
    if not league.stage_of(number).has_rounds:
        pods.sort(key=lambda pod: (not pod.is_open, -pod.decided_in))
    byes = league.stage_of(number).without_a_game(number)
    lines = [_result_line(league, pod) for pod in pods]
    shown = _page(
        league, [*lines, *(f"- {name(league, entry)}: {what}." for entry, what in byes.items())], page
    )
    embed = card(
        round_heading(league, number),
        round_note(league, number),
        *(shown.items or [say("No tables yet.")]),
        footer=shown.label,
    )
    return Message(embed=embed, rows=[shown.buttons(lambda to: action("pairings", league.id, number, to))])


def _state(pod: Pod) -> str:
    if pod.dispute:
        return say("disputed", "the state of a game")
    return say("reported", "the state of a game") if pod.report else say("open", "the state of a game")


def _result_line(league: League, pod: Pod) -> str:
    lead = (
        "- " + say("Table {number}", "at which several play", number=pod.number) + ": "
        if pod.number
        else "- "
    )
    if pod.order is None:
        return f"{lead}{_line(league, pod.seats)} · {_state(pod)}"
    result = clip(escape(order_words(league, pod.order, len(pod.seats))), 100 * len(pod.seats) + 20)
    rest = [entry for entry in pod.seats if entry not in named_in(pod.order)]
    return f"{lead}**{result}**" + (
        " · " + say("also {names}", "the others at a table", names=names(league, rest, 4)) if rest else ""
    )


def draft_card(league: League, made: Draft, page: int) -> Message:
    shown = _page(
        league, [f"{number}. {_line(league, seats)}" for number, seats in enumerate(made.pods, 1)], page
    )
    embed = card(
        say("Draft: {round}", "pairings that are not published yet", round=round_heading(league, made.round)),
        round_note(league, made.round),
        *shown.items,
        "\n" + say("Bye: {names}", "who has no opponent this round", names=names(league, made.byes, 3))
        if made.byes
        else "",
        footer=(say("Only moderators see this.") + f" {shown.label}").strip(),
    )
    decide = [
        Button(say("Publish"), action("publish", league.id, made.id), Style.success),
        *(
            []
            if league.stage.has_fixtures
            else [form_button(say("Swap two players"), league.id, "round set")]
        ),
        Button(say("Discard"), action("discard", league.id, made.id)),
    ]
    turn = shown.buttons(lambda to: action("draft", league.id, made.id, to))
    return Message(
        "\n".join(filter(None, _remarks(league, made))), embed, [turn, decide + drop_leavers_row(league)]
    )


def _remarks(league: League, made: Draft) -> Iterator[str]:
    yield leavers_warning(league)
    if made.revision != league.revision:
        yield "⚠️ " + say("This draft is out of date. `/round pair` makes it again, without any swaps.")
    elif made.by_hand:
        yield say_n("With {count} swap by hand.", "With {count} swaps by hand.", len(made.by_hand))
    elif made.rematches and len(made.pods) > 1:
        yield (
            say_n(
                "{count} pair would meet again, which is the fewest possible.",
                "{count} pairs would meet again, which is the fewest possible.",
                made.rematches,
            )
            if made.optimal
            else say_n(
                "{count} pair would meet again, the fewest that I found.",
                "{count} pairs would meet again, the fewest that I found.",
                made.rematches,
            )
        )
