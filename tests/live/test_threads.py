"""What the bot assumes of threads, and only Discord can settle."""

import asyncio
from contextlib import suppress

import discord
import pytest
import pytest_asyncio

from bot.delivery.posting import set_archived
from bot.render import payloads
from bot.render.message import Message

pytestmark = pytest.mark.asyncio(loop_scope="module")
ARCHIVED = 50083  # Discord's code for "Thread is archived"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def the_thread(place):
    """One for all the tests, as it cannot be deleted."""
    own = place.channel.permissions_for(await place.channel.guild.fetch_member(place.client.user.id))
    if own.manage_threads:
        pytest.fail("The test bot has Manage Threads, so this would show nothing. Take that away.")
    async with place.thread() as thread:
        yield thread


@pytest_asyncio.fixture(loop_scope="module")
async def thread(venue, the_thread):
    yield the_thread
    await the_thread.edit(archived=False)  # or its messages could not be deleted


async def test_the_bot_archives_and_reopens_its_own_thread_without_manage_threads(thread):
    assert (await thread.edit(archived=True)).archived
    assert not (await thread.edit(archived=False)).archived


async def test_a_message_in_an_archived_thread_is_edited_only_once_that_is_reopened(venue, thread):
    sent = await venue.post(Message("Before."), thread)
    assert await set_archived(venue.client, thread.id, True)
    with pytest.raises(discord.HTTPException) as refused:
        await sent.edit(**payloads.for_editing(Message("After.")))
    assert refused.value.code == ARCHIVED
    assert await set_archived(venue.client, thread.id, False)
    assert (await sent.edit(**payloads.for_editing(Message("After.")))).content == "After."


async def test_an_archived_thread_is_renamed_only_once_it_is_reopened(venue, thread):
    name = f"{thread.name}, renamed"
    assert await set_archived(venue.client, thread.id, True)
    with pytest.raises(discord.HTTPException) as refused:
        await thread.edit(name=name)
    assert refused.value.code == ARCHIVED
    assert await set_archived(venue.client, thread.id, False)
    assert (await thread.edit(name=name)).name == name


async def test_a_silent_mention_adds_a_member_to_a_thread(venue, thread):
    """The server's owner is the one member who is sure to be there, and to see the channel."""
    owner = venue.channel.guild.owner_id

    async def is_in_it():
        with suppress(discord.NotFound):
            return bool(await thread.fetch_member(owner))
        return False

    assert not await is_in_it()
    await venue.post(Message(f"<@{owner}>, this is a test, and removes itself.", pings=[owner]), thread)
    for _ in range(10):
        if await is_in_it():
            break
        await asyncio.sleep(1)
    assert await is_in_it()
