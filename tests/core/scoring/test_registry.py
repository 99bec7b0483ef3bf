import re
from pathlib import Path

import pytest

from core.errors import Refusal
from core.scoring import Tiebreak, parse_tiebreaks
from core.scoring.registry import FAMILIES


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("BH/C1,SB", "BH/C1 SB"),
        ("bh-c1 sb", "BH/C1 SB"),
        (" Buchholz cut 1; Sonneborn–Berger > wins,", "BH/C1 SB WIN"),
        ("median Buchholz, direct encounter, head-to-head", "BH/M1 DE DE"),
        ("PTS, bh/p/c2, BH/C2/P", "BH/C2/P"),
        ("BH then SB", "BH SB"),
        ("Buchholz and SB, and then wins", "BH SB WIN"),
        ("BH, SB.", "BH SB"),
        ("median, coin toss", "BH/M1 LOT"),
        ("match points, OMW", "OMW"),
        ("BH-1, Buchholz-2 Median-Buchholz 2", "BH/C1 BH/C2 BH/M2"),
        ("Direct encounter (DE), WIN, DE", "DE WIN DE"),
        ("Buchholz (BH/C1) Buchholz cut 2 (BH) SB (cut 1)", "BH/C1 BH/C2 SB/C1"),
        ("head to head (goal difference)", "H2H/DIFF"),
        ("ks-l-2, KS/L+1, Koya limit −3, ks/l-2", "KS/L-2 KS/L+1 KS/L-3"),
        ("Buchholz fore Buchholz cut 2 aob-f", "BH FB/C2 AOB/F"),
        ("average of opponents’ buchholz, tpn-r, rating reversed, lots", "AOB TPN/R RTNG/R LOT"),
        ("none", ""),
        ("", ""),
    ],
)
def test_lists_are_read_as_people_type_them(typed, codes):
    assert [tiebreak.code for tiebreak in parse_tiebreaks(typed)] == codes.split()


def test_a_name_reads_back_as_the_same_tiebreak():
    tiebreaks = parse_tiebreaks("BH/C1,SB/M2/P,WIN,DE/P,KS/L-1,AOB/F,TPN/R")
    assert tiebreaks[0].name == "Buchholz cut 1"
    assert tiebreaks[0].meaning == "opponents' points added up, without the weakest"
    assert "without the 2 weakest and the 2 strongest" in tiebreaks[1].meaning
    assert parse_tiebreaks(", ".join(tiebreak.name for tiebreak in tiebreaks)) == tiebreaks


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("SB,Bucholz", r"“Bucholz” is not .* Nearest: BH \(Buchholz\)"),
        ("xyzzy", "Choose from BH, .*SB, .*WIN, .*DE"),
        ("h2h", "DE .*H2H/PTS"),
        ("BH, match points", "Points always come first"),
        ("Buchholz (SB)", "both BH and SB"),
        ("BH/Q", "“BH/Q” is not"),
        ("WIN/C1", "WIN does not take /C"),
        ("KS/L2", "like KS/L\\+1"),
        ("BH/R", "BH does not take /R"),
        ("APRO,ARPO", "Nearest: .*APRO"),
        ("BH/C0", "from 1 to 128"),
        ("BH/C1/M1", "clash"),
        ("BH/C1/C2", "clash"),
        ("BH," * 200, "500 characters"),
    ],
)
def test_what_cannot_be_read_is_refused(typed, said):
    with pytest.raises(Refusal, match=said):
        parse_tiebreaks(typed)


def test_every_spelling_reads_as_its_own_family():
    for family in FAMILIES:
        for spelling in (family.code, family.code.lower(), Tiebreak(family).name, *family.aliases):
            assert [tiebreak.family for tiebreak in parse_tiebreaks(spelling)] == [family], spelling


def test_the_reference_lists_every_code_with_its_name_and_modifiers():
    page = (Path(__file__).parents[3] / "docs" / "tiebreaks.md").read_text(encoding="utf-8")
    codes = page.partition("## Codes")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(.+?)` \| (.+?) \|(.*?)\|", codes, re.MULTILINE)
    listed = {code: (name, tuple(modifiers.split())) for code, name, modifiers in rows}
    assert listed == {family.code: (Tiebreak(family).name, family.modifiers) for family in FAMILIES}
