"""The features, in ten areas. An area imports only those below it in the order that pyproject.toml gives.

A small feature is one module, with its commands, buttons and cards. A large one has its cards in a second.
"""

from importlib import import_module
from pkgutil import walk_packages

from discord.ext import commands

from bot.cogs.files.archive import ImportAndExport
from bot.cogs.files.calculators import Calculators
from bot.cogs.games.direct_messages import DirectMessages
from bot.cogs.games.extra_games import ExtraGames
from bot.cogs.games.no_shows import NoShows
from bot.cogs.games.open_play import OpenPlay
from bot.cogs.games.results import Results
from bot.cogs.games.scheduling import Scheduling, SettingTimes
from bot.cogs.games.usual_times import UsualTimes
from bot.cogs.leagues.check import Check
from bot.cogs.leagues.help import Help
from bot.cogs.leagues.leagues import Leagues
from bot.cogs.leagues.panel import Panel
from bot.cogs.leagues.settings import Configuring
from bot.cogs.players.privacy import Deletion, Privacy
from bot.cogs.players.registration import Registration
from bot.cogs.players.replacing import Replacing
from bot.cogs.players.roster import Roster
from bot.cogs.rounds.deadlines import Deadlines, Pausing
from bot.cogs.rounds.knockout import Knockout
from bot.cogs.rounds.rounds import Drafts, Rounds, Seeding
from bot.cogs.rulings.pods import Placings
from bot.cogs.rulings.rulings import Rulings
from bot.cogs.rulings.undo import Undoing
from bot.cogs.seasons.next_season import Seasons
from bot.cogs.sites.links import Linking
from bot.cogs.standings.ratings import Ratings
from bot.cogs.standings.standings import Standings
from bot.cogs.teams.teams import Team, Teams
from bot.interactions import command_forms  # noqa: F401 (it registers buttons)

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)  # buttons and cards register themselves


# Two Cogs cannot share a group, so one that spans features is put together from a part in each.
# Its commands are listed from the last part to the first.
# No default_permissions: they would hide these from a league's moderator role. The check is in code.
class League(
    Deletion,
    ImportAndExport,
    Check,
    Seasons,
    Knockout,
    Pausing,
    Configuring,
    Panel,
    Leagues,
    commands.GroupCog,
    group_name="league",
):
    """Create and set up leagues"""


class Round(ExtraGames, Deadlines, Drafts, commands.GroupCog, group_name="round"):
    """Pair and publish rounds"""


class Mod(
    Teams,
    Undoing,
    SettingTimes,
    Placings,
    Rulings,
    Seeding,
    Replacing,
    Roster,
    commands.GroupCog,
    group_name="mod",
):
    """Rule on games and look after players"""


COGS: tuple[type[commands.Cog], ...] = (
    League,
    Round,
    Mod,
    Team,
    Calculators,
    Help,
    Registration,
    Results,
    OpenPlay,
    Linking,
    Privacy,
    Scheduling,
    UsualTimes,
    DirectMessages,
    NoShows,
    Rounds,
    Standings,
    Ratings,
)
