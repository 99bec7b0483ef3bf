"""Where a league's public page is, for the cards that link it."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.league.records import Home

_sites: list[str] = []  # the one that this process serves, if any


@contextmanager
def linking_to(site: str) -> Iterator[None]:
    _sites.append(site)
    try:
        yield
    finally:
        _sites.remove(site)


def page_link(home: Home) -> str:
    """The link is empty unless the league's page is on and the host serves pages."""
    return f"{_sites[-1]}/{home.page_key}/" if _sites and home.page_key else ""
