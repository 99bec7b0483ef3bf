import pytest

from core import limits
from core.errors import Refusal
from core.formats.text import decode


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_gives_the_same_text(encoding, end):
    assert decode(f"012 Škoda{end}Zoë{end}".encode(encoding)) == "012 Škoda\nZoë\n"


def test_bytes_that_windows_does_not_define_are_latin_1():
    assert decode(b"Zo\xeb\x81") == "Zoë\x81"


@pytest.mark.parametrize("data", [b"PK\x03\x04\0\0\0\0", b"\xff\xfea", b"\xef\xbb\xbf\xff"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="not text"):
        decode(data)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="10 MB"):
        decode(b" " * (limits.FILE_BYTES + 1))
