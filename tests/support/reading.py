"""Reading what people would see."""

from discord import ButtonStyle


def text(shown):
    """Everything readable in a message, or in the latest answer to an interaction."""
    message = reply(shown)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


def reply(shown):
    if hasattr(shown, "followups"):
        return (shown.followups[-1] if shown.followups else shown.response).message
    return shown


def green(shown):
    """The label of the suggested button."""
    items = (item for row in reply(shown).components for item in row.children)
    return next(item.label for item in items if getattr(item, "style", None) is ButtonStyle.success)


def filled(form):
    """What a form's text fields hold when it opens."""
    assert form.modal, text(form)
    inputs = (it for row in form.modal["components"] for it in row.get("components") or [row["component"]])
    return {it["custom_id"]: it["value"] for it in inputs if it.get("value")}
