"""Discord's rules that simcord lets pass. Every bot test is checked against them when it ends."""

import re

DEFERRED = (5, 6)
FORM, SUGGESTIONS = 9, 8


def length(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_requests(requests):
    answered = set()
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        if found := re.fullmatch(r"/interactions/\d+/(.+)/callback", request.path):
            answered.add(found[1])
            assert body["type"] in (*DEFERRED, FORM, SUGGESTIONS), "the defer must come first"
            _check_callback(body)
        elif found := re.match(r"/webhooks/\d+/([^/]+)", request.path):
            assert found[1] in answered, "a followup came before any response"
        if request.path.endswith("/threads"):
            assert length(body["name"]) <= 100
        _check_message(body)


def _check_callback(body):
    data = body.get("data") or {}
    assert len(data.get("choices", ())) <= 25
    assert all(
        1 <= length(it["name"]) <= 100 and length(str(it["value"])) <= 100 for it in data.get("choices", ())
    )
    assert length(data.get("title")) <= 45


def _check_message(body):
    assert length(body.get("content")) <= 2000
    assert length(str(body.get("nonce", ""))) <= 25
    mentions = body.get("allowed_mentions") or {}
    assert len(mentions.get("users", ())) <= 100
    assert not mentions.get("parse"), "pings are opted into one by one"
    for file in body.get("attachments") or ():
        assert length(file.get("description")) <= 1024
        assert file.get("description") or not file.get("filename", "").endswith(".png"), "no alt text"
    for embed in body.get("embeds") or ():
        texts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        assert all(length(text) <= most for text, most in zip(texts, (256, 4096, 2048), strict=True))
        assert sum(map(length, texts)) <= 6000
    items = [item for row in body.get("components") or () for item in row.get("components", ())]
    assert len({item["custom_id"] for item in items}) == len(items)
    assert all(length(item["custom_id"]) <= 100 and length(item.get("label")) <= 80 for item in items)
