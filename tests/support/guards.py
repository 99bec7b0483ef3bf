"""Discord's rules that simcord lets pass. Every bot test is checked against them when it ends.

They stand in for Discord's description of its API where that is absent, and add what only its docs say.
"""

import re

DEFERRED = (5, 6)
FORM, SUGGESTIONS = 9, 8
ROW, BUTTON, MENU, RADIO_GROUP, CHECKBOX_GROUP, UPLOAD = 1, 2, 3, 21, 22, 19
LINK = 5  # a button's style
_OPTIONS = {MENU: (1, 25), RADIO_GROUP: (2, 10), CHECKBOX_GROUP: (1, 10)}


def length(text):
    return len((text or "").encode("utf-16-le")) // 2


def _within(item, **limits):
    for field, most in limits.items():
        assert length(str(item.get(field) or "")) <= most, f"{field} is longer than {most}: {item}"


def _distinct(values, most, what):
    assert len({str(it) for it in values}) == len(values) <= most, (
        f"{what} repeat, or are over {most}: {values}"
    )


def check_requests(requests):
    answered = set()
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        if found := re.fullmatch(r"/interactions/\d+/(.+)/callback", request.path):
            answered.add(found[1])
            assert body["type"] in (*DEFERRED, FORM, SUGGESTIONS), "the defer must come first"
            _check_callback(body["type"], body.get("data") or {})
        elif found := re.match(r"/webhooks/\d+/([^/]+)", request.path):
            assert found[1] in answered, "a followup came before any response"
        elif request.method == "PUT" and request.path.endswith("/commands"):
            _distinct([(it["name"], it.get("type")) for it in request.json], 100, "commands")
            assert all(_check_command(command) <= 8000 for command in request.json)
        elif request.path.endswith("/threads"):
            assert 1 <= length(body["name"]) <= 100
        check_message(body.get("message", body))  # a forum post holds its first message


def _check_command(command):
    """Or an option of one. Returns how much text it has, with all that is under it."""
    options, choices = command.get("options") or [], command.get("choices") or []
    description = _longest(command, "description")
    assert length(command["name"]) <= 32 and length(description) <= 100
    _distinct([it["name"] for it in options], 25, "options")
    _check_choices(choices)
    texts = [command["name"], description, *(f"{_longest(it, 'name')}{it['value']}" for it in choices)]
    return sum(map(length, texts)) + sum(map(_check_command, options))


def _longest(item, field):
    """Of a text in several languages, the longest counts."""
    return max([item.get(field) or "", *(item.get(f"{field}_localizations") or {}).values()], key=length)


def _check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert choice["name"]
        _within(choice, name=100, value=100)


def _check_callback(kind, data):
    _check_choices(data.get("choices", ()))
    if kind == FORM:
        assert data["title"] and data["components"]
        _within(data, title=45, custom_id=100)
        _check_components(data["components"])


def check_message(body):
    _within(body, content=2000, nonce=25)
    mentions = body.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        _distinct(mentions.get(kind, ()), 100, f"mentioned {kind}")
    assert not mentions.get("parse"), "pings are opted into one by one"
    files, embeds = body.get("attachments") or (), body.get("embeds") or ()
    assert len(files) <= 10 and len(embeds) <= 10
    for file in files:
        _within(file, description=1024)
        assert file.get("description") or not file.get("filename", "").endswith(".png"), "no alt text"
    assert sum(map(_check_embed, embeds)) <= 6000
    _check_components(body.get("components") or ())


def _check_embed(embed):
    """Returns how much text it has."""
    fields = embed.get("fields", ())
    assert len(fields) <= 25
    parts = [
        (embed, {"title": 256, "description": 4096}),
        (embed.get("footer", {}), {"text": 2048}),
        (embed.get("author", {}), {"name": 256}),
        *((field, {"name": 256, "value": 1024}) for field in fields),
    ]
    for part, limits in parts:
        _within(part, **limits)
    return sum(length(part.get(field)) for part, limits in parts for field in limits)


def _check_components(rows):
    """A message's rows, or a form's labels."""
    assert len(rows) <= 5
    items = []
    for row in rows:
        _within(row, label=45, description=100)
        inside = [row["component"]] if "component" in row else row.get("components", [])
        if row["type"] == ROW:
            assert 1 <= len(inside) <= (5 if all(it["type"] == BUTTON for it in inside) else 1)
        items += inside
    _distinct([it["custom_id"] for it in items if "custom_id" in it], 25, "custom IDs")
    for item in items:
        _check_item(item)


def _check_item(item):
    is_link = item["type"] == BUTTON and item["style"] == LINK
    assert (bool(item.get("url")), bool(item.get("custom_id"))) == (is_link, not is_link), item
    is_text = "style" in item and item["type"] != BUTTON
    _within(item, custom_id=100, url=512, label=80, value=4000, placeholder=100 if is_text else 150)
    assert (item.get("max_values") or 1) <= (10 if item["type"] in (UPLOAD, CHECKBOX_GROUP) else 25)
    if item["type"] in _OPTIONS:
        least, most = _OPTIONS[item["type"]]
        assert len(item["options"]) >= least
        _distinct([it["value"] for it in item["options"]], most, "options")
        for option in item["options"]:
            assert option["label"] and option["value"]
            _within(option, label=100, value=100, description=100)


def unanswered(env):
    return [asked for asked in env.backend.interactions.values() if not asked.responded or asked.loading]
