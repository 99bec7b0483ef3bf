"""Drawing names in any script."""

import pytest

from bot import pictures
from bot.pictures import fonts, lettering
from bot.pictures.values import Chart, Line, Name, Picture


@pytest.mark.parametrize(
    "name", ["Nguyễn", "Дмитрий", "山田太郎", "김민준", "محمد", "דוד", "क्षत्रिय", "สมชาย", "🔥👨‍👩‍👧❤️", "★彡"]
)
def test_names_are_drawn_whole_and_without_boxes(name):
    assert fonts.drawable(name) == (name, True)
    assert all(glyph.id for glyph in lettering.shaped(name, False).glyphs)


def test_what_cannot_be_drawn_is_left_out_and_the_start_number_stands_in():
    assert fonts.drawable("𝓐𝓷𝓷") == ("Ann", True)
    assert fonts.drawable("Ann ᏣᎳᎩ") == ("Ann", False)

    def png(name, number):
        chart = Chart([], ["Pts"], [Line(1, Name(name, number), [], ["0"])])
        return pictures.draw(Picture("a.png", "Winter", "", chart, [], ""))

    assert png("Ann", 1) == png("Ann", 2)
    assert png("ᏣᎳᎩ", 1) == png("ᚠᚢ", 1) != png("ᏣᎳᎩ", 2)


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("דוד כהן 12", "12 ןהכ דוד"),
        ("Dan דן כהן Lee", "Dan ןהכ ןד Lee"),
        ("דן Big Dan", "Big Dan ןד"),
        ("Dan דן (2)", "Dan ןד (2)"),
        ("דן 1.5", "1.5 ןד"),
    ],
)
def test_right_to_left_names_are_in_reading_order(name, seen):
    assert "".join(run[::-1] if backwards else run for _, run, backwards in lettering.runs(name)) == seen


def test_arabic_letters_join():
    alone = lettering.shaped("م", False).glyphs[0].id
    assert alone not in [glyph.id for glyph in lettering.shaped("ممم", False).glyphs]
