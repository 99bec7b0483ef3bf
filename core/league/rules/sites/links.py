"""The links that a league keeps between its people and their names on its site."""

from msgspec.structs import replace

from core.league import notices
from core.league.change import Change
from core.league.events import Challenged, LookChanged
from core.league.records import Standing
from core.league.state import League


def needs_link(league: League) -> bool:
    return bool(league.settings.site and league.settings.require_link)


def in_bad_standing(league: League) -> list[int]:
    """The entries whose account is closed or flagged. For moderators' eyes only."""
    if not league.settings.site:
        return []
    playing = (entry.id for entry in league.entries.values() if not entry.left)
    return [entry for entry in playing if league.player(entry).site_standing is not Standing.GOOD]


def set_link(change: Change, person: int, name: str, standing: Standing) -> None:
    """An empty name is no account."""
    league, was = change.league, change.league.people[person]
    if (was.site_name, was.site_standing) == (name, standing):
        return
    change.keep(replace(was, site_name=name, site_standing=standing))
    if (entry := league.entry_ids.get(person)) is None:
        return
    if league.home.moderator_channel:
        change.notify(notices.Panel())
    if was.site_name == name:
        return
    for game in league.open_games_of(entry):
        if league.settings.site and was.site_name and league.player(game.opponent_of(entry)).site_name:
            # They may have played it on the old account, where it can no longer be looked for.
            change.record(LookChanged(game.id, failed=True, playing=0))
        if game.look.challenge:
            change.record(Challenged(game.id, None))
        if game.id in league.threads:
            change.notify(notices.GameThread(game.id))


def tell_moderators(change: Change) -> None:
    """They are told only in a channel of their own. Without one, it waits on the panel."""
    league = change.league
    if not league.home.moderator_channel:
        return
    if news := {*in_bad_standing(league)} - {*in_bad_standing(change.before)}:
        change.notify(notices.BadStanding(tuple(sorted(news))))
