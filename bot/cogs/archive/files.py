"""A league as a file of any kind."""

from core.formats import Written
from core.league import archive
from core.league.state import League


def export(league: League, kind: str) -> Written:
    if kind != "html":
        return archive.export(league, kind)
    from bot.web.league_page import as_html  # only now, as it brings Jinja

    return Written(as_html(league), ())
