"""What every feature must have."""

import re
from pathlib import Path

from discord import app_commands

import bot.cogs
from bot.interactions.router import HANDLERS
from bot.render.notices import CARDS
from core.league import notices

FEATURES = Path(bot.cogs.__file__).parent


async def test_every_cog_is_loaded_and_every_command_is_bound_to_one(sim):
    source = "".join(path.read_text(encoding="utf-8") for path in FEATURES.rglob("*.py"))
    written = re.findall(r"^class (\w+)\(commands\.(?:Group)?Cog\b", source, re.MULTILINE)
    loaded = {kind.__name__ for cog in sim.bot.cogs.values() for kind in type(cog).__mro__}
    assert len(set(written)) == len(written) > 20 and set(written) <= loaded
    commands = [it for it in sim.bot.tree.walk_commands() if isinstance(it, app_commands.Command)]
    assert commands and all(it.binding in sim.bot.cogs.values() for it in commands)


def test_every_button_on_a_card_has_a_handler():
    source = "".join(it.read_text(encoding="utf-8") for it in FEATURES.parent.rglob("*.py"))
    named = set(re.findall(r'action\(\s*"(\w+)"', source))
    assert len(named) > 40 and named <= {*HANDLERS, "menu"}  # the router answers that itself


def test_every_notice_is_stored_and_has_a_card():
    assert set(notices.STORED) == {
        *CARDS,
        notices.PlayerRole,
        notices.ThreadOpening,
        notices.ThreadArchive,
        notices.RollCall,
        notices.Redraw,
        notices.Renaming,
    }
