"""The steps of linking, and the moderators' list of accounts."""

from collections.abc import Iterator

from bot.render.message import SPENT, Button, Message, Style, action, card, form_button
from bot.render.notices import shows
from bot.render.paging import Page
from bot.render.text import escape, when
from bot.views.buttons import join_button
from bot.views.people import name, to_moderators
from core.language import Saying, say
from core.league import notices
from core.league.records import Standing
from core.league.rules.sites.links import in_bad_standing, needs_link
from core.league.state import League
from core.numbers import say_n
from storage.links import Code, Link

_STANDINGS = {
    Standing.CLOSED: Saying("closed", "an account"),
    Standing.FLAGGED: Saying("flagged for breaking the site's rules", "an account"),
}
_WARNINGS = {
    Standing.CLOSED: Saying("The account is closed."),
    Standing.FLAGGED: Saying("The account is flagged for breaking the site's rules."),
}


def link_button(league: League) -> Button:
    return Button(
        say("Link {site}", "a button: link my account there", site=league.settings.site),
        action("ask_link", league.id),
    )


def link_row(league: League, entry: int) -> list[Button]:
    return [link_button(league)] if league.settings.site and not league.player(entry).site_name else []


def code(league: League, given: Code, page: str, missing: bool = False) -> Message:
    lines = (
        say(
            "**I cannot see the code there yet.** Is it saved? If the site hides your biography, a "
            "moderator can vouch for you."
        )
        if missing
        else "",
        say(
            "To show that **{name}** is yours, put this anywhere in its biography, and save:",
            name=escape(given.name),
        ),
        f"`{given.code}`",
        say("The code runs out {in_time}.", in_time=when(given.until, "R")),
    )
    buttons = [
        Button(say("Edit my profile"), page),
        Button(say("It is there", "the code, in my profile"), action("prove", league.id), Style.success),
    ]
    return Message("\n".join(filter(None, lines)), rows=[buttons])


def linked(league: League, account: int, site_name: str, aside: str = "") -> Message:
    """Right after a proof it offers no Unlink, which a double tap would hit."""
    entry = league.entry_of(account)
    may_join = (entry is None or entry.left) and league.takes_sign_ups
    buttons = [join_button(league)] if may_join else []
    if not aside:
        buttons.append(Button(say("Unlink"), action("unlink", league.id)))
    text = say(
        "You are linked to **{name}** on {site}. Games against linked opponents report themselves.",
        name=escape(site_name),
        site=league.settings.site,
    )
    return Message(f"{text} {aside}".strip(), rows=[buttons])


def vouched(league: League, link: Link) -> Message:
    text = say(
        "On your word, {member} is **{name}** on {site}, in this server's leagues.",
        member=f"<@{link.account}>",
        name=escape(link.name),
        site=league.settings.site,
    )
    if link.standing in _WARNINGS:
        text += f"\n⚠️ {_WARNINGS[link.standing]}"
    return Message(text, rows=[[Button(say("Take it back"), action("unvouch", league.id, link.account))]])


def roster_row(league: League) -> list[Button]:
    site = league.settings.site
    return [Button(say("{site} accounts", site=site), action("site_accounts", league.id))] if site else []


def panel_line(league: League) -> str:
    bad = in_bad_standing(league)
    if not bad:
        return ""
    return "⚠️ " + say_n(
        "{count} {site} account closed or flagged: see **Players**.",
        "{count} {site} accounts closed or flagged: see **Players**.",
        len(bad),
        site=league.settings.site,
    )


def _line(league: League, entry: int) -> str:
    person = league.player(entry)
    trouble = f", ⚠️ {_STANDINGS[person.site_standing]}" if person.site_standing in _STANDINGS else ""
    account = escape(person.site_name) or say("not linked", "a player, to an account on the site")
    return f"- **{name(league, entry)}**: {account}{trouble}"


def roster(league: League, page: int) -> Message:
    """The accounts that need looking at come first."""
    bad = in_bad_standing(league)
    playing = [
        entry.id for entry in league.entries.values() if not entry.left and entry.id not in league.teams
    ]
    playing.sort(key=lambda entry: (entry not in bad, bool(league.player(entry).site_name)))
    shown = Page([_line(league, entry) for entry in playing], page, 20)
    embed = card(
        say("{site} accounts", site=league.settings.site),
        *shown.items or [say("Nobody has joined yet.")],
        footer=shown.label,
    )
    turning = shown.buttons(lambda to: action("site_accounts", league.id, to))
    return Message(embed=embed, rows=[[*turning, form_button(say("Vouch for a member"), league.id, "link")]])


@shows(notices.BadStanding)
def bad_standing(league: League, notice: notices.BadStanding, _now: int) -> Message:
    """The names are behind the button, as others may be able to read the moderators' channel."""
    bad = {*in_bad_standing(league)} & {*notice.entries}
    if not (bad and league.home.moderator_channel):
        return SPENT
    text = say_n(
        "**{league}**: {site} has closed or flagged {count} account.",
        "**{league}**: {site} has closed or flagged {count} accounts.",
        len(bad),
        league=escape(league.home.name),
        site=league.settings.site,
    )
    return to_moderators(league, f"⚠️ {text}", Message(rows=[roster_row(league)]))


def in_the_rules(league: League) -> Iterator[str]:
    site, terms = league.settings.site, league.settings.site_game
    if not site:
        return
    yield (
        say("Games are played on {site}, at {terms}.", site=site, terms=terms)
        if terms
        else say("Games are played on {site}.", site=site)
    )
    if needs_link(league):
        yield say("Joining needs an account linked with `/link`, which gives your rating.")
    yield say("Once both players have used `/link`, the result reports itself, and either can dispute it.")


def after_a_setting(league: League, changed: set[str]) -> str:
    """After a change to the site's settings, say what else is needed for results to come from it."""
    settings = league.settings
    if not changed & {"site", "site_game", "require_link"}:
        return ""
    if not settings.site:
        return say("Players report by hand, also the games that are still open.") if "site" in changed else ""
    if not settings.site_game:
        return "⚠️ " + say(
            "Set `site_game` too, like `45+45 rated`. Until then any clock counts, "
            "and there is no Play button."
        )
    return say("Players link their accounts with `/link`.")
