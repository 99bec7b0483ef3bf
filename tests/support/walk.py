"""People doing random things to a league, through its real commands and buttons."""

import discord

from core.league.settings import DAY, HOUR, MINUTE
from tests.support.league import NAMES
from tests.support.reading import reply

PLAYERS = NAMES[:7]
SETTINGS = [
    ("auto_advance", ["results", "monday 19:00", "off"]),
    ("auto_rule", ["on", "off"]),
    ("confirm_hours", ["0", "24", "off"]),
    ("points", ["3/1/0", "1/0.5/0"]),
    ("rounds", ["3", "5", "7"]),
    ("player_cap", ["5", "off"]),
    ("check_in", ["on", "off", "off"]),
    ("strike_limit", ["1", "2"]),
    ("late_entry_points", ["draw", "nothing"]),
    ("tiebreaks", ["DE,BH/C1,LOT", "H2H/PTS,GD,OMW"]),
    ("live_standings", ["on"]),
    ("deadline", ["sunday 23:59", "off"]),
    ("round_length", ["7d", "2d", "50m"]),
    ("extra_games", ["on"]),
]
FORM_ANSWERS = {"score": "2-1", "when": "in 9 hours", "timezone": "UTC", "rating": "1500", "evidence": ""}


class Walk:
    def __init__(self, sim, club, chance):
        self.sim, self.club, self.chance = sim, club, chance

    async def begin(self):
        kind = self.chance.choice(["swiss", "swiss", "round-robin"])
        await self.club.open(
            self.chance.randint(4, 7), format=kind, **({"rounds": 4} if kind == "swiss" else {})
        )
        if self.chance.random() < 0.8:
            await self.club.next_round()

    def player_command(self):
        pick = self.chance.choice
        return pick(
            [
                *[("report", {"result": pick(["win", "loss", "draw"])})] * 5,
                ("report", {"result": "win", "score": "2-0", "game": str(self.chance.randint(1, 4))}),
                *[("register", {})] * 3,
                *[("match", {})] * 2,
                (
                    "schedule",
                    {
                        "when": pick(
                            ["in 10 minutes", "in 9 hours", "in 48 hours", "sat 7pm or sun 14:00-18:00"]
                        ),
                        "timezone": "UTC",
                    },
                ),
                ("schedule", {"when": "in 30 minutes", "timezone": "UTC"}),
                ("bye", {"round": self.chance.randint(1, 4), "cancel": pick([False, False, True])}),
                *[("noshow", {})] * 2,
                (pick(["drop", "concede", "privacy"]), {}),
                (pick(["standings", "pairings", "player", "why", "whatif", "rules"]), {}),
            ]
        )

    def moderator_command(self):
        pick, player = self.chance.choice, {"player": self.chance.choice(PLAYERS)}
        pair = {"first": pick(PLAYERS), "second": pick(PLAYERS)}
        setting, values = pick(SETTINGS)
        return pick(
            [
                *[("round pair", {}), ("round publish", {}), ("mod queue", {})] * 4,
                *[("mod undo", {}), ("league set", {"setting": setting, "value": pick(values)})] * 3,
                ("mod undo", {"entry": self.chance.randint(1, 120)}),
                ("round set", pair),
                ("round apart", pair),
                ("round add", pair),
                ("round extend", {"until": pick(["in 3 hours", "sunday"])}),
                ("league pause", {"until": pick(["in 60 hours", "now"])}),
                ("round extend", {"by": "1d", **pick([{}, player])}),
                (
                    "mod result",
                    {**player, "result": pick(["win", "draw", "half-point"]), "round": pick([1, 2, 3])},
                ),
                ("mod forfeit", {**player, "both": pick([False, True])}),
                ("mod drop", {**player, **pick([{}, {"disqualify": True}, {"strike_out": True}])}),
                ("mod bye", {**player, "round": pick([1, 2, 3]), "worth": pick(["draw", "take it away"])}),
                ("mod adjust", {**player, "points": "-1", "reason": "Late"}),
                ("mod edit", {**player, "rating": 1600}),
                ("mod seed", {**player, "number": 1}),
                ("mod add", {"name": pick(["Guest", *PLAYERS])}),
                ("mod link", {"player": "Guest", "member": self.club[pick(PLAYERS)]}),
                ("mod postpone", player),
                ("league cut", {"size": pick([2, 3])}),
                ("league export", {"format": pick(["trf", "csv", "json"])}),
                (pick(["mod log", "mod log", "round discard", "round discard"] * 2 + ["league end"]), {}),
            ]
        )

    async def step(self, who):
        """A command and perhaps a button on its answer, or a button on a public card."""
        if who == "Morgan" and self.chance.random() < 0.15:  # or most walks would never get far
            await self.club.next_round()
            return
        if self.chance.random() < 0.05 and (threads := self.club.channel.threads):
            await self.club[who].send(self.chance.choice(threads[-4:]), "hello")
        if self.chance.random() < 0.25:
            cards = [message for message in self.club.messages()[-25:] if message.components]
            about_them = [message for message in cards if self.club[who].mention in message.content]
            shown = self.chance.choice(about_them or cards) if cards else None
        else:
            moderating = self.chance.random() < (0.95 if who == "Morgan" else 0.1)
            command, options = self.moderator_command() if moderating else self.player_command()
            shown = await self._seen(who, await self.club.do(who, command, **options))
        while shown and (buttons := _buttons(shown)) and self.chance.random() < 0.8:
            button = buttons[0] if self.chance.random() < 0.5 else self.chance.choice(buttons)
            shown = await self._seen(who, await self.club[who].click(shown, custom_id=button.custom_id))

    async def _seen(self, who, answer):
        if answer.modal:
            fields = [item["component"]["custom_id"] for item in answer.modal["components"]]
            answer = await self.club[who].submit_modal(
                answer, {it: FORM_ANSWERS.get(it, "Words") for it in fields}
            )
        return reply(answer)

    async def pass_time(self):
        seconds = self.chance.choice([20 * MINUTE, HOUR, 9 * HOUR, DAY, 4 * DAY])
        await (self.sim.restart(after=seconds) if self.chance.random() < 0.25 else self.club.wait(seconds))


def _buttons(message):
    items = (item for row in message.components for item in row.children)
    return [it for it in items if isinstance(it, discord.Button) and not it.disabled]
