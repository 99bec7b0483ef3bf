"""One command, click or form: who it is from, which league it is about, and the private answer."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar

import discord

from bot import changes
from bot.delivery import permissions, refusals
from bot.delivery.limits import Limited
from bot.interactions import powers, throttle
from bot.interactions.client import Client
from bot.render import payloads
from bot.render.command_links import commands_in
from bot.render.message import Button, Form, Message, action
from bot.render.text import clip, prose, when
from bot.service import now
from bot.views.buttons import instead_of, panel_button
from bot.writer import LeagueGone
from core import limits
from core.errors import Refusal
from core.language import Saying, language_of, say, speak
from core.league.change import Member, Rule
from core.league.rules.leagues import belongs_to
from core.league.state import League
from core.typed import one_line

P = ParamSpec("P")
T = TypeVar("T")
Interaction: TypeAlias = discord.Interaction[Client]
Answer = Message | Form
log = logging.getLogger(__name__)

# For a kind of refusal, the buttons that lead out of it. Features add their own.
REMEDIES: dict[type[Refusal], Callable[["Context", Any], list[Button] | Awaitable[list[Button]]]] = {}
# What features add to a moderator's answer about a step, whichever command or button it came from.
AFTERWORDS: list[Callable[["Context", "Step", Message], Awaitable[Message]]] = []

_NO_FILE = Saying("Discord did not hand over the file. Attach it again.")
_INTERACTION_IS_GONE = (10015, 10062, 50027)  # unknown webhook, unknown interaction, invalid token


class NotInvited(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say(
                "My commands are installed here, but I am not a member of this server, so I cannot post. "
                "Someone with Manage Server can add me with the button."
            )
        )


class Step(NamedTuple):
    before: League
    after: League
    taken: bool  # or else only imagined, for a preview


def member_of(user: discord.User | discord.Member, manages_server: bool = False) -> Member:
    name = one_line(user.display_name)[: limits.NAME_LENGTH] or user.name
    roles = frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset()
    return Member(user.id, name, user.name, manages_server, roles)


def person_of(picked: discord.Member) -> Member:
    """Whom a moderator has picked in a command's option."""
    if picked.bot:
        raise Refusal(say("That is a bot. Pick a person."))
    return member_of(picked)


REMEDIES[NotInvited] = lambda ctx, _: [
    Button(say("Add me"), permissions.invite_link(ctx.interaction.application_id))
]


class Context:
    def __init__(self, interaction: Interaction, in_place: bool = False) -> None:
        self.interaction: Interaction = interaction
        self.bot = interaction.client
        self.service = self.bot.service
        granted = interaction.permissions
        self.member = member_of(interaction.user, granted.manage_guild or granted.administrator)
        # Only a private message can be swapped for the answer; a public one is everybody's.
        self.in_place = in_place and bool(interaction.message and interaction.message.flags.ephemeral)
        data: dict[str, Any] = dict(interaction.data or {})
        self._beside_a_menu = "values" in data and not self.in_place
        self.joining = False  # it is for joining a league, which may be allowed where reading it is not
        self.log_number = 0  # of the entry that `apply` made last
        self.step: Step | None = None  # the latest, of `apply` or `outcome_of`
        self.retry: Button | None = None  # reopens what was typed, should that be refused
        self._moderating = False
        self._user = interaction.user  # in a direct message, `enter` makes it the league's member
        self.own_language = language_of(interaction.locale.value)
        speak(self.own_language)

    @property
    def league(self) -> League:
        """It is set by `enter`, and kept up to date by `apply`. The answer is in its language."""
        return self._league

    @league.setter
    def league(self, league: League) -> None:
        self._league = league
        speak(league.language)

    @property
    def guild(self) -> discord.Guild:
        server = self._user.guild.id if isinstance(self._user, discord.Member) else self.interaction.guild_id
        if server is None:
            raise Refusal(say("Leagues live in servers. Use this there, not in a direct message."))
        if (guild := self.bot.get_guild(server)) is None:
            raise NotInvited
        return guild

    @property
    def user(self) -> discord.Member:
        """The user is a member only in a server."""
        assert isinstance(self._user, discord.Member)
        return self._user

    @property
    def league_id(self) -> int:
        """It is 0 where there is no league."""
        return self.league.id if hasattr(self, "league") else 0

    @property
    def channel_id(self) -> int:
        """A thread counts as its channel."""
        channel = self.interaction.channel
        return channel.parent_id if isinstance(channel, discord.Thread) else self.interaction.channel_id or 0

    async def enter(self, league_id: int) -> None:
        league = await self.service.league(league_id)
        if self.interaction.guild_id is None and league.entry_of(self.member.account):
            await self._go_to(league.home.server)
        if league.home.server != self.guild.id:
            raise LeagueGone
        if not self.may_know(league):
            powers.require_visible(self.guild.get_channel(league.home.channel), of_a_league=True)
            raise Refusal(say("That league is in a channel that you cannot see. Its moderators can add you."))
        self.league = league

    async def _go_to(self, server: int) -> None:
        """From a direct message, a player can do only what they could do in the server."""
        if (guild := self.bot.get_guild(server)) is None:
            raise LeagueGone
        try:
            member = await guild.fetch_member(self.member.account)
        except discord.NotFound:
            raise Refusal(say("You are no longer in that league's server.")) from None
        if member.is_timed_out():
            raise Refusal(say("You are timed out in that league's server. Try again once that is over."))
        self._user, self.member = member, member_of(member, member.guild_permissions.manage_guild)

    def leave(self) -> None:
        """The league is gone."""
        del self._league

    def sees(self, channel_id: int) -> bool:
        return channel_id == self.channel_id or powers.sees(self.user, channel_id)

    def may_know(self, league: League) -> bool:
        let_in = self.joining and league.settings.join_from_anywhere
        return let_in or belongs_to(league, self.member) or self.sees(league.home.channel)

    def require_moderator(self) -> None:
        self.member.require_moderator(self.league)
        if not self._moderating and not self.member.manages_server:
            # A refund: the look was charged in full before the league, and so the role, was known.
            self.bot.throttle.spend(self.member.account, throttle.LOOK * (throttle.MODERATOR_SHARE - 1))
        self._moderating = True

    def spend(self, cost: float) -> None:
        trusted = self._moderating or self.member.manages_server
        self.bot.throttle.spend(self.member.account, cost * (throttle.MODERATOR_SHARE if trusted else 1))

    async def apply(self, rule: Rule[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self.spend(throttle.CHANGE)
        await self.defer()
        before = self.league
        self.league, (self.log_number, answer) = await self.service.apply(
            self.league.id, self.member, lambda change: (change.number, rule(change, *args, **kwargs))
        )
        self.step = Step(before, self.league, taken=True)
        return answer

    def preview(self, rule: Rule[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a rule and keep nothing of it."""
        return rule(changes.begin(self.league, self.member), *args, **kwargs)

    def outcome_of(self, rule: Rule[P, T], *args: P.args, **kwargs: P.kwargs) -> League:
        """The league as it would be after a rule. Nothing is kept."""
        change = changes.begin(self.league, self.member)
        rule(change, *args, **kwargs)
        self.step = Step(self.league, change.league, taken=False)
        return change.league

    async def picked_member(self, account: str) -> discord.Member:
        """Who was picked in a form's member field."""
        try:
            return await self.guild.fetch_member(int(account))
        except discord.NotFound:
            raise Refusal(say("That member is no longer in this server.")) from None

    def upload(self, attachment_id: str) -> discord.Attachment:
        """The file that was put in a form's file field."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        if payload := data.get("resolved", {}).get("attachments", {}).get(attachment_id):
            return self.attachment(payload)
        raise Refusal(_NO_FILE())

    def attachment(self, payload: Any) -> discord.Attachment:
        return discord.Attachment(data=payload, state=self.interaction._state)

    async def download(self, file: discord.Attachment) -> bytes:
        if file.size > limits.FILE_BYTES:
            raise Refusal(
                say("The file is larger than the limit of {most} MB.", most=limits.FILE_BYTES // 1_000_000)
            )
        await self.defer()
        try:
            return await file.read()
        except discord.HTTPException:
            raise Refusal(_NO_FILE()) from None

    @property
    def _holds_the_card(self) -> bool:
        """Whether the interaction's own message is the card that was used, and not a new answer."""
        return self.in_place or self._beside_a_menu

    async def defer(self) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=True, thinking=not self._holds_the_card)

    async def serve(self, handler: Callable[[], Awaitable[Answer]], opens_form: bool = False) -> None:
        """Run the handler, and answer whatever happens. A form cannot follow a defer."""
        try:
            if not opens_form:
                await self.defer()
            try:
                self.spend(throttle.LOOK)
                await self._answer(await handler())
            except Refusal as refusal:
                await self._refuse(refusal)
            except Limited as limited:  # of a request that the handler made; the answer may still arrive
                again = when(now() + ceil(limited.retry_after), "R")
                await self._say(
                    Message(say("Discord has asked me to slow down. Try again {in_time}.", in_time=again))
                )
            except Exception as error:
                if _is_outage(error):
                    raise
                reference = secrets.token_hex(3)
                log.exception("Unexpected error, reference %s", reference)
                text = say(
                    "Something went wrong on my side. Give whoever hosts the bot reference `{reference}`.",
                    reference=reference,
                )
                await self._say(Message(text))
            if self._beside_a_menu:
                await self._clear_the_menu()
        except discord.HTTPException as error:
            log.warning("An answer did not reach Discord: %s", refusals.brief(error))

    async def _answer(self, answer: Answer) -> None:
        if isinstance(answer, Form):
            await self.interaction.response.send_modal(payloads.modal(answer))
            return
        await self.defer()
        message = self._for_a_moderator(self._for_a_tap(answer))
        if self._moderating and self.step:
            for afterword in AFTERWORDS:
                message = await afterword(self, self.step, message)
        excuse = clip(
            (f"{message.content}\n-# " + say("The picture could not be shown this time.")).strip(), 2000
        )
        await payloads.with_picture(self.bot.painter, message, self._show, replace(message, content=excuse))

    async def _show(self, message: Message) -> None:
        if self._beside_a_menu:
            await self._say(message)
        else:
            await self.interaction.edit_original_response(**payloads.for_editing(message))

    async def _clear_the_menu(self) -> None:
        """Discord ignores a second choice of the same option until the card is edited, if only in name."""
        with suppress(discord.HTTPException):  # its docs do not promise that this works after a form
            await self.interaction.edit_original_response()

    async def _refuse(self, refusal: Refusal) -> None:
        text = prose(str(refusal))
        remedy = REMEDIES.get(type(refusal))
        found = remedy(self, refusal) if remedy else []
        buttons = found if isinstance(found, list) else await found
        if self.retry:
            text = f"{clip(text, 1950)}\n" + say("**Nothing was recorded.**")
            buttons = [self.retry, *buttons]
        await self._say(self._for_a_tap(Message(text, rows=[buttons])))

    async def _say(self, message: Message) -> None:
        """Answer beside the message that a button was on, which stays as it is."""
        await self.defer()
        if self._holds_the_card:
            await self.interaction.followup.send(ephemeral=True, **payloads.for_sending(message))
        else:
            await self._show(message)

    def _for_a_tap(self, message: Message) -> Message:
        """Whoever tapped is offered a button for a command that the answer names, unless it has buttons."""
        is_typed = self.interaction.type is discord.InteractionType.application_command
        if is_typed or any(message.rows) or not self.league_id:
            return message
        named = dict.fromkeys(commands_in(message.content))
        buttons = [button for command in named if (button := instead_of(command, self.league))]
        return replace(message, rows=[buttons[:2]])

    def _for_a_moderator(self, message: Message) -> Message:
        """Add what needs fixing in the server, and the panel's button if the answer has no other."""
        if not (self._moderating and self.league_id):
            return message
        problems = permissions.problems(self.guild, self.league) or self.bot.courier.refusals(self.league.id)
        self.bot.courier.retry_blocked(self.league.home.server)
        rows = message.rows if any(message.rows) else [[panel_button(self.league)]]
        return permissions.warned(replace(message, rows=rows), problems)


def _is_outage(error: Exception) -> bool:
    """Discord is struggling, or the interaction has expired: a second answer would fare no better."""
    return isinstance(error, discord.HTTPException) and (
        error.status >= 429 or error.code in _INTERACTION_IS_GONE
    )


def with_undo(ctx: Context, text: str, *before: Button) -> Message:
    """The answer to a step that a slip of the thumb can take."""
    undo = Button(say("Undo"), action("take_back", ctx.league.id, ctx.log_number))
    return Message(f"{text}\n-# " + say("A slip? **Undo** works for ten minutes."), rows=[[*before, undo]])
