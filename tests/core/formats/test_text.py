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
        ("cp1252", "Jürgen Müller, Björn Weiß, Käthe Schröder"),
        ("cp1252", "Round,White,Black,Result\n1,Ann,Bob,½-½\n"),
        ("cp1252", "O’Brien ½ Åsa"),
        ("cp1251", "Иван Петров, Мария Соколова, Олег"),
        ("cp1250", "Łukasz Wałęsa, Paweł Żółć, Dvořák"),
        ("cp932", "山田 たろう, 鈴木 さくら"),
    ],
)
def test_a_code_page_is_guessed_and_named(page, names):
    text, [warning] = decode_with_doubts(names.encode(page))
    assert text == names and page in warning


@pytest.mark.parametrize("data", [b"PK\x03\x04\0\0\0\0", b"\xff\xfea", b"\x89PNG", b"%PDF-1.7"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not text"):
        decode(data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="10 MB"):
        decode(b" " * (limits.FILE_BYTES + 1))


def test_one_stray_zero_byte_is_not_utf_16():
    with pytest.raises(Refusal, match="damaged"):
        decode(b"Ann\0 - 1\nBob 0 -")


@pytest.mark.parametrize(
    "text",
    [
        "#,Name,1,2,3,Total\n1,Ann,x,1,½,1.5\n2,Bob,0,x,1,1\n3,Cat,½,0,x,0.5\n",
        "Ann,Bob\n" * 50_000 + "José,Bob\n",
    ],
    ids=["a half", "a late accent"],
)
def test_what_western_excel_saves_is_read(text):
    assert decode(text.encode("cp1252")) == text


def test_a_guess_that_may_be_wrong_is_shown():
    text, [warning] = decode_with_doubts("Name\nKučera\n".encode("cp1250"))
    assert text.split()[1] in warning


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["", "Name\nAnn\n", "Name\nZoë\n"])
def test_unicode_needs_no_warning(text, encoding):
    assert decode_with_doubts(text.encode(encoding)) == (text, [])
