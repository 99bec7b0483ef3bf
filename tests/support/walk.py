"""People doing random things to a league, through its real commands and buttons."""

from discord import ComponentType

from bot.demo.controls import controls
from core.league.settings import DAY, HOUR, MINUTE
from tests.support.forms import send
from tests.support.league import NAMES, posts_in
from tests.support.reading import fields, reply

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
    ("starts", ["in 3 hours", "monday 19:00", "off"]),
    ("approve_sign_ups", ["on", "off"]),
    ("cut_size", ["2", "4", "off"]),
    ("groups", ["2", "off"]),
    ("elimination", ["double", "single"]),
    ("third_place", ["on"]),
    ("decklists", ["opponents", "open"]),
    ("chances", ["on"]),
    ("series", ["Club", "off"]),
    ("categories", ["U1600", "off"]),
    ("max_rating", ["1550", "off"]),
    ("public_page", ["on"]),
    ("about", ["Be *kind*, @everyone: https://example.org/rules", "off"]),
    ("moderator_channel", ["desk", "off"]),
]
FORM_ANSWERS = {
    **{setting: values[0] for setting, values in SETTINGS},
    **{"score": "2-1", "when": "in 9 hours", "timezone": "UTC", "rating": "1500", "evidence": "a.org/1"},
    **{"round": "2", "size": "2", "number": "1", "by": "1d", "until": "in 60 hours"},
}
UPLOADS = [("shot.png", b"a picture"), ("roster.csv", b"Name,Rating\nGuest,1500\n")]
SPARED = {"delete", "open_season"}  # the walk follows one league to its end


class Walk:
    def __init__(self, sim, club, chance):
        self.sim, self.club, self.chance = sim, club, chance
        self.desk = club.guild.create_text_channel("desk")
        self.role = club.guild.create_role("Judges", mentionable=True)

    async def begin(self):
        kind = self.chance.choice(["swiss", "round-robin", "swiss", "knockout"])
        await self.club.open(
            self.chance.randint(4, 7), format=kind, **({"rounds": 4} if kind == "swiss" else {})
        )
        if self.chance.random() < 0.4:
            await self.club.set(boards=self.chance.choice([1, 2, 2]))
            await self.club.press("Morgan", "make_teams", await self.club.mod("mod balance", size=2))
        for setting, values in self.chance.sample(SETTINGS, 6):
            await self.club.mod("league set", setting=setting, value=self.chance.choice(values))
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
                pick(
                    [("team create", {"name": "Reds"}), ("team join", {"team": "Team 1"}), ("team leave", {})]
                ),
                (pick(["team show", "team lineup", "ratings", "crosstable"]), {}),
                (pick(["drop", "concede", "privacy"]), {}),
                (pick(["standings", "pairings", "player", "why", "whatif", "rules", "help"]), {}),
            ]
        )

    def moderator_command(self):
        pick, player = self.chance.choice, {"player": self.chance.choice([*PLAYERS, "Team 1"])}
        pair = {"first": pick(PLAYERS), "second": pick(PLAYERS)}
        setting, values = pick(SETTINGS)
        return pick(
            [
                *[("round pair", {}), ("round publish", {}), ("mod queue", {})] * 4,
                *[("league panel", {})] * 12,
                ("league set", {"setting": setting}),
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
                ("mod team", {"team": pick(["Team 1", "Team 2", "Reds"]), **player}),
                ("team lineup", {"team": "Team 2"}),
                ("league cut", {"size": pick([2, 3])}),
                ("league export", {"format": pick(["trf", "csv", "json"])}),
                (pick(["mod log", "mod log", "round discard", "round discard"] * 2 + ["league end"]), {}),
            ]
        )

    async def step(self, who):
        """A command and perhaps a control on its answer, or a control on a public card."""
        if who == "Morgan" and self.chance.random() < 0.15:  # or most walks would never get far
            await self.club.next_round()
            return
        if self.chance.random() < 0.05 and (threads := self.club.channel.threads):
            await self.club[who].send(self.chance.choice(threads[-4:]), "hello")
        if self.chance.random() < 0.25:
            pinned = [it for it in (*self.club.channel.history(), *self.desk.history()) if it.pinned]
            public = (*pinned, *self.club.messages()[-25:], *posts_in(self.desk)[-3:])
            cards = [message for message in public if message.components]
            about_them = [message for message in cards if self.club[who].mention in message.content]
            shown = self.chance.choice([*about_them * 5, *cards]) if cards else None
        else:
            moderating = self.chance.random() < (0.95 if who == "Morgan" else 0.1)
            command, options = self.moderator_command() if moderating else self.player_command()
            shown = await self._seen(who, await self.club.do(who, command, **options))
        while shown and (usable := _usable(shown)) and self.chance.random() < 0.7:
            control = usable[0] if self.chance.random() < 0.5 else self.chance.choice(usable)
            shown = await self._seen(who, await control.use(self.club[who]))

    async def _seen(self, who, answer):
        if answer.modal:
            given = (
                it for it in fields(answer).items() if it[1].get("required") or self.chance.random() < 0.3
            )
            answers = {name: self._answer(name, field) for name, field in given}
            answer = await send(self.club[who], answer, **answers)
        return reply(answer)

    def _answer(self, name, field):
        pick = self.chance.choice
        match ComponentType(field["type"]):
            case ComponentType.radio_group | ComponentType.string_select:
                return pick(field["options"])["value"]
            case ComponentType.checkbox:
                return pick([False, True])
            case ComponentType.file_upload:
                return pick(UPLOADS)
            case ComponentType.user_select:
                return self.club[pick(PLAYERS)]
            case ComponentType.role_select:
                return self.role
            case ComponentType.channel_select:
                return self.club.channel if name == "channel" else self.desk
        return FORM_ANSWERS.get(name, "Words")[: field["max_length"]]

    async def pass_time(self):
        seconds = self.chance.choice([20 * MINUTE, HOUR, 9 * HOUR, DAY, 4 * DAY])
        await (self.sim.restart(after=seconds) if self.chance.random() < 0.25 else self.club.wait(seconds))


def _usable(message):
    return [it for it in controls(message) if it.does not in SPARED]
