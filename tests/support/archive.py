"""Importing a file as a moderator would."""

from tests.support.reading import offered, text


async def bring_in(club, data, **options):
    asked = await club.mod("league import", file=("upload.txt", data), **options)
    assert "bring_in" in offered(asked), text(asked)
    return await club.press("Morgan", "bring_in", asked)
