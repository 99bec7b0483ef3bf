"""A league's own questions at sign-up."""

from core.league import archive
from tests.support.reading import fields, offered, text

QUESTIONS = "Your home map? A link to your account"


async def answer(club, who, form, *answers, **others):
    asked = [name for name in fields(form) if name.startswith("answer")]
    return await club[who].submit_modal(form, dict(zip(asked, answers, strict=True)) | others)


async def test_only_the_opponent_sees_the_answers_and_an_erasure_takes_them(sim, club):
    await club.open(0, questions=QUESTIONS)
    await answer(club, "Ann", await club.do("Ann", "register"), "*Arabia*", "aoe.example/ann", name="Ann")
    await club.mod("mod add", member=club["Bob"])
    await club.next_round()
    card = await club.do("Bob", "match")
    assert r"\*Arabia\*" in text(card) and "<https://aoe.example/ann>" in text(card)
    await answer(club, "Bob", await club.press("Bob", "ask_answers", card), "Nomad", "none")
    assert "Nomad" in text(await club.do("Ann", "match"))
    assert "answers" in text(await club.do("Ann", "privacy"))
    assert not club.said("Arabia") and b"Arabia" in archive.export(await club.league(), "json").data
    await club.erase("Ann")
    assert b"Arabia" not in archive.export(await club.league(), "json").data
    assert b"Arabia" not in b"".join(it.read_bytes() for it in sim.config.database.parent.glob("league.db*"))


async def test_a_blank_answer_is_refused_and_the_form_holds_everything(club):
    await club.open(0, questions=f"{QUESTIONS}; Your faction", ask_rating="on", ask_game_name="on")
    form = await club.do("Ann", "register")
    assert len(fields(form)) == 5
    refused = await answer(club, "Ann", form, "Arabia", " ", "Goths", game_name="ann77")
    assert "A link to your account" in text(refused) and "retry" in offered(refused)
    assert not (await club.league()).entries
