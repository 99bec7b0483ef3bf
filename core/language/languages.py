"""The languages: each is a gettext catalogue beside this file, and a locale in Babel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale


@dataclass(frozen=True)
class Language:
    code: str
    name: str  # in itself

    @property
    def locale(self) -> Locale:
        return _locale(self.code)

    @property
    def decimal_sign(self) -> str:
        return str(self.locale.number_symbols["latn"]["decimal"])

    @property
    def thousands_sign(self) -> str:
        return str(self.locale.number_symbols["latn"]["group"])

    def translate(self, text: str, sense: str = "") -> str:
        catalogue = _catalogue(self.code)
        return catalogue.pgettext(sense, text) if sense else text and catalogue.gettext(text)

    def translate_for(self, count: int | Fraction, one: str, many: str) -> str:
        if count.denominator > 1:  # gettext knows only whole numbers
            count = 1 if self.locale.plural_form(float(count)) == "one" else 2
        return _catalogue(self.code).ngettext(one, many, abs(int(count)))

    def ordinal_form(self, number: int) -> str:
        return self.locale.ordinal_form(number)

    def listed(self, items: Sequence[str], last: Literal["and", "or"]) -> str:
        from babel.lists import format_list

        return format_list(items, "or" if last == "or" else "standard", self.locale)


class _English(Language):
    """It has no catalogue, and does without Babel, which takes longer to load than most commands to run."""

    decimal_sign, thousands_sign = ".", ","

    @property
    def locale(self) -> Locale:
        return _locale("en-GB")

    def translate(self, text: str, sense: str = "") -> str:
        return text

    def translate_for(self, count: int | Fraction, one: str, many: str) -> str:
        return one if count == 1 else many

    def ordinal_form(self, number: int) -> str:
        return (
            "other"
            if number % 100 in (11, 12, 13)
            else {1: "one", 2: "two", 3: "few"}.get(number % 10, "other")
        )

    def listed(self, items: Sequence[str], last: Literal["and", "or"]) -> str:
        return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


ENGLISH: Language = _English("en", "English")
LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        Language("es", "Español"),
        Language("pt-BR", "Português"),
        Language("de", "Deutsch"),
        Language("fr", "Français"),
    )
}


def language_of(code: str) -> Language:
    """It also takes Discord's codes, like es-419. A language that we lack is English."""
    wanted = code.partition("-")[0]
    return LANGUAGES.get(code) or next((own for key, own in LANGUAGES.items() if key[:2] == wanted), ENGLISH)


@cache
def _locale(code: str) -> Locale:
    from babel import Locale

    return Locale.parse(code, sep="-")


@cache
def _catalogue(code: str) -> GNUTranslations:
    """It is compiled in memory, so that a clone, a wheel and a corrected text need no further step."""
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (files(__package__) / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
