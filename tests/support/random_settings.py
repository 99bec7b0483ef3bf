"""What random leagues type for each setting: what the bot suggests, and some awkward values."""

from core.league.settings.catalogue import SETTINGS

_MORE = {
    "name": ["Spring *Cup*"],
    "about": ["Be *kind*, @everyone: https://example.org/rules"],
    "how_to_play": ["45+45, lobby_7"],
    "rounds": ["2", "3"],
    "boards": ["2"],
    "cut_size": ["2", "3"],
    "player_cap": ["5", "12"],
    "max_games": ["2", "5"],
    "min_games": ["2"],
    "starts": ["in 3 hours"],
    "closes": ["in 60 hours", "in 200 hours", "in 900 hours"],
    "round_length": ["2d", "36h"],
    "deadline": ["wed, sun"],
    "auto_advance": ["mon 12:00, thu 12:00"],
    "default_time": ["sat 15:00", "tue 20:00, fri 20:00"],
    "timezone": ["Berlin", "New York", "UTC+5:30", "UTC"],
    "grace": ["90m"],
    "series": ["Club"],
    "min_rating": ["1300"],
    "max_rating": ["2100"],
    "table_size": ["3"],
    "place_points": ["2.5, 1.5, 0.5"],
    "points": ["1.5/0.25/0"],
    "bonuses": ["lost by at most 1: +1; score at least 2: -0.5"],
    "tiebreaks": ["DE,BH/C1,LOT", "H2H/PTS,GD,OMW"],
}
# In the bot these are picked by name. The rules get an ID.
PLACES = {
    **dict.fromkeys(("moderator_channel", "games_channel", "feed_channel"), ("desk", "9")),
    "moderator_role": ("Judges", "7"),
    "player_role": ("Players", "8"),
}
AT_THE_RULES = {name: [*it.kind.suggestions, *_MORE.get(name, ())] for name, it in SETTINGS.items()}
AT_THE_RULES |= {name: [number, "off"] for name, (_, number) in PLACES.items()} | {"channel": ["2", "3"]}

NOT_IN_WALKS = {"channel": "a walk finds each league by its channel"}
IN_WALKS = {name: values for name, values in AT_THE_RULES.items() if name not in NOT_IN_WALKS}
IN_WALKS |= {name: [place, "off"] for name, (place, _) in PLACES.items()}
