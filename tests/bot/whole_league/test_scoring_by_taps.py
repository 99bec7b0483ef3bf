"""What cards say of scoring that was set up by taps. test_rulebooks.py plays such leagues out."""

from bot.demo.controls import find
from tests.support.league import NAMES
from tests.support.reading import fields, reply, text
from tests.support.rulebooks.setting_up import Pick, bonus, form, set_up, settings


async def test_the_card_works_an_example_with_bonuses(club):
    steps = [settings(points="2/1/0", tallies="Casualties"), bonus("score", "at least", "3", "+1")]
    steps += [bonus("Casualties", "at least", "3", "+1")]
    organiser = await set_up(club, "Winter", [Pick("football"), *steps])
    assert "Ann beats Bob 3-0, with Casualties 2-3: Ann gets 3, Bob 1." in text(organiser.card)
    assert "Games won" not in await club.rules()


async def test_and_one_with_a_forfeit(club):
    organiser = await set_up(club, "Winter", [Pick("score"), settings(games_per_match="6")])
    assert "Ann beats Bob 4-2: Ann gets 4, Bob 2. A forfeit win gets 6." in text(organiser.card)


async def test_a_bonus_is_taken_away_by_a_tap_and_only_once(club):
    steps = [Pick("football"), bonus("lost by", "at most", "1", "1"), bonus("conceded", "at most", "0", "1")]
    control = find(reply((await set_up(club, "Winter", steps)).card), "drop_bonus")
    for _ in range(2):
        await club.press_id("Morgan", control.option)
    assert list(map(str, (await club.league()).settings.bonuses)) == ["conceded at most 0: +1"]


async def test_sets_offer_no_draw_and_the_rules_give_each_stages_length(club):
    steps = [Pick("best-of", "round-robin/4"), settings(knockout_length="5", final_length="7")]
    await set_up(club, "Winter", steps)
    for name in NAMES[:4]:
        await club.do(name, "register")
    await club.next_round()
    asked = fields(await club.from_match("Ann", "ask_result"))
    assert [it["value"] for it in asked["verdict"]["options"]] == ["win", "loss"]
    assert "best of 3. In the knockout they are best of 5. The final is best of 7." in await club.rules()


async def test_why_adds_up_a_teams_boards(club):
    await set_up(club, "Winter", [Pick("score"), form("teams", boards="2"), settings(games_per_match="20")])
    await club.set(tiebreaks="GPTS", confirm_hours=0)
    for name, team in zip(NAMES, ["Reds", "Blues"] * 2, strict=False):
        await club.mod("mod team", team=team, member=club[name])
    await club.next_round()
    await club.report("Ann", "win", score="20-0")
    await club.report("Cat", "loss", score="9-11")
    pages = await club.pages(await club.do("Ann", "why"), "why")
    assert "20 + 9" in " ".join(" ".join(map(text, pages)).split())
