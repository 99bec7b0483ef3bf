"""What holds of the cards and forms of a league in memory, in its language."""

from unittest.mock import patch

from bot.cogs.leagues import setting_cards, setting_forms
from bot.render import payloads
from core.league.change import Change
from core.league.rules.settings import configure_all
from core.league.settings import Settings
from core.league.settings.catalogue import SETTINGS
from tests.support import guards
from tests.support.rules import MOD

_DEFAULTS = Settings()


def check_card(card):
    """Returns it as Discord would get it."""
    assert guards.length(card.content) <= 2000, "nothing is cut off"
    sent = payloads.for_editing(card)
    body = {
        "content": sent["content"],
        "embeds": [sent["embed"].to_dict()] if sent["embed"] else [],
        "components": sent["view"].to_components() if sent["view"] else [],
    }
    guards.check_message(body)
    return body


def check_answer(before, league, name, now):
    """A setting that was accepted has an effect, or its answer says what it waits for."""
    setting, answer = SETTINGS[name], setting_cards.changed(before, league, [name], now)
    value = setting.value(league)
    is_taken_back = value == getattr(_DEFAULTS, name, None)
    if value != setting.value(before) and not (is_taken_back or setting.applies(league)):
        warnings = (line for line in answer.split("\n") if line.startswith("⚠️"))
        assert any(setting.title() in it for it in warnings), f"{name} does nothing: {answer}"


def check_form(club, name):
    """What a setting's form shows can be sent back, or typed again, and changes nothing."""
    league, setting = club.league, SETTINGS[name]
    if league.ended or not setting.applies(league):
        return
    with patch.object(setting_forms, "now", lambda: club.now):
        own = setting_forms.field(league, setting)
        fields = setting_forms.tiebreak_fields(league) if name == "tiebreaks" else [own]
        sent_back = setting_forms.as_typed(league, {it.name: it.default for it in fields})
    for field in fields:
        assert not (field.options and field.default) or field.default in dict(field.options), field
        assert field.options or guards.length(field.default) <= field.length, field
    retyped = {name: own.default} if own.default and name != "preset" else {}
    for typed in (sent_back, retyped):
        change = Change(league, club.member(MOD), club.now, club.chance)
        configure_all(change, typed)
        assert not change.events, (typed, change.events)
