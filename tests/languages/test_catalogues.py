"""The catalogues against the source. `python -m tests.languages.update` adds and removes entries."""

from fractions import Fraction

import pytest

from core.language import LANGUAGES, filled, language_of, say, speaking
from core.numbers import ordinal, rounded, say_n, thousands
from core.typed import listed
from tests.languages.messages import Text, faults, misuses, sources, texts
from tests.languages.update import CODES, read


@pytest.mark.parametrize("code", CODES)
def test_every_text_is_translated_with_its_fields_and_within_its_limit(code):
    translated = read(code)
    assert not [key for key in translated if key not in texts()], "these are no longer said"
    assert not [(key, fault) for key, it in texts().items() for fault in faults(it, translated.get(key, ()))]


def test_only_literals_are_templates_and_they_get_their_fields():
    assert not [(path, *misuse) for path, tree in sources().items() for misuse in misuses(path, tree)]


@pytest.mark.parametrize(
    "form", ["", "Hallo", "Hallo {name.x}", "Hallo {wer}", "Hallo {name", "{name}" + "o" * 45]
)
def test_a_faulty_translation_is_found(form):
    assert [*faults(Text(("Hello {name}",), limit=45), (form,))]


@pytest.mark.parametrize("code", LANGUAGES)
def test_what_somebody_typed_is_no_template(code):
    with speaking(LANGUAGES[code]):
        assert "{names} %s {0}" in say("Did you mean {names}?", names="{names} %s {0}")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["2.5", "20,000", "1st", "22nd", "A, B and C"]),
        ("de", ["2,5", "20.000", "1.", "22.", "A, B und C"]),
        ("es", ["2,5", "20.000", "1.º", "22.º", "A, B y C"]),
        ("pt-BR", ["2,5", "20.000", "1º", "22º", "A, B e C"]),
        ("fr", ["2,5", "20\u202f000", "1er", "22e", "A, B et C"]),
    ],
)
def test_numbers_and_lists_follow_the_language(code, expected):
    with speaking(LANGUAGES[code]):
        assert [
            rounded(Fraction(5, 2)),
            thousands(20_000),
            ordinal(1),
            ordinal(22),
            listed("ABC"),
        ] == expected


def test_french_has_the_singular_below_two():
    with speaking(LANGUAGES["fr"]):
        said = [say_n("{count} point", "{count} points", it) for it in (0, Fraction(3, 2), 2)]
    assert said == ["0 point", "1,5 point", "2 points"]


def test_discords_locales_find_the_nearest_language():
    assert [language_of(it).code for it in ("es-419", "es-ES", "pt-BR", "en-GB", "ja")] == [
        "es",
        "es",
        "pt-BR",
        "en",
        "en",
    ]


def test_a_rounds_name_has_a_capital_only_at_the_front():
    fields = {"round": "ronda 3", "player": "ivy"}
    assert [filled(it, fields) for it in ("{round}: {player}", "{player} ({round})")] == [
        "Ronda 3: ivy",
        "ivy (ronda 3)",
    ]
