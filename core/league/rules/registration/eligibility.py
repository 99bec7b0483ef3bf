"""Who may sign up by themselves: by rating, or with a place from last season."""

from collections.abc import Sequence

from core.errors import Refusal
from core.language import Saying, say
from core.league.erased import former_rating
from core.league.settings import Settings
from core.league.state import League


def guards_ratings(settings: Settings) -> bool:
    return bool(settings.min_rating or settings.max_rating or settings.categories)


def admits(settings: Settings, rating: int | None) -> bool:
    """Somebody unrated is below every limit."""
    return (settings.min_rating or 0) <= (rating or 0) <= (settings.max_rating or rating or 0)


def ratings_in_words(settings: Settings) -> str:
    least, most = settings.min_rating, settings.max_rating
    if least and most:
        return say("ratings from {least} to {most}", least=least, most=most)
    if least:
        return say("ratings from {least} up", least=least)
    return say("ratings up to {most}", most=most) if most else ""


def awaits_replies(league: League) -> bool:
    return bool(league.invitations and not (league.invitations.closed or league.round or league.ended))


def unanswered(league: League) -> list[int]:
    """The people whose invitation is still open."""
    if not (league.invitations and awaits_replies(league)):
        return []
    answered = {*league.invitations.declined, *league.entry_ids, *league.erased}
    return [person for person in league.invitations.ratings if person not in answered]


def has_a_place(league: League, account: int) -> bool:
    """After the reply date, only if nobody has been given it."""
    offered = league.invitations
    if not offered or league.accounts.get(account) not in offered.ratings:
        return False
    return awaits_replies(league) or not _is_earned(league) or len(league.competitors()) < offered.size


def _is_earned(league: League) -> bool:
    """Whether a player's place goes by last season's results. In a team league only the team's does."""
    return bool(league.invitations and league.invitations.size and not league.settings.boards)


def rating_given(league: League, account: int) -> int | None:
    if entry := league.entry_of(account):
        return entry.rating
    if guards_ratings(league.settings) and (former := former_rating(league, account)):
        return former  # an erasure is no way to a new rating
    return league.invitations.ratings.get(league.accounts.get(account, 0)) if league.invitations else None


def why_not(league: League, account: int, rating: int | None) -> str:
    """The reason is empty if they may join."""
    settings = league.settings
    if has_a_place(league, account):
        return ""
    if not admits(settings, rating):
        why = (
            Saying("{league} is for {ratings}, and yours is {rating}. A moderator can still add you.")
            if rating
            else Saying("{league} is for {ratings}, and you gave none. A moderator can still add you.")
        )
        return why(league=league.home.name, ratings=ratings_in_words(settings), rating=rating)
    if _is_earned(league) and not ratings_in_words(settings):
        return say(
            "Places in {league} go by last season's results. Join the lowest division, or ask a moderator.",
            league=league.home.name,
        )
    return ""


def require_unchanged(season: Sequence[League], given: int | None, rating: int | None) -> None:
    if any(guards_ratings(league.settings) for league in season) and given and rating not in (None, given):
        raise Refusal(
            say(
                "Your rating this season is {given}, and only a moderator can change it. "
                "Leave it out, or ask one.",
                given=given,
            )
        )
