"""Importing a file as a moderator would."""

from tests.support.reading import text


async def bring_in(club, data, **options):
    asked = await club.mod("league import", file=("upload.txt", data), **options)
    assert "Import this?" in text(asked), text(asked)
    return await club.press("Morgan", "bring_in", asked)
