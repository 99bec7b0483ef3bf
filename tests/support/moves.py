"""A player who takes My match at its word: the move that it names can be made, and no button is refused."""

from collections import Counter

from bot.demo.controls import controls, find
from bot.service import now
from bot.views.game import Task, bye_move, most_pressing, move_in
from core.league.settings import HOUR
from tests.support.forms import numbers_for, send
from tests.support.reading import doing, fields, reply, says, text
from tests.support.seasons import league_of

# What makes each move. Any of them must be enough.
MAKES = {
    Task.ANSWER_CORRECTION: ["answer_amend"],
    Task.ANSWER_REPORT: ["confirm", "ask_dispute"],
    Task.ANSWER_CLAIM: ["ask_object"],
    Task.ANSWER_OFFER: ["accept"],
    Task.CHOOSE_GAME: ["count_seen", "disown"],
    Task.AGREE_TIME: ["ask_time"],
    Task.KEEP_TIME: ["ask_result"],
    Task.PLAY: ["ask_result"],
    Task.REPORT_LATE: ["ask_result"],
    Task.CLAIM_BYE: ["claim_bye"],
}
_YOUR_MOVE = (
    "Your move: {task}",
    "Your move: confirm or dispute the report",
    "Your move: play, and report the result",
)
_NOTED = (
    "The deadline has passed. I have noted it for the moderators.",
    "First offer {opponent} a time, far enough ahead for them to see it. I have noted it.",
    "I have noted it, and will ask you to repeat it then.",
)
_ONLY_SHOW = {
    "match",
    "why_disqualified",
    "deck",
    "teams",
    "seek",
    "play",
    "look",
    "my_games",
    "ask_substitute",
    "find_opponent",
    "notify",
    "calendar",
    "ask_usual",
}  # or depend on the site being up


def _move_of(league, member):
    """Their game, and their move if it is theirs."""
    side = league.side_of(member.id)
    game = side and most_pressing(league, side.id, now())
    if (
        game
        and league.without_rounds
        and not side.active
        and game.id not in league.undecided | league.amending
    ):
        game = None  # they are shown the way back in
    move = side and (bye_move(league, side.id) or (game and move_in(league, game, now())))
    return game, (move if move and side.id in move.owners else None)


class Mover:
    def __init__(self, chance, players):
        self.chance, self.players, self.made = chance, players, Counter()

    async def make_a_move(self, club):
        """One of the kind that has been made least."""
        league = await league_of(club)
        with club.env.time_context():
            moves = {who: _move_of(league, club[who]) for who in self.players}
        waiting = [who for who, (_, move) in moves.items() if move]
        if not waiting:
            return
        who = min(waiting, key=lambda who: (self.made[moves[who][1].task], self.chance.random()))
        game, move = moves[who]
        card = await _card(club, who, league, game)
        assert says(card, *_YOUR_MOVE), text(card)
        choices = doing(card, self.chance.choice(MAKES[move.task]))
        assert choices, text(card)
        answer = await self._use(club, who, game, self.chance.choice(choices))
        after = await league_of(club)
        with club.env.time_context():
            is_a_bye = move.task is Task.CLAIM_BYE
            left = bye_move(after, *move.owners) if is_a_bye else move_in(after, after.games[game.id], now())
        assert left != move, text(answer)
        self.made[move.task] += 1

    async def try_a_button(self, club):
        """It must open a form, ask a question or be recorded."""
        league = await league_of(club)
        if league.settings.has_pods:
            await self._move_at_a_table(club)
            return
        if not (entered := [who for who in self.players if league.entry_of(club[who].id)]):
            return
        who = self.chance.choice(entered)
        with club.env.time_context():
            game, move = _move_of(league, club[who])
        card = await _card(club, who, league, game)
        assert says(card, *_YOUR_MOVE) == bool(move), text(card)
        if not (game and (usable := [it for it in controls(card) if it.does not in _ONLY_SHOW])):
            return
        control = self.chance.choice(usable)
        answer = await control.use(club[who])
        if answer.modal:
            await self._fill_in(club, who, game, answer)
        else:
            recorded = (await league_of(club)).log_length > league.log_length
            assert recorded or find(reply(answer), "cancel") or says(answer, *_NOTED), text(answer)

    async def _move_at_a_table(self, club):
        """Its first button leads on to a report or a confirmation."""
        who, before = self.chance.choice(self.players), await league_of(club)
        card = reply(await club.do(who, "match", league=f"league:{before.id}"))
        if says(card, *_YOUR_MOVE):
            while (await league_of(club)).log_length == before.log_length:
                offered = [*controls(card)]
                assert offered, text(card)
                card = reply(await offered[0].use(club[who]))

    async def _use(self, club, who, game, control):
        answer = await control.use(club[who])
        if answer.modal:
            answer = await self._fill_in(club, who, game, answer)
        anyway = find(reply(answer), "agree")
        return await anyway.use(club[who]) if anyway else answer

    async def _fill_in(self, club, who, game, form):
        deadline = (await league_of(club)).deadline_of(game)
        with club.env.time_context():
            time = now() + self.chance.choice([1, 9]) * HOUR
            time = min(time, deadline) if deadline and deadline > now() else time
        verdict = self.chance.choice(["win", "loss"])
        known = {
            "verdict": verdict,
            "evidence": "https://example.org/1",
            "when": f"<t:{time}:F>",
            "timezone": "UTC",
        }
        known |= numbers_for(form, verdict)
        if others := fields(form).get("opponent", {}).get("options"):
            known["opponent"] = self.chance.choice(others)["value"]
        asked = (name for name, field in fields(form).items() if name in known or field.get("required"))
        return await send(club[who], form, **{name: known.get(name, "Words") for name in asked})


async def _card(club, who, league, game):
    """Without rounds, it may be one tap away from a list."""
    card = reply(await club.do(who, "match", league=f"league:{league.id}"))
    if game and says(card, "Your games · {league}"):
        return reply(await club.press(who, "match", card, game_id=game.id))
    return card
