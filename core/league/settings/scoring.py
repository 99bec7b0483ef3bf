"""The catalogue's rows about what a match is, and what it is worth."""

from fractions import Fraction

from core.language import Saying
from core.league.settings import kinds
from core.league.settings.checks import why_no_chances
from core.league.settings.setting import A_KNOCKOUT, A_SWISS, A_TABLE, BOARDS, PODS, Condition, Setting
from core.tournament import OpenMatches, Primary


def _with_a_tiebreak(*families: str) -> Condition:
    """One of those, or one whose code begins like one of them."""
    return Condition(
        lambda league: any(code.startswith(families) for code in league.settings.tiebreaks),
        Saying("“{setting}” does nothing until a tie-break uses it."),
    )


_SONNEBORN_BERGER = ("SB", "EM", "EG")
_BY_OPPONENTS = _with_a_tiebreak("BH", "FB", "AOB", "SSSC", *_SONNEBORN_BERGER)
_HEAD_TO_HEAD = _with_a_tiebreak("H2H/")
_BEST_OF = kinds.whole(1, 99, "3", "5", off=None)

MATCH = (
    Setting(
        "table_size",
        Saying("Players at a table"),
        kinds.POD_SIZE,
        Saying("For games of several players, like 4 or 3-5; a size that holds all makes one race"),
        needs=PODS,
        also=("pods", "pod size"),
    ),
    Setting(
        "match_length",
        Saying("Best of", "a setting: best of how many games"),
        _BEST_OF,
        Saying("Best of how many games; off allows any score", "typed in English: off"),
    ),
    Setting(
        "games_per_match",
        Saying("Games in a match"),
        kinds.whole(1, 999, "2", "6", off=None),
        Saying("All of them are played, so the score adds up to this"),
    ),
    Setting(
        "knockout_length",
        Saying("Best of, in the knockout"),
        _BEST_OF,
        Saying("Best of how many games in the knockout; off is as before it", "typed in English: off"),
        needs=A_KNOCKOUT,
    ),
    Setting(
        "final_length",
        Saying("Best of, in the final"),
        _BEST_OF,
        Saying("Best of how many games in the final; off is as in the knockout", "typed in English: off"),
        needs=A_KNOCKOUT,
    ),
    Setting(
        "draws",
        Saying("Draws", "results"),
        kinds.SWITCH,
        Saying("Whether a game can end level"),
        needs=Condition(lambda league: league.stage.has_table or league.settings.has_boards, A_TABLE.warning),
    ),
    Setting(
        "require_score",
        Saying("Reports need a score"),
        kinds.SWITCH,
        Saying("Whether a report needs a score"),
    ),
    Setting(
        "require_evidence",
        Saying("Reports need evidence"),
        kinds.SWITCH,
        Saying("Whether a report needs a link or a screenshot"),
        also=("screenshot", "proof"),
    ),
)

SCORING = (
    Setting(
        "preset",
        Saying("Game", "what is played, like chess"),
        kinds.PRESET,
        Saying("Points, byes, colours, match length, seeding and tie-breaks at once"),
        scoring=True,
    ),
    Setting(
        "points",
        Saying("Points"),
        kinds.GAME_POINTS,
        Saying("Points for a win, a draw and a loss"),
        scoring=True,
        needs=Condition(
            lambda league: len(league.settings.place_points) < 2,
            Saying("“{setting}” does nothing where places give the points."),
        ),
    ),
    Setting(
        "place_points",
        Saying("Points by place"),
        kinds.PLACE_POINTS,
        Saying("At a table, from first place down, like 4, 3, 2, 1; one number is for the winner"),
        scoring=True,
        needs=PODS,
    ),
    Setting(
        "points_per_score",
        Saying("Points from the score"),
        kinds.amount(Fraction(1, 100), 100, "1", "0.5", off=None),
        Saying("Each side also gets this many points for each one of its own score"),
        scoring=True,
    ),
    Setting(
        "tallies",
        Saying("More numbers to report"),
        kinds.TALLIES,
        Saying("Up to three that a report gives for both sides, like Tries"),
        scoring=True,
        also=("tally",),
    ),
    Setting(
        "bonuses",
        Saying("Bonus points"),
        kinds.BONUSES,
        Saying(
            "Up to six lines, like Tries at least 4: +1; lost by at most 7: +1",
            "typed in English: at least, lost by, at most",
        ),
        scoring=True,
        also=("bonus",),
    ),
    Setting(
        "match_points",
        Saying("Match points"),
        kinds.POINTS,
        Saying("For a team match won, drawn and lost"),
        scoring=True,
        needs=BOARDS,
    ),
    Setting(
        "primary_score",
        Saying("Teams rank by"),
        kinds.choice(Primary),
        Saying("Match points, or the game points of all boards"),
        scoring=True,
        needs=BOARDS,
    ),
    Setting(
        "tiebreaks",
        Saying("Tie-breaks"),
        kinds.TIEBREAKS,
        Saying("What separates players level on points, in order"),
        scoring=True,
        also=("tiebreak", "tiebreaker", "tiebreakers"),
    ),
    Setting(
        "board_scores",
        Saying("Tie-breaks add up the boards' scores"),
        kinds.SWITCH,
        Saying("Whether GD, GF and the like count the scores on the boards, or game points"),
        scoring=True,
        needs=Condition(
            lambda league: league.settings.has_boards and league.settings.takes_scores,
            Saying("“{setting}” does nothing until reports have a score."),
        ),
    ),
    Setting(
        "chances",
        Saying("Can I still make it?"),
        kinds.SWITCH,
        Saying("A button on the standings that tells players their chances"),
        quiet=True,
        needs=Condition(
            lambda league: (
                league.stage.has_table and not (league.settings.is_open or why_no_chances(league.settings))
            ),
            A_TABLE.warning,
        ),
    ),
    Setting(
        "bye_points",
        Saying("Points for the bye"),
        kinds.amount(0, 100, "0", "0.5", win=None),
        Saying("Points for the odd player's bye"),
        scoring=True,
        needs=A_SWISS,
    ),
    Setting(
        "awarded_score",
        Saying("Score of a forfeit or bye"),
        kinds.SCORE,
        Saying("The score given for a forfeit win or a full bye"),
        scoring=True,
        needs=Condition(lambda league: league.settings.takes_scores),
    ),
)
FINE_POINTS = (
    Setting(
        "unplayed",
        Saying("Unplayed rounds in tie-breaks"),
        kinds.UNPLAYED,
        Saying("What byes and forfeits count for in Buchholz and Sonneborn-Berger"),
        scoring=True,
        needs=_BY_OPPONENTS,
    ),
    Setting(
        "sb_factors",
        Saying("Sonneborn-Berger by 1, ½, 0"),
        kinds.SWITCH,
        Saying("Weigh Sonneborn-Berger by 1, ½ and 0 instead of by points"),
        scoring=True,
        needs=_with_a_tiebreak(*_SONNEBORN_BERGER),
    ),
    Setting(
        "drawless",
        Saying("Half a win in place of a draw"),
        kinds.SWITCH,
        Saying("Where FIDE's rules for unplayed rounds say a draw, use half a win"),
        scoring=True,
        needs=_BY_OPPONENTS,
    ),
    Setting(
        "open_matches",
        Saying("Open head-to-head games"),
        kinds.choice(OpenMatches),
        Saying("How head-to-head tables treat games not yet played"),
        scoring=True,
        needs=_HEAD_TO_HEAD,
    ),
    Setting(
        "h2h_points",
        Saying("Head-to-head points"),
        kinds.OWN_POINTS,
        Saying("The point system of head-to-head tables"),
        scoring=True,
        needs=_HEAD_TO_HEAD,
    ),
    Setting(
        "h2h_forfeit_penalty",
        Saying("Head-to-head forfeit penalty"),
        kinds.amount(0, 100, "0", "1"),
        Saying("What a forfeit costs in a head-to-head table"),
        scoring=True,
        needs=_HEAD_TO_HEAD,
    ),
)
