"""Settings as they are listed, changed, asked about and announced."""

from collections.abc import Collection, Iterator
from typing import NamedTuple
from zlib import crc32

from bot.cogs.sites import link_cards
from bot.render.message import Button, Message, Row, Style, action, card, form_button, more, question
from bot.render.notices import shows
from bot.render.page_link import page_link
from bot.render.text import clip, escape, prose, when
from bot.views.buttons import panel_button
from bot.views.calendar import next_dates, next_round, spell_length, spell_rhythm
from bot.views.ranks import rank_changes
from bot.views.scoring import scoreless_byes, worked_example
from bot.views.settings import bonus_in_words, in_hours, setting_line, setting_value
from core.bonuses import Bonus
from core.language import say
from core.league import notices
from core.league.rules.days import Surprise
from core.league.rules.set_times import falls_in_a_round
from core.league.settings import kinds
from core.league.settings.catalogue import SECTIONS, SETTINGS, differences
from core.league.settings.formats import NOT_FOR_PODS
from core.league.settings.presets import counts_tallies
from core.league.settings.rhythm import DAYS, rhythm_of
from core.league.settings.setting import Setting
from core.league.state import League
from core.times import Slot

_BESIDE_THE_GAME = [SETTINGS[name] for name in ("tallies", "bonuses", "knockout_length", "final_length")]
_DATES = {*DAYS, "starts", "timezone"}
_SCHEDULE = {*_DATES, "review_time", "rounds"}
_FROM_THE_NEXT_ROUND = {"round_length", "deadline", "confirm_hours", "claim_hours", "default_time", "grace"}
_FINE_POINTS = "house"
_RELATED = {"scoring": ("match", _FINE_POINTS), "match": ("scoring",), _FINE_POINTS: ("scoring",)}
_OF_A_MATCH = {"match_length", "games_per_match"}


class DaysQuestion(NamedTuple):
    before: League
    after: League
    surprise: Surprise
    asked_length: int | None
    proposal: int
    cancel: str  # the action that leaves it


def section_buttons(league: League, keys: Collection[str] = SECTIONS.keys() - {_FINE_POINTS}) -> list[Button]:
    return [
        Button(own.title(), action("section", league.id, key)) for key, own in SECTIONS.items() if key in keys
    ]


def _shown_in(league: League, key: str) -> list[Setting]:
    return [setting for setting in SECTIONS[key].settings if setting.applies(league)]


def _changes(league: League, setting: Setting) -> Iterator[Button]:
    """Tie-breaks and bonuses are built from menus, and can be typed too."""
    by_menu = action("ask_setting", league.id, setting.name)
    typed = action("ask_setting", league.id, setting.name, 1)
    yield Button(say("Add a bonus") if setting.name == "bonuses" else setting.title(), by_menu)
    if setting.name == "tiebreaks":
        yield Button(say("Tie-breaks, typed as codes"), typed)
    if setting.name == "bonuses" and league.settings.bonuses:
        for bonus in league.settings.bonuses:
            yield Button(
                say("Take away “{bonus}”", bonus=bonus_in_words(bonus)),
                action("drop_bonus", league.id, bonus_key(bonus)),
            )
        yield Button(say("Bonuses, typed as text"), typed)


def bonus_key(bonus: Bonus) -> int:
    """Not its place, which a second tap would find another bonus in."""
    return crc32(kinds.BONUSES.show([bonus]).encode())


def section(league: League, key: str, lead: str = "") -> Message:
    shown = _shown_in(league, key)
    example = _example(league) if key == "scoring" else ""
    embed = card(
        f"{SECTIONS[key].title} · {escape(league.home.name)}",
        *(f"- {setting_line(league, setting)}" for setting in shown),
        "" if example in lead else f"\n{example}",
    )
    related = [other for other in _RELATED.get(key, ()) if _shown_in(league, other)]
    back = [] if league.round else [Button(say("Set-up", "of a new league"), action("set_up", league.id))]
    rows: list[Row] = [
        more(say("Change a setting"), [change for setting in shown for change in _changes(league, setting)]),
        section_buttons(league, related),
        more(say("Other settings"), section_buttons(league)),
        [panel_button(league), *back],
    ]
    if key == "discord":  # in an embed, a mention can show as a raw ID
        return Message(f"{lead}\n\n**{embed.title}**\n{embed.description}".strip(), rows=rows)
    return Message(lead, embed, rows)


def _example(league: League) -> str:
    example = say("For example: {example}", example=prose(worked_example(league.settings)))
    return f"{example}\n{scoreless_byes(league.settings)}".strip()


def _warnings(league: League) -> list[str]:
    return [f"⚠️ {prose(warning)}" for warning in league.table_stage.table().warnings]


def changed(before: League, league: League, asked: Collection[str], now: int) -> str:
    """All that has changed, whether it was asked for by name or came with a preset or a length."""
    different = differences(before, league)
    named = [SETTINGS[name] for name in asked] if len(asked) == 1 else []
    lines = [
        say("“{setting}” is now {value}.", setting=setting.title, value=setting_value(league, setting))
        for setting in named
    ]
    if others := [other for other in different if other not in named]:
        lines += [
            say("With it:", "what else has changed") if named else say("Changed:"),
            *(f"- {setting_line(league, other)}" for other in others),
            "",
        ]
    if "preset" in asked and (kept := [it for it in _BESIDE_THE_GAME if it.value(league)]):
        kept += [SETTINGS["tiebreaks"]] if counts_tallies(league.settings) else []
        lines += [say("Kept:", "settings"), *(f"- {setting_line(league, it)}" for it in kept), ""]
    for setting in (SETTINGS[name] for name in asked):
        if setting in different and (waiting := setting.waits_for(league)):
            lines.append(f"⚠️ {waiting}")
    names = {other.name for other in (*named, *different)}
    lines += _consequences(before, league, names)
    if named and isinstance(named[0].value(league), Slot):
        zone = setting_value(league, SETTINGS["timezone"])
        lines.append(say("That is in {zone}; `timezone` changes it.", zone=zone))
    dates = next_dates(league, now) if names & _DATES else []
    if names & _SCHEDULE and names != {"starts"} and (league.round or not dates):
        lines += _schedule(league, now)
    lines += dates
    return clip("\n".join(lines).strip() or say("Nothing was changed."), 1800)


def _consequences(before: League, league: League, names: set[str]) -> Iterator[str]:
    if any(SETTINGS[name].scoring or name in _OF_A_MATCH for name in names):
        yield _example(league)
        yield from _warnings(league)
    if "player_role" in names and league.home.player_role:
        yield say("I take it from whoever leaves, and from all at the end, even if they had it before.")
    if (old := before.home.player_role) and old != league.home.player_role:
        yield "⚠️ " + say(
            "The players keep {role}. Take it from them before you use it for anything else.",
            role=f"<@&{old}>",
        )
    if about_the_site := link_cards.after_a_setting(league, names):
        yield about_the_site
    if names & {"default_time", *_DATES} and not falls_in_a_round(league.settings):
        yield "⚠️ " + say(
            "The set time for games falls in no round, so games will not get it. Change it, or the days."
        )
    if "public_page" in names:
        yield _public_page(before, league)
    if league.round and names & _FROM_THE_NEXT_ROUND and not league.without_rounds:
        yield say("It applies from the next round.")


def _schedule(league: League, now: int) -> Iterator[str]:
    in_a_round = league.round and not (league.round_complete or league.without_rounds)
    if in_a_round and (deadline := league.rounds[league.round].deadline):
        yield say(
            "The current round keeps its deadline, {time}; `/round extend` moves it.", time=when(deadline)
        )
    yield next_round(league, now)


def _public_page(before: League, league: League) -> str:
    if not league.home.public_page:
        was_on = before.home.public_page
        return say("The old link no longer works. Turning it on again makes a new one.") if was_on else ""
    if link := page_link(league.home):
        return say(
            "Anyone with this link can see names and results, and the league card has it: {link}",
            link=f"<{link}>",
        )
    return "⚠️ " + say(
        "There is no link yet, as whoever hosts the bot has not set `web_listen`. "
        "Meanwhile `/league export` gives the page as a file, with the format `html`."
    )


def ask_to_rescore(before: League, after: League, proposal: int) -> Message:
    embed = card(
        say("Change the scoring now that play has begun?"),
        *(
            f"- {setting_line(before, setting)} → {setting_value(after, setting)}"
            for setting in differences(before, after)
        ),
        _example(after),
        *_warnings(after),
        rank_changes(before, after),
        footer=say("Nothing has changed yet. It applies to every round, and the players are told."),
    )
    return question(embed, say("Confirm change"), action("rescore", before.id, proposal))


def ask_to_take_away(league: League, lost: Collection[Setting], proposal: int, cancel: str) -> Message:
    embed = card(
        say("Take these away?"),
        NOT_FOR_PODS["tallies"](),
        *(f"- {setting_line(league, setting)}" for setting in lost),
        footer=say("Nothing has changed yet."),
    )
    confirm = Button(say("Confirm change"), action("take_away", league.id, proposal), Style.danger)
    return Message(embed=embed, rows=[[confirm, Button(say("Cancel"), cancel)]])


def _news(league: League, heading: str, names: Collection[str]) -> Message:
    lines = (f"- {setting_line(league, SETTINGS[name])}" for name in names)
    return Message("\n".join([heading, *lines]), rows=[[form_button(say("Rules"), league.id, "rules")]])


@shows(notices.Rescored)
def rescored(league: League, notice: notices.Rescored, _now: int) -> Message:
    return _news(league, say("**The scoring rules have changed**, for every round."), notice.settings)


@shows(notices.RulesChanged)
def rules_changed(league: League, notice: notices.RulesChanged, _now: int) -> Message:
    later = league.round and not league.without_rounds and _FROM_THE_NEXT_ROUND & {*notice.settings}
    heading = say("**The rules have changed.**")
    if later:
        heading += " " + say("New timings apply from the next round.")
    return _news(league, heading, notice.settings)


def ask_about_days(question: DaysQuestion, remedied: League | None, now: int) -> Message:
    """`remedied` is the league with its other day moved along, if that would help."""
    before, after = question.before, question.after
    lines, buttons = [*_trouble(question), *next_dates(after, now)], []
    if remedied and (rhythm := rhythm_of(remedied.settings)):
        new, length = remedied.settings, spell_rhythm(rhythm)
        if new.deadline == after.settings.deadline:
            effect = say(
                "If rounds came out on **{weekly_time}**, they would last {duration}.",
                weekly_time=new.auto_advance,
                duration=length,
            )
            along = say("Bring rounds out on {weekly_time}", weekly_time=new.auto_advance)
        else:
            effect = say(
                "If the deadline were **{weekly_time}**, rounds would last {duration}.",
                weekly_time=new.deadline,
                duration=length,
            )
            along = say("Make the deadline {weekly_time}", weekly_time=new.deadline)
        lines.append(f"\n{effect}")
        buttons.append(Button(along, action("set_days", before.id, question.proposal, 1), Style.primary))
    if after.settings != before.settings:
        buttons.append(
            Button(
                say("Use these dates anyway"),
                action("set_days", before.id, question.proposal, 0),
                Style.danger,
            )
        )
    titles = {
        Surprise.LENGTH: say("Change how long rounds last?"),
        Surprise.NEXT_ROUND: say("Move the next round?"),
    }
    embed = card(titles[question.surprise], *lines, footer=say("Nothing has changed yet."))
    return Message(embed=embed, rows=[[*buttons, Button(say("Cancel"), question.cancel)]])


def _trouble(question: DaysQuestion) -> Iterator[str]:
    old, new = question.before.settings, question.after.settings
    was, rhythm = rhythm_of(old), rhythm_of(new)
    if question.surprise is Surprise.NEXT_ROUND or not rhythm:
        yield "⚠️ " + say("That moves the next round's dates by more than a day.")
        return
    yield "⚠️ " + say("Rounds would last **{duration}**.", duration=spell_rhythm(rhythm))
    if question.asked_length:
        yield say("The weekly days do not give {duration}.", duration=spell_length(question.asked_length))
    elif was:
        yield say("Now they last {duration}.", duration=spell_rhythm(was))
    if new.claim_hours < old.claim_hours:
        yield say(
            "Players would have {duration} to answer a no-show claim.", duration=in_hours(new.claim_hours)
        )
