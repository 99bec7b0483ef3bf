"""What is stored about a person, and the questions before an erasure or a deletion."""

from collections.abc import Sequence

from bot.config import Config
from bot.render.message import Button, Message, Style, action, card, question
from bot.render.paging import fitted
from bot.render.text import escape
from core.league.rules.privacy import FINGERPRINT_DAYS
from core.league.rules.seasons.series import bans
from core.league.settings.sites import Site
from core.league.state import League
from core.league.traces import Traces
from core.numbers import counted


def stored(
    account: int,
    leagues: Sequence[tuple[League, Traces]],
    zone: str | None,
    linked: Sequence[tuple[Site, str]],
    config: Config,
) -> Message:
    policy = [Button("Privacy policy", config.privacy_url)] if config.privacy_url else []
    if not (leagues or zone or linked):
        return Message(
            "Nothing is stored about you, beyond any fingerprint that an erasure left.", rows=[policy]
        )
    embed = card(
        "What is stored about you",
        f"Your Discord ID, `{account}`." + (f" Your time zone, {escape(zone)}." if zone else ""),
        *(
            f"Your {site} account, {escape(name)}, and whether it is in good standing there."
            for site, name in linked[:5]
        ),
        fitted([_in_league(league, account, traces) for league, traces in leagues], 3500),
        footer="Of a game's thread the bot notes who wrote and when, never what. "
        "A server's leagues are deleted "
        f"{counted(config.forget_after_days, 'day')} after the bot leaves it.",
    )
    return Message(
        embed=embed, rows=[[Button("Erase my data", action("ask_erase", 0), Style.danger), *policy]]
    )


def _in_league(league: League, account: int, traces: Traces) -> str:
    person, entry = league.people[league.accounts[account]], league.entry_of(account)
    names = ", ".join(dict.fromkeys(filter(None, (person.name, person.handle, person.game_name))))
    facts = [f"known as {escape(names)}", "what you did through the bot, and when"]
    if entry:
        if entry.rating:
            facts.append(f"rating {entry.rating}")
        facts.append("your results and deck list" if person.decklist else "your results")
        if league.home.series:
            facts.append(f"from these, a rating and a career in {escape(league.home.series)}")
    if bans(league.home, account):
        facts.append("a ban from its series")
    if notes := traces.notes:
        facts.append(f"{counted(len(notes), 'reason or link', 'reasons or links')} by or about you")
    return f"- **{escape(league.home.name)}**: {'; '.join(facts)}."


def ask_to_erase(config: Config) -> Message:
    embed = card(
        "Erase your data, in every server?",
        "You are dropped from any running league, and forfeit all your unplayed games. "
        "Your ID, names, time zone, linked accounts, career, what you typed and the reasons given about you "
        "go for good, from my messages too.",
        "\n**What stays**",
        "- Your results, rating and actions, under a neutral name: others' ranks need them.",
        "- One-way fingerprints of your ID. They hold your division, rating and any disqualification until "
        f"the season ends (kept {FINGERPRINT_DAYS} days more) or, if banned, until the ban is lifted. "
        "One is kept a year, so that no backup or import brings you back.",
        "- Members' own messages, opponents' evidence and exported files.",
        "- A team name that you chose. Moderators are asked to check it.",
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
