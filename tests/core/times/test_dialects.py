"""Times in other languages. The phrases are model-written, and no native speaker has checked them."""

import subprocess
import sys
from random import Random

import pytest

from core.errors import Refusal
from core.language import LANGUAGES, speaking
from core.times import (
    Slot,
    parse_duration,
    parse_moment,
    parse_times,
    parse_until,
    parse_zone,
    spell,
    spell_duration,
    spell_short,
    spell_to_read_back,
    suggest_zones,
)
from core.times.dialects import dialect
from core.times.usual import LONGEST, merged, parse_usual, spell_usual
from tests.core.times.clocks import BERLIN, NEW_YORK, WEDNESDAY_NOON, at, offered
from tests.core.times.test_phrasings import NOT_READ, phrasings

NOW = at(WEDNESDAY_NOON, BERLIN)
OTHERS = [code for code in LANGUAGES if code != "en"]

# Typed in Berlin at noon on Wednesday 15 July. After "?" comes a part of the question.
OFFERS = """
[es]
hoy a las 21 = 15.07 21:00
pasado mañana 20:30 = 17.07 20:30
el viernes a las 9 de la noche = 17.07 21:00
dom 8pm = 19.07 20:00
el 4 de marzo 21hs = 04.03 21:00
mañana a las 9 de la mañana = 16.07 09:00
manana por la manana a las 9 = 16.07 09:00
el sábado por la mañana a las 10 = 18.07 10:00
mar 19:00 = 21.07 19:00
4 mar 19:00 = 04.03 19:00
mar 2 mar 19:00 = 02.03 19:00
mar 4 19:00 = ? “mar 4 19:00”
sat mar 6 7pm = 06.03 19:00
mañana a mediodía = 16.07 12:00
de 22 a medianoche = 15.07 22:00-16.07 00:00
lunes 20hrs = 20.07 20:00
mañana a las 9 de la noche hora Canarias = 16.07 22:00
4/8 a las 20 = 04.08 20:00
esta tarde a las 8 y media = 15.07 20:30
a las nueve menos cuarto de la noche = 15.07 20:45
a las 5 de la madrugada = 16.07 05:00
a las 2 del mediodía = 15.07 14:00
¿viernes 17 a las 21? = 17.07 21:00
sábado de 16 a 20 = 18.07 16:00-18.07 20:00
entre las 7 y las 9 de la noche = 15.07 19:00-15.07 21:00
viernes o sábado a las 20 horas = 17.07 20:00, 18.07 20:00
en hora y media = 15.07 13:30
dentro de dos horas = 15.07 14:00
mañana a las 14 hora de Nueva York = 16.07 20:00
sáb 10am Los Angeles = 18.07 19:00
el viernes a las 9 = ? 21:00
a las diez y media = ? 22:30
a las 8 y 10 de la noche = ? “a las 8 y 10 de la noche”
sábado 18 por la noche = ?
mañana a las 21 quizá Ñu = ? “quizá Ñu”
[pt-BR]
hoje às 20h = 15.07 20:00
amanhã 19h30 = 16.07 19:30
segunda às 20h = 20.07 20:00
sábado às 3 da tarde = 18.07 15:00
dia 15 às 20h = 15.07 20:00
dia 14 as 20h = 14.08 20:00
2ª às 20h = 20.07 20:00
6ª-feira 21h = 17.07 21:00
às 2h = ? 14:00
às 2h da tarde = 15.07 14:00
em 2h = 15.07 14:00
daqui a meia hora = 15.07 12:30
depois de amanhã às 10h da noite = 17.07 22:00
amanhã de manhã às 9 = 16.07 09:00
na terça-feira das 19 às 22h = 21.07 19:00-21.07 22:00
sex 19h às 21h = 17.07 19:00-17.07 21:00
domingo ao meio-dia e meia = 19.07 12:30
10 de dez às dez da noite = 10.12 22:00
05/08 às 20 horas = 05.08 20:00
sábado 15h horário de Brasília = 18.07 20:00
sábado 15h Rio de Janeiro = 18.07 20:00
[de]
heute 20 Uhr = 15.07 20:00
übermorgen 19:30 = 17.07 19:30
uebermorgen 19:30 = 17.07 19:30
Freitag 19.30 Uhr = 17.07 19:30
Sa 19:00 = 18.07 19:00
am 4.3. um 20 Uhr = 04.03 20:00
halb acht = ? 07:30
heute Abend um halb acht = 15.07 19:30
morgen halb elf = ? 22:30
morgen um zehn Uhr = ? 22:00
halb eins mittags = 15.07 12:30
morgen 10 Uhr = 16.07 10:00
19.10 = 15.07 19:10
19.10. = ?
20 Uhr 19.10. = 19.10 20:00
19.10. 19.10 = 19.10 19:10
morgen früh um 9 = 16.07 09:00
morgen früh = ?
Freitag Morgen 9 Uhr = 17.07 09:00
Sonnabend 15 Uhr = 18.07 15:00
Freitagabend viertel vor neun = 17.07 20:45
um 7 am Freitag = ? 19:00
7 am Freitag = ? 19:00
20 Uhr am Freitag = 17.07 20:00
Freitag, den 17. Juli, 20 Uhr 15 = 17.07 20:15
am 20. um 10 Uhr abends = 20.07 22:00
heute Nacht um 5 = 16.07 05:00
Sa oder So von 14 bis 18 Uhr = 18.07 14:00-18.07 18:00, 19.07 14:00-19.07 18:00
Do 19-21 Uhr MESZ = 16.07 19:00-16.07 21:00
morgen so gegen 20 Uhr = 16.07 20:00
so gegen 20 Uhr = ? “so gegen 20 Uhr”
in einer halben Stunde = 15.07 12:30
in 2 Tagen um 20 Uhr deutscher Zeit = 17.07 20:00
Sa ab 19 Uhr = ? “Sa ab 19 Uhr”
[fr]
ce soir à 21h = 15.07 21:00
demain 19h30 = 16.07 19:30
vendredi soir 20h45 = 17.07 20:45
dimanche midi = 19.07 12:00
le 4 mars vers 20h = 04.03 20:00
à 2h = ? 14:00
à 2h du matin = 16.07 02:00
dans 2h = 15.07 14:00
dans une heure et demie = 15.07 13:30
après-demain 20h = 17.07 20:00
apres demain a 20 h 30 = 17.07 20:30
aujourd'hui à 18h = 15.07 18:00
aujourd’hui à 18 heures = 15.07 18:00
demain à 3h de l’après-midi = 16.07 15:00
ce soir 10h = 15.07 22:00
ce soir de 9h à 11h = 15.07 21:00-15.07 23:00
de 10h à 11h du soir = 15.07 22:00-15.07 23:00
10h ou 11h du soir = 15.07 22:00, 15.07 23:00
mar. 20h = 21.07 20:00
le 1er sept. à sept heures du soir = 01.09 19:00
samedi 18 à 20h = 18.07 20:00
samedi de 14h à 18h = 18.07 14:00-18.07 18:00
samedi et dimanche à 15h = 18.07 15:00, 19.07 15:00
demain 19h heure de Londres = 16.07 20:00
"""
USUAL = """
[es]
entre semana 19-23, dom 10-18 = Mon-Fri 19:00-23:00, Sun 10:00-18:00
de lunes a viernes de 7 a 11 de la noche = Mon-Fri 19:00-23:00
lun 19-23 mar 20-22 = Mon 19:00-23:00, Tue 20:00-22:00
los sábados por la mañana y domingos todo el día = Sat 08:00-12:00pm, Sun 00:00-24:00
[pt-BR]
dias úteis 19-23, dom 10-18 = Mon-Fri 19:00-23:00, Sun 10:00-18:00
de 2ª a 6ª das 19 às 23h = Mon-Fri 19:00-23:00
fins de semana à noite = Sat Sun 18:00-23:00
aos sábados a partir das 14h = Sat 14:00-24:00
[de]
werktags 19-23, So 10-18 = Mon-Fri 19:00-23:00, Sun 10:00-18:00
Mo bis Do ab 19 Uhr = Mon-Thu 19:00-24:00
montags abends 8-11 Uhr = Mon 20:00-23:00
am Wochenende nachmittags = Sat Sun 12:00-18:00
[fr]
en semaine 19h-23h, dim 10h-18h = Mon-Fri 19:00-23:00, Sun 10:00-18:00
du lundi au vendredi de 19h à 23h = Mon-Fri 19:00-23:00
le mardi de 8h à 11h du soir = Tue 20:00-23:00
tous les soirs = Mon-Sun 18:00-23:00
"""
SLOTS = """
[es]
todos los lunes y jueves a las 19 = Monday 19:00, Thursday 19:00
[pt-BR]
toda terça às 8 da noite = Tuesday 20:00
[de]
sonntags um 23.59 Uhr = Sunday 23:59
[fr]
chaque lundi à midi, le jeudi à 19h30 = Monday 12:00, Thursday 19:30
"""
ENDS = """
[es]
hasta el 4/8 = 2026-08-04 23:59
2 semanas = 2026-07-29 12:00
hasta las 20 horas = 2026-07-15 20:00
3 de enero de 2027 = 2027-01-03 23:59
[pt-BR]
até sexta = 2026-07-17 23:59
até 20h = 2026-07-15 20:00
36 horas = 2026-07-17 00:00
[de]
19.10. = 2026-10-19 23:59
19.10 = 2026-07-15 19:10
bis zum 4.3.2027 = 2027-03-04 23:59
20 Uhr = 2026-07-15 20:00
für eine Woche = 2026-07-22 12:00
[fr]
jusqu’à 20h = 2026-07-15 20:00
jusqu'au 4 août = 2026-08-04 23:59
3 jours = 2026-07-18 12:00
"""
LENGTHS = """
[es]
1 día y 12 horas = 1 day 12 hours
media hora = 30 minutes
[pt-BR]
uma hora e meia = 1 hour 30 minutes
1h30 = 1 hour 30 minutes
[de]
1,5 Std. = 1 hour 30 minutes
zwei Wochen = 14 days
[fr]
7j = 7 days
1 h 30 = 1 hour 30 minutes
"""


def cases(table):
    for line in table.strip().splitlines():
        if line.startswith("["):
            code = line.strip("[]")
        else:
            yield code, *line.split(" = ")


def read_in(code, parse, *args, **options):
    with speaking(LANGUAGES[code]):
        return parse(*args, **options)


@pytest.mark.parametrize("code", OTHERS)
def test_every_language_has_a_table(code):
    assert read_in(code, dialect)


@pytest.mark.parametrize(("code", "text", "expected"), list(cases(OFFERS)))
def test_a_time_is_read_or_asked_about(code, text, expected):
    if expected.startswith("?"):
        with pytest.raises(Refusal) as asked:
            read_in(code, offered, text, BERLIN)
        assert expected[2:] in str(asked.value)
    else:
        assert read_in(code, offered, text, BERLIN, shown="%d.%m %H:%M") == expected


@pytest.mark.parametrize(("code", "text", "expected"), list(cases(USUAL)))
def test_usual_times(code, text, expected):
    assert spell_usual(read_in(code, parse_usual, text)) == expected


@pytest.mark.parametrize(("code", "text", "expected"), list(cases(SLOTS)))
def test_slots(code, text, expected):
    assert str(read_in(code, Slot.parse, text)) == expected


@pytest.mark.parametrize(("code", "text", "expected"), list(cases(ENDS)))
def test_ends(code, text, expected):
    assert read_in(code, parse_until, text, BERLIN, NOW, end_of_day=True) == at(expected, BERLIN)


@pytest.mark.parametrize(("code", "text", "expected"), list(cases(LENGTHS)))
def test_lengths(code, text, expected):
    assert spell_duration(read_in(code, parse_duration, text)) == expected


@pytest.mark.parametrize(
    ("code", "text", "zone"),
    [
        ("es", "Nueva York", NEW_YORK),
        ("es", "Alemania", BERLIN),
        ("pt-BR", "Lisboa", "Europe/Lisbon"),
        ("pt-BR", "hora de Brasília", "America/Sao_Paulo"),
        ("de", "Wien", "Europe/Vienna"),
        ("de", "MEZ", BERLIN),
        ("fr", "Bruxelles", "Europe/Brussels"),
    ],
)
def test_a_zone_goes_by_its_local_name(code, text, zone):
    assert read_in(code, parse_zone, text) == read_in(code, suggest_zones, text)[0] == zone


@pytest.mark.parametrize(
    ("code", "spelt"),
    [
        ("es", ["miércoles 15 de julio, 12:00", "mié 15 jul 12:00", "lunes 19:00", "1 día 2 horas"]),
        ("de", ["Mittwoch 15. Juli, 12:00", "Mi 15. Juli 12:00", "Montag 19:00", "1 Tag 2 Stunden"]),
    ],
)
def test_spellings_follow_the_language(code, spelt):
    with speaking(LANGUAGES[code]):
        moments = [spell(NOW, BERLIN), spell_short(NOW, BERLIN)]
        assert [*moments, str(Slot(0, 1140)), spell_duration(26 * 3600)] == spelt


@pytest.mark.parametrize("code", LANGUAGES)
def test_what_is_spelt_reads_back_and_so_does_its_english(code):
    chance = Random(code)

    def reads_back(value, write, parse):
        for text in (write(value), read_in(code, write, value)):
            assert read_in(code, parse, text) == value, text

    for _ in range(60):
        minute = chance.choice([chance.randrange(1440), 600, 719, 720])
        moment = at("2026-11-02 00:00", BERLIN) + chance.randrange(-100, 130) * 86400 + minute * 60
        reads_back(
            moment, lambda it: spell_to_read_back(it, NEW_YORK), lambda it: parse_moment(it, NEW_YORK, NOW)
        )
        for write in (spell, spell_short) if minute != 719 else ():
            reads_back(
                moment,
                lambda it, write=write: write(it, BERLIN),
                lambda it: parse_times(it, BERLIN, NOW)[0][0],
            )
        first, *more = (Slot(day, minute) for day in sorted(chance.sample(range(7), chance.randint(1, 7))))
        reads_back(Slot(first.weekday, minute, tuple(more)), str, Slot.parse)
        reads_back(chance.randrange(chance.choice([2, 9000, 200_000, 10**7])), spell_duration, parse_duration)
        edges = sorted(
            chance.sample(range(0, 7 * 1440 + 1, chance.choice([30, 720])), 2 * chance.randint(1, 7))
        )
        usual = tuple(merged(zip(edges[::2], edges[1::2], strict=True)))
        reads_back(usual, spell_usual, parse_usual)
        assert len(read_in(code, spell_usual, usual)) <= LONGEST


@pytest.mark.parametrize("code", OTHERS)
def test_english_forms_keep_working(code):
    for zone, text, expected in phrasings():
        if expected != "ask" and text not in NOT_READ:
            assert read_in(code, offered, text, zone) == expected, text


def test_english_does_without_babel():
    script = (
        "import sys; from core.times import *;"
        "parse_times('sat 7pm Lisbon', 'UTC', 0); spell(0, 'UTC'); spell_duration(60); suggest_zones('wien');"
        "assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
