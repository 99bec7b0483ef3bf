"""The words of slash commands in other languages. They come from docstrings and names, and not from `say`."""

import asyncio

from discord import Locale, app_commands
from discord.app_commands import TranslationContextLocation as Location

from core.language import ENGLISH, LANGUAGES, language_of, speaking, spoken

OPTION, CHOICE = "an option of a command", "a choice in a command"
_DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)


def of_option(name: str) -> str:
    return spoken().translate(name.replace("_", " ").capitalize(), OPTION)


def of_choice(name: str) -> str:
    return spoken().translate(name.replace("-", " "), CHOICE)


class Translator(app_commands.Translator):
    """Discord shows each member the descriptions in their own language. The names stay."""

    async def load(self) -> None:
        self._languages = {own: language_of(own.value) for own in Locale if language_of(own.value) != ENGLISH}
        for language in LANGUAGES.values():
            await asyncio.to_thread(language.translate, "Undo")  # reading a catalogue would stall the loop

    async def translate(
        self, string: app_commands.locale_str, locale: Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if (language := self._languages.get(locale)) is None:
            return None
        if context.location is Location.choice_name:
            with speaking(language):
                return of_choice(string.message)
        return language.translate(string.message) if context.location in _DESCRIPTIONS else None
