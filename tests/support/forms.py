"""Filling a form in as a person would: what is not touched stays as it opened."""

import re

import discord

from tests.support.reading import fields

_MENUS = (3, 5, 6, 8)  # of words, members, roles and channels


def _as_opened(field):
    chosen = [it["value"] for it in field.get("options", ()) if it.get("default")]
    if field["type"] == discord.ComponentType.checkbox.value:
        return field.get("default", False)
    return field.get("value") or (chosen[0] if chosen else None)


def numbers_for(form, verdict="win"):
    """The score and the tallies that it gives as examples, which are a winner's."""
    shown = {name: it.get("placeholder") or "" for name, it in fields(form).items()}
    numbers = {"tallies": shown["tallies"]} if shown.get("tallies") else {}
    if found := re.search(r"(\d+)-(\d+)", shown.get("score", "")):
        numbers["score"] = found.expand(r"\2-\1" if verdict == "loss" else r"\1-\2")
    return numbers


async def send(who, form, /, **answers):
    """None empties a field. A role or channel that is to stay has to be given again."""
    shown = fields(form)
    given = {name: _as_opened(it) for name, it in shown.items()} | answers
    values = {
        name: [it] if shown[name]["type"] in _MENUS else it for name, it in given.items() if it is not None
    }
    return await who.submit_modal(form, values)
