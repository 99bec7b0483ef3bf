"""A league's own questions at sign-up. The answers are personal data, so they are kept with the person."""

from collections.abc import Mapping

from msgspec.structs import replace

from core import limits
from core.errors import Refusal
from core.language import say
from core.league.change import Change, require_running
from core.league.records import Person
from core.league.state import League
from core.typed import one_line, quoted


def unanswered(league: League, answers: Mapping[str, str]) -> list[str]:
    return [question for question in league.settings.questions if not one_line(answers.get(question, ""))]


def with_answers(league: League, person: Person, given: Mapping[str, str]) -> Person:
    """Only answers to the league's present questions are kept."""
    known = {**person.answers, **given}
    answers = {
        question: line
        for question in league.settings.questions
        if (line := one_line(known.get(question, "")))
    }
    for question, line in answers.items():
        if len(line) > limits.ANSWER_LENGTH:
            raise Refusal(
                say(
                    "Keep the answer to {question} to {most} characters.",
                    question=quoted(question),
                    most=limits.ANSWER_LENGTH,
                )
            )
    return replace(person, answers=answers)


def answer(change: Change, given: Mapping[str, str]) -> None:
    league = change.league
    require_running(league)
    person = with_answers(league, league.player(change.own_entry.id), given)
    if missing := unanswered(league, person.answers):
        raise Refusal(say("Please answer {question}.", question=quoted(missing[0])))
    change.keep(person)
