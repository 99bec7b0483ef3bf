"""Reading what people would see."""

import re

from discord import ButtonStyle

from bot.demo.controls import controls
from core.language import LANGUAGES
from tests.languages.marked import UNMARK


def text(shown):
    """Everything readable in a message, or in the latest answer to an interaction."""
    message = reply(shown)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return re.sub(r"</([a-z ]+):\d+>", r"/\1", "\n".join(filter(None, parts))).translate(UNMARK)


def says(shown, *sentences):
    """Whether it has one of those, in any language and whatever fills its fields."""
    said = text(shown).replace("\\", "").replace("`", "")
    wordings = (own.translate(it).translate(UNMARK) for it in sentences for own in LANGUAGES.values())
    patterns = (".*".join(map(re.escape, re.split(r"\{\w+\}", it.replace("`", "")))) for it in wordings)
    return any(re.search(it, said) for it in patterns)


def reply(shown):
    if hasattr(shown, "followups"):
        return (shown.followups[-1] if shown.followups else shown.response).message
    return shown


def facts_about(card, player):
    """Their line of a ruling card."""
    [line] = (it for it in text(card).split("\n") if it.lstrip("-* ").startswith(f"{player}**"))
    return line


def offered(shown):
    """What its buttons and menu options do, in order."""
    return [it.does for it in controls(reply(shown))]


def doing(shown, does):
    """Its controls that do that."""
    return [it for it in controls(reply(shown)) if it.does == does]


def suggested(shown):
    """The green button."""
    items = (item for row in reply(shown).components for item in row.children)
    [green] = (it.custom_id for it in items if getattr(it, "style", None) is ButtonStyle.success)
    return next(it for it in controls(reply(shown)) if it.custom_id == green)


def fields(form):
    """As Discord gets them, by name."""
    assert form.modal, text(form)
    inputs = (it for row in form.modal["components"] for it in row.get("components") or [row["component"]])
    return {it["custom_id"]: it for it in inputs}


def filled(form):
    """What is typed or chosen in a form when it opens."""
    held = {
        name: it.get("value")
        or next((one["value"] for one in it.get("options", ()) if one.get("default")), "")
        for name, it in fields(form).items()
    }
    return {name: value for name, value in held.items() if value}
