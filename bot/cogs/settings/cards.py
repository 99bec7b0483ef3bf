"""Settings as they are changed, asked about and announced."""

from bot.cogs.rounds.calendar import next_round
from bot.cogs.standings.rank_changes import rank_changes
from bot.render.message import Message, action, card, question
from bot.render.notices import shows
from bot.render.text import clip, escape, prose, when
from core.league import notices
from core.league.crosstable import Crosstable
from core.league.settings.catalogue import SETTINGS, Setting
from core.league.settings.kinds import CHANNEL, CHANNEL_OR_FORUM, ROLE
from core.league.state import League
from core.times import Slot

_SCHEDULE = ("round_length", "deadline", "auto_advance", "timezone", "review_time", "rounds")


def _value(league: League, setting: Setting) -> str:
    shown = setting.shown(league)
    return shown if setting.kind in (ROLE, CHANNEL, CHANNEL_OR_FORUM) else f"**{escape(shown)}**"


def warnings(league: League) -> list[str]:
    return [f"⚠️ {prose(warning)}" for warning in Crosstable(league).standings.warnings]


def changed(league: League, setting: Setting, now: int) -> Message:
    lines = [
        f"`{setting.name}` is now {_value(league, setting)}.",
        *(warnings(league) if setting.scoring else ()),
    ]
    if setting.name == "round_length":
        windows = (SETTINGS[name] for name in ("confirm_hours", "claim_hours", "review_time"))
        lines.append(
            "It applies from the next round. With it: "
            + ", ".join(f"`{it.name}` {_value(league, it)}" for it in windows)
        )
    if setting.name in ("deadline", "confirm_hours", "claim_hours") and league.round:
        lines.append("It applies from the next round.")
    if isinstance(setting.value(league), Slot):
        lines.append(f"That is in {_value(league, SETTINGS['timezone'])}; the `timezone` setting changes it.")
    if setting.name in _SCHEDULE:
        if league.round and not league.round_complete and (deadline := league.rounds[league.round].deadline):
            lines.append(
                f"Round {league.round} keeps its deadline, {when(deadline)}; `/round extend` moves it."
            )
        lines.append(next_round(league, now))
    return Message(clip("\n".join(lines), 2000))


def ask_to_rescore(before: League, after: League, setting: Setting, proposal: int) -> Message:
    embed = card(
        "Change the scoring now that play has begun?",
        f"`{setting.name}`: {_value(before, setting)} → {_value(after, setting)}",
        *warnings(after),
        rank_changes(before, after),
        footer="Nothing has changed yet. It applies to every round, and the players are told.",
    )
    return question(embed, "Confirm change", action("rescore", before.id, proposal))


@shows(notices.Rescored)
def rescored(league: League, notice: notices.Rescored, _now: int) -> Message:
    lines = [f"- {SETTINGS[name].help}: {_value(league, SETTINGS[name])}" for name in notice.settings]
    return Message("\n".join(["**The scoring rules have changed**, for every round. See `/rules`.", *lines]))
