import pytest

from core import limits
from core.errors import Refusal
from core.formats.text import decode, decode_with_doubts


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(f"012 Škoda{end}Zoë{end}".encode(encoding)) == "012 Škoda\nZoë\n"


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp1252", "Zoë Müller, José Núñez, Søren, François"),
        ("cp1252", "O’Brien ½ Åsa"),
        ("cp1252", "René"),
        ("cp1251", "Иван Петров, Мария Соколова, Олег"),
        ("cp1250", "Łukasz Wałęsa, Paweł Żółć, Dvořák"),
        ("cp932", "山田 たろう, 鈴木 さくら"),
    ],
)
def test_a_code_page_is_guessed_and_named(page, names):
    text, [warning] = decode_with_doubts(names.encode(page))
    assert text == names and f"({page})" in warning


@pytest.mark.parametrize("data", [b"PK\x03\x04\0\0\0\0", b"\xff\xfea", b"\xef\xbb\xbf\xff"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not text"):
        decode(data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="10 MB"):
        decode(b" " * (limits.FILE_BYTES + 1))


def test_one_stray_zero_byte_is_not_utf_16():
    with pytest.raises(Refusal, match="damaged"):
        decode(b"Ann\0 - 1\nBob 0 -")
