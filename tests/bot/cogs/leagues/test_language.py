"""Choosing a league's language."""

import pytest
from msgspec.structs import replace

from bot.cogs.leagues import setting_forms
from bot.demo.controls import controls
from bot.demo.fidelity import discord_in
from bot.views.settings import plain_value, setting_value
from core.bonuses import QUANTITIES
from core.errors import Refusal
from core.language import LANGUAGES, Language, speaking
from core.league.settings import Settings, kinds
from core.league.settings.catalogue import SETTINGS, find_setting
from core.league.settings.presets import PRESETS
from core.league.settings.words import parse_value
from core.scoring.registry import FAMILIES
from tests.support import rules
from tests.support.forms import send
from tests.support.reading import fields, reply, text


@pytest.fixture
def marked(monkeypatch):
    """Whatever the catalogues hold, a text in another language is the English behind ¿."""
    monkeypatch.setattr(Language, "translate", lambda _, text, sense="": f"¿{text}")


@pytest.mark.parametrize("code", LANGUAGES)
def test_it_is_typed_as_a_code_or_by_either_name_and_shown_by_its_own(code):
    language = LANGUAGES[code]
    for typed in (code, code.upper(), language.name, language.locale.get_language_name("en")):
        assert kinds.LANGUAGE.parse(typed) == code
    assert setting_value(rules.Club(0, language=code).league, SETTINGS["language"]) == f"**{language.name}**"


def test_an_unknown_language_is_refused():
    with pytest.raises(Refusal, match="Choose en, es, pt-BR, de or fr"):
        kinds.LANGUAGE.parse("Klingon")


@pytest.mark.parametrize("preset", PRESETS)
def test_it_applies_to_every_game_and_no_preset_resets_it(preset):
    club = rules.Club(0, language="de")
    club.set(preset=preset)
    assert club.league.settings.language == "de" and SETTINGS["language"].applies(club.league)


@pytest.mark.parametrize(("locale", "code"), [("de", "de"), ("es-419", "es"), ("ja", "en")])
async def test_a_new_league_takes_its_creators(club, locale, code):
    with discord_in(locale):
        await club.mod("league create", name="Winter")
    assert (await club.league()).settings.language == code


async def test_a_copy_keeps_that_of_the_earlier_league(sim, club):
    with discord_in("fr"):
        await club.open(0)
    await club.mod("league end")
    await club.press_id("Morgan", "rk:end:1")
    with discord_in("de"):
        await club.mod("league create", name="Spring", like=(await club.league()).home.name)
    assert (await sim.bot.service.league(2)).settings.language == "fr"


@pytest.mark.parametrize("preset", ["chess", "commander"])  # tables make the fullest card
async def test_the_set_up_card_shows_it_and_changes_it(club, marked, preset):
    card = await club.mod("league create", name="Winter", preset=preset)
    assert "🌐 English" in [it.label for it in controls(reply(card))]
    form = await club.press("Morgan", "ask_part", card, part="language")
    assert [it["label"] for it in fields(form)["language"]["options"]] == [
        it.name for it in LANGUAGES.values()
    ]
    card = await send(club.moderator, form, language="pt-BR")
    assert "🌐 Português" in [it.label for it in controls(reply(card))]
    assert "¿Set up Winter" in text(card)


async def test_a_change_redraws_the_pinned_card_and_the_live_standings(club, marked):
    await club.start(4, live_standings="on")
    [pinned], [live] = club.channel.pinned_messages(), club.said("Live standings")
    await club.mod("league set", setting="language", value="Spanish")
    await club.wait(30)
    now = [*club.channel.pinned_messages(), *club.said("Live standings")]
    assert [(it.id, "¿" in text(it)) for it in now] == [(pinned.id, True), (live.id, True)]
    assert not club.said("rules have changed")


async def test_it_can_be_changed_after_the_end(club):
    await club.start(4)
    await club.press_id("Morgan", "rk:end:1")
    await send(club.moderator, await club.press_id("Morgan", "rk:ask_setting:1:language"), language="de")
    league = await club.league()
    assert league.ended and league.settings.language == "de"


def test_values_are_shown_in_the_language_and_a_forms_default_reads_back(marked):
    typed = {"points": "2.5/1/0", "deadline": "Friday 18:00", "bonuses": "lost by at most 7: +0.5"}
    league = rules.Club(0, colours="on", site="lichess", site_game="45+45 rated", **typed).league
    with speaking(LANGUAGES["de"]):
        assert setting_value(league, SETTINGS["points"]) == "**2,5/1/0**"
        assert setting_value(league, SETTINGS["colours"]) == "**¿on**"
        assert setting_forms.field(league, SETTINGS["colours"]).options == [("on", "¿on"), ("off", "¿off")]
        assert find_setting("¿Top cut") is find_setting("Top cut")
        for setting in map(SETTINGS.get, (*typed, "site_game", "round_length")):
            assert setting.kind.parse(setting_forms.field(league, setting).default) == setting.value(league)


async def test_a_value_can_be_typed_as_it_is_shown_and_usual_times_read_back(club):
    with discord_in("fr"):
        await club.open(2)
        await club.mod("league set", setting="draws", value="non")
        await club.mod("league set", setting="format", value="Toutes rondes")
        await club.do("Ann", "availability", times="en semaine 19h-23h", timezone="Paris")
        form = await club.do("Ann", "availability")
        assert "lun" in fields(form)["times"]["value"].lower()
        assert "19:00" in text(await send(club["Ann"], form))
    settings = (await club.league()).settings
    assert not settings.draws and settings.format.cycles


MORE_VALUES = {
    "place_points": ["10, 7.5, 1"],
    "bonuses": [
        f"{quantity} at {way} 2.5: -0.5" for quantity in (*QUANTITIES, "Tries") for way in ("least", "most")
    ],
    "tiebreaks": [
        *(family.code for family in FAMILIES),
        *("Tries against, GD + Tries difference", "BH:GP/C2/P, KS/L+1", "WIN, CB, OWR"),
    ],
    "claim_hours": ["20 min", "1.5"],
    "unplayed": ["manual:2.5"],
}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_value_that_a_card_shows_is_read_back(code):
    league, tallies = rules.Club(0, tallies="Tries").league, ("Tries",)
    start = league.settings
    for name in {*Settings.__struct_fields__} - {"starts", "closes"}:  # Discord shows those
        setting = SETTINGS[name]
        for typed in (*setting.kind.suggestions, *MORE_VALUES.get(name, ())):
            value = setting.kind.parse(typed, tallies)
            league.settings = replace(start, **{name: value})
            with speaking(LANGUAGES[code]):
                assert parse_value(setting, plain_value(league, setting), tallies) == value, (name, typed)
                assert parse_value(setting, typed, tallies) == value, (name, typed)


@pytest.mark.parametrize("name,offered", [("format", "“¿swiss”"), ("bonuses", "“¿lost by at most 7: \\+1”")])
def test_a_refusal_offers_the_words_that_cards_show(marked, name, offered):
    with speaking(LANGUAGES["fr"]), pytest.raises(Refusal, match=offered):
        parse_value(SETTINGS[name], "x")
