"""A league's own questions: their fields, the answers on a match card, and answering later."""

from collections.abc import Iterator, Mapping
from zlib import crc32

from bot.interactions.access import Access
from bot.interactions.context import Context
from bot.interactions.router import button
from bot.render.message import Button, Field, Form, Message, Style, action
from bot.render.text import escape, own_words
from bot.views.people import name
from core import limits
from core.errors import Refusal
from core.language import say
from core.league.rules.registration import questions
from core.league.state import League


def _field_name(question: str) -> str:
    """It goes by the words, so that no answer lands under a question that changed while its form was open."""
    return f"answer{crc32(question.encode())}"


def fields(league: League, answers: Mapping[str, str]) -> list[Field]:
    return [
        Field(
            _field_name(question),
            question,
            length=limits.ANSWER_LENGTH,
            default=answers.get(question, ""),
            hint=say("Your opponents see the answer"),
        )
        for question in league.settings.questions
    ]


def as_answers(league: League, typed: Mapping[str, str]) -> dict[str, str]:
    """A form's fields, by question."""
    return {
        question: typed[field]
        for question in league.settings.questions
        if (field := _field_name(question)) in typed
    }


def answers_of(league: League, entry: int) -> Iterator[str]:
    """A team that plays as one side has those of its first member who gave any."""
    members = league.members(entry) if entry in league.teams else [entry]
    if member := next((member for member in members if league.player(member).answers), None):
        answers = league.player(member).answers
        for question in filter(answers.__contains__, league.settings.questions):
            yield say(
                "{player}, on “{question}”: **{answer}**",
                player=name(league, member),
                question=escape(question),
                answer=own_words(answers[question]),
            )


def _owes(league: League, entry: int) -> bool:
    members = league.members(entry) if entry in league.teams else [entry]
    return all(questions.unanswered(league, league.player(member).answers) for member in members)


def owed_row(league: League, entry: int) -> list[Button]:
    """For whoever was not asked on joining, as when they were invited or added."""
    owes = league.settings.questions and not league.ended and _owes(league, entry)
    return (
        [Button(say("Answer the league's questions"), action("ask_answers", league.id), Style.primary)]
        if owes
        else []
    )


def change_row(league: League, entry: int) -> list[Button]:
    asked = league.settings.questions and not league.ended and not owed_row(league, entry)
    return [Button(say("Change my answers"), action("ask_answers", league.id))] if asked else []


@button("ask_answers", Access.PLAYER, opens_form=True)
async def ask_answers(ctx: Context) -> Form:
    league = ctx.league
    if not league.settings.questions:
        raise Refusal(say("This league no longer asks any questions."))
    given = league.player(ctx.member.entry_in(league).id).answers
    return Form(say("The league's questions"), action("answers", league.id), fields(league, given))


@button("answers", Access.PLAYER, opened_by="ask_answers")
async def answers(ctx: Context, /, **typed: str) -> Message:
    await ctx.apply(questions.answer, as_answers(ctx.league, typed))
    return Message(say("Your answers are saved. Each opponent sees them on their match card."))
