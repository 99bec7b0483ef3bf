"""The two checkers that every bot test ends with take what Discord takes, and catch what it refuses."""

from types import SimpleNamespace

import discord
import pytest
from discord import ui

from tests.support.guards import check_requests
from tests.support.openapi import check_against_spec
from tests.support.shared import needs_shared

either = pytest.mark.parametrize(
    "check", [check_requests, pytest.param(check_against_spec, marks=needs_shared)]
)


def request(method, path, body):
    return SimpleNamespace(method=method, path=path, json=body)


def post(**body):
    return request("POST", "/channels/1/messages", body)


def row(*items):
    return post(components=[{"type": 1, "components": [it.to_component_dict() for it in items]}])


def answer(kind, **data):
    return request("POST", "/interactions/1/token/callback", {"type": kind, "data": data})


def form(*items, label="Pick", title="Form"):
    labels = [ui.Label(text=label, component=it).to_component_dict() for it in items]
    return answer(9, title=title, custom_id="form", components=labels)


def sync(**option):
    option = {"type": 3, "name": "player", "description": "Who", **option}
    inner = {"type": 1, "name": "drop", "description": "Drop", "options": [option]}
    return request("PUT", "/applications/1/commands", [{"name": "mod", "type": 1, "options": [inner]}])


def radios(count):
    options = [discord.RadioGroupOption(label=str(it)) for it in range(count)]
    return ui.RadioGroup(custom_id="radios", options=options)


def menu(label="One"):
    return ui.Select(custom_id="menu", options=[discord.SelectOption(label=label, value="1")])


def choices(count):
    return [{"name": str(it), "value": str(it)} for it in range(count)]


GOOD = {
    "mentions": post(content="Hello", allowed_mentions={"parse": [], "users": [1, 2], "roles": ["3"]}),
    "links": row(
        *(ui.Button(label="Rules", url="https://example.org") for _ in range(2)),
        ui.Button(label="Go", custom_id="go"),
    ),
    "role menu": row(ui.RoleSelect(custom_id="role")),
    "channel menu": row(ui.ChannelSelect(custom_id="channel", channel_types=[discord.ChannelType.text])),
    "form": form(
        radios(2),
        menu(),
        ui.FileUpload(custom_id="file"),
        ui.RoleSelect(custom_id="role"),
        ui.TextInput(custom_id="text"),
    ),
    "sync": sync(choices=choices(25)),
}
BAD = {
    "a user twice": post(content="Hello", allowed_mentions={"users": [1, 1]}),
    "a role twice": post(content="Hello", allowed_mentions={"roles": [1, 1]}),
    "too many users": post(content="Hello", allowed_mentions={"users": list(range(101))}),
    "a user twice in a forum": request(
        "POST", "/channels/1/threads", {"name": "Game", "message": {"allowed_mentions": {"users": [1, 1]}}}
    ),
    "a user twice in an edit": request(
        "PATCH", "/channels/1/messages/2", {"allowed_mentions": {"users": [1, 1]}}
    ),
    "long nonce": post(content="Hello", nonce="n" * 26),
    "long field": post(embeds=[{"fields": [{"name": "Name", "value": "v" * 1025}]}]),
    "long thread name": request("POST", "/channels/1/threads", {"name": "n" * 101, "type": 11}),
    "long button": row(ui.Button(label="l" * 81, custom_id="go")),
    "long link": row(ui.Button(label="Rules", url="https://example.org/" + "a" * 500)),
    "long option": row(menu("l" * 101)),
    "empty row": row(),
    "one radio": form(radios(1)),
    "long label": form(menu(), label="l" * 46),
    "long title": form(menu(), title="t" * 46),
    "too many files": form(ui.FileUpload(custom_id="file", max_values=11)),
    "too many suggestions": answer(8, choices=choices(26)),
    "too many choices": sync(choices=choices(26)),
    "long description": sync(description="d" * 101),
}


@either
@pytest.mark.parametrize("kind", GOOD)
def test_a_good_request_passes(check, kind):
    check([GOOD[kind]])


@either
@pytest.mark.parametrize("kind", BAD)
def test_a_bad_request_is_caught_every_time(check, kind):
    for _ in range(2):
        with pytest.raises(AssertionError):
            check([BAD[kind]])


@needs_shared
@pytest.mark.parametrize(
    "bad", [request("PATCH", "/channels/1", {"archived": "yes"}), request("POST", "/channels/1/letters", {})]
)
def test_the_description_knows_routes_and_types(bad):
    with pytest.raises(AssertionError):
        check_against_spec([bad])


async def test_the_command_sync_is_among_the_requests_checked(sim):
    assert any(it.method == "PUT" and it.path.endswith("/commands") for it in sim.env.http_requests)
