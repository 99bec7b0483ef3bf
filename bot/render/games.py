"""What the two players of a game see: the match card, reports, and results given to them."""

from bot.render import players
from bot.render.message import Button, Field, Form, Menu, Message, Row, Style, action, card
from bot.render.text import accounts, clip, escape, evidence, mention, name, reason
from core import limits
from core.league.model import Basis, Entry, Game, Status
from core.league.phrases import OUTCOME_WORDS, result_sentence
from core.league.results import Result, Verdict
from core.league.rules.reports import can_be_disputed
from core.league.state import League

_BASES = {
    Basis.AGREED: "Confirmed",
    Basis.UNOPPOSED: "Recorded",
    Basis.DROP: "Decided by a drop",
    Basis.CONCESSION: "Conceded",
    Basis.RULING: "Ruled by a moderator",
    Basis.OWN_RULING: "Ruled by a moderator in their own game",
}


def sentence(league: League, game: Game, result: Result) -> str:
    return escape(result_sentence(league, game, result))


def state(league: League, game: Game) -> str:
    """Where the game stands, in a line."""
    if game.decision:
        return f"{_BASES[game.decision.basis]}: **{sentence(league, game, game.decision.result)}**."
    if league.ended:
        return "The league ended before this game had a result."
    if game.dispute:
        return f"Disputed by {name(league, game.dispute.by)}. A moderator will rule on it."
    if game.reports:
        report = game.reports[-1]
        opponent = game.opponent_of(report.by)
        waiting_for = name(league, opponent) if league.player(opponent).account else "a moderator"
        return f"Reported: **{sentence(league, game, report.result)}**. Waiting for {waiting_for} to confirm."
    return "Postponed: report it whenever it is played." if game.postponed else "No result yet."


def match(league: League, game: Game, entry: int) -> Message:
    opponent = game.opponent_of(entry)
    colour = f"You have **{'White' if entry == game.first else 'Black'}**." if league.settings.colours else ""
    lines = [players.introduced(league, opponent) if players.details(league, opponent) else "", colour]
    lines.append(state(league, game))
    rows: list[Row] = []
    if (theirs := game.report_by(opponent)) and can_be_disputed(league, game):
        if game.dispute:
            lines.append(f"{name(league, opponent)} says: {sentence(league, game, theirs.result)}.")
        rows.append(_answer_buttons(league, game, theirs.id))
    if game.decision is None and not league.ended:
        rows.append(report_buttons(league, game))
    rows.append(_other_games(league, entry, game.id))
    embed = card(f"Round {game.round}: you vs {name(league, opponent)}", *lines)
    return Message(f"Your opponent is {mention(league, opponent)}.", embed, rows)


def _other_games(league: League, entry: int, shown: int | None) -> Row:
    others = [game for game in league.open_games_of(entry) if game.id != shown]
    options = [(str(game.id), own_title(league, game, entry)) for game in others[:25]]
    return [Menu("Your other open games", action("match", league.id), options)] if options else []


def own_title(league: League, game: Game, entry: int) -> str:
    return clip(f"Round {game.round} vs {league.name(game.opponent_of(entry))}", 100)


def no_match(league: League, entry: Entry) -> Message:
    if entry.status is Status.DISQUALIFIED:
        return Message("You were disqualified from this league.")
    if not entry.active:
        return Message("You have left this league. `/register` brings you back.")
    if league.round == 0:
        return Message("You are in. Round 1 is not out yet; you will be pinged when it is.")
    if bye := league.rounds[league.round].byes.get(entry.id):
        return Message(f"In round {league.round} you have {OUTCOME_WORDS[bye]}. There is nothing to report.")
    return Message(f"You have no game in round {league.round}.", rows=[_other_games(league, entry.id, None)])


def report_buttons(league: League, game: Game) -> list[Button]:
    if league.settings.require_score:
        return [Button("Enter a score", action("ask_score", league.id, game.id), Style.primary)]
    labels = {Verdict.WIN: "I won", Verdict.DRAW: "Draw", Verdict.LOSS: "I lost"}
    if league.in_knockout(game.round):
        del labels[Verdict.DRAW]
    buttons = [
        Button(label, action("report", league.id, game.id, verdict), Style.primary)
        for verdict, label in labels.items()
    ]
    return [*buttons, Button("Enter a score", action("ask_score", league.id, game.id))]


def _answer_buttons(league: League, game: Game, report: int) -> list[Button]:
    confirm = Button("Confirm", action("confirm", league.id, game.id, report), Style.success)
    dispute = Button("Dispute", action("ask_dispute", league.id, game.id, report), Style.danger)
    return [dispute] if game.decision else [confirm, dispute]


def report_card(league: League, game: Game, report_id: int) -> Message:
    report = game.report(report_id)
    if report is None:
        return Message("A moderator took this report back.", outdated=True)
    opponent = game.opponent_of(report.by)
    said = sentence(league, game, report.result)
    claim = f"Round {game.round}: {name(league, report.by)} reports that **{said}**."
    if report != game.report_by(report.by):
        return Message(f"~~{claim}~~\nReplaced by a newer report.", outdated=True)
    if not can_be_disputed(league, game):
        upheld = game.decision and game.decision.result.agrees_with(report.result)
        return Message(
            f"Round {game.round}. {state(league, game)}" if upheld else f"~~{claim}~~", outdated=True
        )
    if game.decision:
        ask = "this stands. If it is wrong, dispute it before the next round."
    elif game.dispute:
        ask = "a moderator will rule on the dispute. Confirming would still settle it."
    else:
        ask = "is that right?"
    lines = [claim, evidence(league, report.evidence)]
    if league.player(opponent).account is None:
        return Message("\n".join(filter(None, [*lines, "Against a guest, a moderator confirms."])))
    return Message(
        "\n".join(filter(None, [*lines, f"{mention(league, opponent)}, {ask}"])),
        rows=[_answer_buttons(league, game, report.id)],
        pings=accounts(league, [opponent]),
    )


_EVIDENCE = Field("evidence", "A link to evidence, if you have one", "https://", required=False, length=300)


def score_form(league: League, game: int) -> Form:
    score = Field("score", "The score, your own number first", "2-1, or 1-1-1 with a drawn game", length=30)
    return Form("Report a score", action("score", league.id, game), [score, _EVIDENCE])


def dispute_form(league: League, game: int, report: int) -> Form:
    why = Field("reason", "What is wrong with the report?", "I won 2-1", length=limits.NOTE_LENGTH)
    return Form("Dispute the report", action("dispute", league.id, game, report), [why, _EVIDENCE])


def to_both(league: League, game: Game, *lines: str) -> Message:
    heading = f"Round {game.round}, {mention(league, game.first)} and {mention(league, game.second)}:"
    return Message("\n".join(filter(None, (heading, *lines))), pings=accounts(league, game.sides))


def result_given(league: League, game: Game, corrected: bool) -> Message:
    note = game.decision.note if game.decision else None
    return to_both(
        league, game, "Your result is corrected." * corrected, state(league, game), reason(league, note)
    )


def postponement(league: League, game: Game, note: int | None) -> Message:
    news = (
        "Your game is postponed, and the league goes on meanwhile. Report it with `/match` when it is played."
    )
    return to_both(league, game, news, reason(league, note))


def taken_back(league: League, game: Game, note: int | None, own_game: bool) -> Message:
    news = f"A moderator has undone a step in {'their own' if own_game else 'your'} game."
    return to_both(league, game, news, state(league, game), reason(league, note))


def opponent_left(league: League, game: Game, leaver: int) -> Message:
    stayer = game.opponent_of(leaver)
    return Message(
        f"{mention(league, stayer)}, your round {game.round} opponent {name(league, leaver)} is out "
        "of the league.\n" + state(league, game),
        pings=accounts(league, [stayer] * league.entries[stayer].active),
    )
