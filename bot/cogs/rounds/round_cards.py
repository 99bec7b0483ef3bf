"""A round's pairings: the draft, the announcement and the list with results."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.cogs.players import odd_bye, registration_cards
from bot.cogs.rounds import seating
from bot.cogs.rounds.groups import groups_row
from bot.cogs.rounds.schedule import PAGE_SIZE, colours
from bot.cogs.rulings.queue import urgency
from bot.cogs.teams.line_up_cards import match_lines, short_handed
from bot.render.message import SPENT, Button, Message, Style, action, card, form_button
from bot.render.notices import shows
from bot.render.paging import Page, fitted, in_tens, pinging
from bot.render.text import escape, prose, when
from bot.views.buttons import find_row, match_button, open_play_row
from bot.views.calendar import next_round, round_heading, timetable
from bot.views.game import round_note
from bot.views.people import accounts, mention, name, to_moderators
from core.language import Saying, say
from core.league import notices
from core.league.crosstable import Crosstable
from core.league.groups import dealt, group_name
from core.league.model import Draft, HandPair
from core.league.rules.registration.byes import booked_byes, must_claim
from core.league.rules.rounds import advancing
from core.league.rules.rounds.drafts import as_paired
from core.league.rules.teams.line_ups import empty_boards
from core.league.settings import Engine
from core.league.state import League
from core.league.text.outcomes import scoreline
from core.numbers import say_n
from core.pairing import crowding, reasons
from core.typed import listed

_OPENS = Saying("Players find their own opponents. Publishing tells them that play has begun.")


def _tag(part: str) -> str:
    return f" · {part}" if part else ""


def withdrawn(league: League, number: int) -> Message:
    if number > league.table_rounds:  # a knockout's has a name
        return Message(say("That round was withdrawn."), outdated=True)
    return Message(say("Round {number} was withdrawn.", number=number), outdated=True)


@shows(notices.Withdrawal)
def withdrawal(league: League, notice: notices.Withdrawal, _now: int) -> Message:
    return Message(
        say(
            "A moderator has withdrawn {round}. Please wait for its next announcement.",
            round=league.round_words(notice.round),
        )
    )


@shows(notices.Pairings)
def announcement(league: League, notice: notices.Pairings, _now: int) -> list[Message]:
    number = notice.round
    if number > league.round or league.rounds[number].log != notice.log:
        return [withdrawn(league, number)]
    if not league.stage_of(number).has_rounds:
        return _opening(league)
    if league.settings.has_pods:
        return seating.announcement(league, number)
    byes = league.stage_of(number).without_a_game(number)
    lines = [
        f"## {round_heading(league, number)}",
        *filter(None, [round_note(league, number)]),
        *_announced(league, number),
        "",  # ends the list
        *(f"{mention(league, entry)}: {what}." for entry, what in byes.items()),
        _instructions(league, number),
    ]
    seated = (
        side for match in league.matches_in(number) for board in match.boards for side in board.sides if side
    )
    paired = (side for game in league.games_in(number) for side in game.sides)
    players = accounts(league, [*byes, *seated, *paired])
    claiming = odd_bye.claim_row(league, byes if number == league.round else ())
    return pinging(lines, players, [match_button(league), *claiming, *find_row(league, byes)])


def _opening(league: League) -> list[Message]:
    """Without rounds there are no pairs to announce, only that play has begun."""
    entries = [entry.id for entry in league.competitors()]
    how = (
        say("Find an opponent, challenge somebody, or play and then report it.")
        if league.settings.is_open
        else say("All your games are open, to play in any order. **My games** lists them.")
    )
    if league.settings.has_pods:
        how = say("Find a table, or play one and then report it.")
    lines = [
        f"## {round_heading(league, 1)}",
        *filter(None, [round_note(league, 1)]),
        " ".join([how, *timetable(league.settings)]),
        *in_tens(mention(league, entry) for entry in entries),
    ]
    return pinging(lines, accounts(league, entries), [*open_play_row(league)[:2], match_button(league)])


def _announced(league: League, number: int) -> Iterator[str]:
    if league.matches:
        for match in league.matches_in(number):
            yield ""
            yield from match_lines(league, match, mention)
        return
    stage = league.stage_of(number)
    for board, game in enumerate(league.games_in(number), 1):
        line = f"{board}. " + say(
            "{player} vs {opponent}",
            player=mention(league, game.first),
            opponent=mention(league, game.second),
        )
        if game.decision and league.stage.has_fixtures:
            line += _tag(str(scoreline(game.decision.result, league.settings)))
        yield line + _tag(stage.match_name(game))


def _instructions(league: League, number: int) -> str:
    if league.stage.has_fixtures and all(game.decision for game in league.games_in(number)):
        if number == league.round and any(empty_boards(league)):
            return say("An empty board is a forfeit unless it is filled.")
        return say("There is nothing left to play in this round.")
    deadline = league.rounds[number].deadline
    how = (
        say("Report with **My match** by {time}.", time=when(deadline))
        if deadline
        else say("Report with **My match** when you have played.")
    )
    if set_time := next(
        (
            game.set_time
            for game in league.games_in(number)
            if game.set_time and game.set_time.id == league.rounds[number].log
        ),
        None,
    ):
        how += " " + say("Games are on {time}, unless both players move theirs.", time=when(set_time.time))
    return f"{colours(league)} {how}".strip()


def draft_card(league: League, made: Draft, page: int = 0) -> Message:
    if made.pods:
        return seating.draft_card(league, made, page)
    groups = dealt(league) if league.stage.has_table else {}

    def origin(pair: HandPair) -> str:
        group = group_name(groups[pair[0]]) if pair[0] in groups else ""
        return _tag(group) + _tag(say("by hand", "how a pair was made") if pair in made.by_hand else "")

    lines = [
        f"{board}. "
        + say("{player} vs {opponent}", player=name(league, pair[0]), opponent=name(league, pair[1]))
        + origin(pair)
        for board, pair in enumerate(made.pairs, 1)
    ]
    shown = Page(lines, page, PAGE_SIZE)
    white = "" if league.settings.has_boards else colours(league)
    byes = listed((name(league, entry) + origin((entry, None)) for entry in made.byes), most=6)
    embed = card(
        say("Draft: {round}", "pairings that are not published yet", round=round_heading(league, made.round)),
        round_note(league, made.round),
        *(
            shown.items
            or [
                _OPENS()
                if league.in_open_play
                else say("Nobody has a game in it. Publishing it moves the league on.")
            ]
        ),
        "\n" + say("Bye: {names}", "who has no opponent this round", names=byes) if made.bye else "",
        footer=" ".join(filter(None, [say("Only moderators see this."), white, shown.label])),
    )
    by_hand = [] if league.stage.has_fixtures else [form_button(say("Change a pair"), league.id, "round set")]
    decide = [
        Button(say("Publish"), action("publish", league.id, made.id), Style.success),
        *by_hand,
        Button(say("Discard"), action("discard", league.id, made.id)),
    ]
    turn = shown.buttons(lambda to: action("draft", league.id, made.id, to))
    remarks = [odd_bye.warning(league), registration_cards.leavers_warning(league), short_handed(league)]
    remarks += map(prose, _remarks(league, made))
    return Message(
        fitted(list(filter(None, remarks)), 1500),
        embed,
        [turn + groups_row(league), decide + registration_cards.drop_leavers_row(league)],
    )


def _remarks(league: League, made: Draft) -> Iterator[str]:
    if made.revision != league.revision:
        yield "⚠️ " + say("This draft is out of date. /round pair makes it again.")
    elif made.later:
        yield say("Publishing fixes all {count} rounds, and closes the field.", count=len(made.later) + 1)
        games = Counter(side for pairs in (made.pairs, *made.later) for pair in pairs for side in pair)
        if league.settings.rounds and not league.settings.groups and len({*games.values()}) > 1:
            yield "⚠️ " + say("With an odd field and fewer rounds, some players have a game less than others.")
    elif league.without_rounds and made.pairs:
        yield say_n(
            "Publishing opens all {count} game, and closes the field.",
            "Publishing opens all {count} games, and closes the field.",
            len(made.pairs),
        )
    elif not league.stage.has_fixtures:
        yield from _swiss_remarks(league, made)


def _rematches(made: Draft) -> str:
    if not made.optimal:
        return say_n("{count} rematch", "{count} rematches", made.rematches)
    if made.by_hand:
        return say_n(
            "{count} rematch, unavoidable with the pairs set by hand.",
            "{count} rematches, unavoidable with the pairs set by hand.",
            made.rematches,
        )
    return say_n(
        "{count} rematch, unavoidable in this field.",
        "{count} rematches, unavoidable in this field.",
        made.rematches,
    )


def _swiss_remarks(league: League, made: Draft) -> Iterator[str]:
    dutch = league.settings.pairing is Engine.DUTCH
    if made.round == 1:
        per_group = len(league.competitors()) // (league.settings.groups or 1)
        if crowded := crowding(per_group, league.planned_rounds):
            yield f"⚠️ {crowded}"
    if made.rematches:
        yield f"⚠️ {_rematches(made)}"
    if not made.optimal:
        yield "⚠️ " + say("This is the best legal pairing found; it is not proven optimal.")
    elif dutch and made.by_hand:
        yield say("Paired by FIDE's Dutch system, around the pairs set by hand.")
    elif dutch:
        yield say("Paired by FIDE's Dutch system.")
    for entry in made.byes:
        if must_claim(league, entry, made.round):
            yield say(
                "{player} missed their last game, so their bye scores only if they claim it.",
                player=league.name(entry),
            )
    if off := [league.name(entry) for entry in booked_byes(league, made.round)]:
        yield say("Taking the round off: {names}.", names=listed(off, most=4))
    if carried := [
        league.title(game) for game in league.open_games() if game.carried and game.round == league.round
    ]:
        yield say(
            "Still open, so paired as reported or else as a draw: {games}.", games=listed(carried, most=4)
        )
    for table in Crosstable(as_paired(league)).groups:
        numbers = table.numbers
        pairs = [(numbers[first], numbers[second]) for first, second in made.pairs if first in numbers]
        chosen = (
            entry
            for entry in made.byes
            if entry in numbers and made.optimal and (entry, None) not in made.by_hand
        )
        if pairs:
            yield from reasons(table.tournament, pairs, next(map(numbers.get, chosen), None), dutch)


@shows(notices.StillWaiting)
def still_waiting(league: League, notice: notices.StillWaiting, now: int) -> Message:
    current = (
        league.round and league.rounds[league.round].log == notice.log and advancing.advances_itself(league)
    )
    blockers = advancing.holding_up(league) if current else []
    if not blockers:
        coming = next_round(league, now) if current else ""
        return Message((say("The wait for results is over.") + f" {coming}").strip(), outdated=True)
    heading = (
        say("**The next round is waiting** for these, and takes the next slot once they are settled:")
        if advancing.next_slot(league)
        else say("**The next round is waiting** for these, and goes on once they are settled:")
    )
    lines = [f"- {escape(league.title(game))}: {urgency(league, game).words}" for game in blockers]
    return Message(f"{heading}\n{fitted(lines, 1800)}")


@shows(notices.DraftForReview)
def for_review(league: League, notice: notices.DraftForReview, _now: int) -> Message:
    draft = league.draft
    if not (
        draft
        and draft.publish_at
        and advancing.advances_itself(league)
        and league.rounds[league.round].log == notice.log
    ):
        return SPENT
    goes_out = when(draft.publish_at, "R")
    text = say(
        "The draft of {round} goes out {in_time} unless a moderator discards it.",
        round=league.round_words(draft.round),
        in_time=goes_out,
    )
    if league.home.moderator_channel:
        shown = draft_card(league, draft)
        return to_moderators(league, f"{text}\n{shown.content}", shown)
    return replace(
        to_moderators(league, text),
        rows=[[Button(say("Review", "a button: look at a draft"), action("draft", league.id, draft.id, 0))]],
    )


@shows(notices.Stuck)
def stuck(league: League, notice: notices.Stuck, _now: int) -> Message:
    words = league.round_words(notice.round)
    text = (
        say("I could not put out {round} by myself: it needs two to pair.", round=words)
        if len(league.competitors()) < 2
        else say("I could not put out {round} by myself: the button tries now, or says why not.", round=words)
    )
    again = Button(
        say("Pair {round}", "make its pairings", round=words), action("pair", league.id), Style.primary
    )
    return to_moderators(league, text, Message(rows=[[again]]))


@shows(notices.LateRound)
def late_round(league: League, notice: notices.LateRound, now: int) -> Message:
    if league.round + 1 != notice.round or not advancing.advances_itself(league):
        return SPENT
    publish = Button(say("Publish it now"), action("publish_now", league.id, notice.round), Style.primary)
    missed = say("**The slot for {round} was missed.**", round=league.round_words(notice.round))
    text = " ".join([missed, next_round(league, now), say("Should it go out now instead?")])
    return to_moderators(league, text, Message(rows=[[publish]]))
