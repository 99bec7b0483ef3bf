"""What is stored about a person, and the questions before an erasure or a deletion."""

from collections.abc import Sequence

from bot.config import Config
from bot.render.message import Button, Message, Style, action, card, question
from bot.render.paging import fitted
from bot.render.text import escape
from core.league.rules.privacy import notes_about
from core.league.state import League
from core.numbers import counted


def stored(account: int, leagues: Sequence[League], zone: str | None, config: Config) -> Message:
    if not leagues and not zone:
        return Message(
            "Nothing is stored about you, beyond the fingerprint that an erased disqualification leaves."
        )
    embed = card(
        "What is stored about you",
        f"Your Discord ID, `{account}`." + (f" Your time zone, {escape(zone)}." if zone else ""),
        fitted([_in_league(league, account) for league in leagues], 3500),
        footer="Of a game's thread the bot notes who wrote and when, never what. "
        "A server's leagues are deleted "
        f"{counted(config.forget_after_days, 'day')} after the bot leaves it.",
    )
    return Message(embed=embed, rows=[[Button("Erase my data", action("ask_erase", 0), Style.danger)]])


def _in_league(league: League, account: int) -> str:
    person, entry = league.people[league.accounts[account]], league.entry_of(account)
    names = ", ".join(dict.fromkeys(filter(None, (person.name, person.handle, person.game_name))))
    facts = [f"known as {escape(names)}", "what you did through the bot, and when"]
    if entry:
        if entry.rating:
            facts.append(f"rating {entry.rating}")
        facts.append("your results")
    if notes := notes_about(league, person):
        facts.append(f"{counted(len(notes), 'reason or link', 'reasons or links')} by or about you")
    return f"- **{escape(league.home.name)}**: {'; '.join(facts)}."


def ask_to_erase(config: Config) -> Message:
    embed = card(
        "Erase your data, in every server?",
        "Your ID, names, time zone and whatever you typed are erased for good. "
        "You are dropped from any running league, and forfeit an unplayed game.",
        "\n**What stays**",
        "- Your results, rating and actions, under a neutral name: other players' ranks depend on them.",
        "- If you were disqualified, a one-way fingerprint of your ID, until that league ends.",
        "- Messages and threads already in Discord, and files that moderators have exported.",
        f"- Copies in the automatic backups, for {counted(config.backups_kept, 'day')}."
        if config.backups_kept
        else "",
    )
    return question(embed, "Erase for good", action("erase", 0), Style.danger)


def ask_to_delete(league: League) -> Message:
    embed = card(
        f"Delete {escape(league.home.name)}?",
        f"Its {counted(len(league.entries), 'entry', 'entries')}, {counted(len(league.games), 'game')} "
        "and its log go for good: this cannot be undone.",
        "`/league export` keeps a copy, and `/league end` keeps it readable.",
        "It is still running. End it first to tell the players and take back their role."
        if not league.ended
        else "",
    )
    return question(embed, "Delete for good", action("delete", league.id), Style.danger)
