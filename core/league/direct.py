"""Which players would get a copy of a message, if they have asked for direct messages."""

from collections.abc import Iterator

from core.league import notices
from core.league.notices import Copy, Direct, Notice
from core.league.rules.pods.results import awaited
from core.league.state import League

COPIED = (
    notices.Pairings, notices.GameOn, notices.AddedGame, notices.ReportCard, notices.OfferCard,
    notices.ClaimCard, notices.LastCall, notices.ChallengeCard, notices.PodNews, notices.PodReportCard,
    notices.TimeAgreed, notices.TimeUndone, notices.BoardChanged,
)  # fmt: skip


def copies(league: League, notice: Notice) -> Iterator[tuple[int, Direct]]:
    """Each with the account that it is for."""
    for sides, copy, game, subject in _about(league, notice):
        for account in (account for side in sides for account in league.accounts_of(side)):
            yield account, Direct(league.accounts[account], copy, game, subject)


def _about(league: League, notice: Notice) -> Iterator[tuple[tuple[int, ...], Copy, int, int]]:
    games = league.games
    if isinstance(notice, notices.GameNotice) and notice.game not in games:
        return
    if isinstance(notice, notices.Pairings) and notice.round <= league.round:
        yield tuple(league.stage_of(notice.round).without_a_game(notice.round)), Copy.BYE, 0, notice.log
    match notice:
        case notices.TimeAgreed(game, log) | notices.TimeUndone(game, log):
            asked = games[game].agreed if isinstance(notice, notices.TimeAgreed) else None
            # A pairing's copy names the time, so a step that gives both sends one.
            yield (asked.by,) if asked and asked.by else games[game].sides, Copy.PAIRING, game, log
        case notices.BoardChanged(match, board) if match in league.matches and league.matches[match].boards:
            if changed := league.matches[match].boards[board - 1].game:
                yield games[changed].sides, Copy.PAIRING, changed, notice.log
        case notices.Pairings() if league.pods and notice.round <= league.round:
            yield from ((pod.sides, Copy.PAIRING, pod.id, notice.log) for pod in league.pods_in(notice.round))
        case notices.PodNews(game, log, "seated") if game in league.pods:
            yield league.pods[game].sides, Copy.PAIRING, game, log
        case notices.PodReportCard(game, report) if game in league.pods:
            yield tuple(awaited(league, league.pods[game])), Copy.REPORT, game, report
        case notices.Pairings() if notice.round <= league.round and league.stage_of(notice.round).has_rounds:
            yield from (
                (game.sides, Copy.PAIRING, game.id, notice.log) for game in league.games_in(notice.round)
            )
        case notices.GameOn(game, log) | notices.AddedGame(game, log):
            yield games[game].sides, Copy.PAIRING, game, log
        case notices.ReportCard(game, report) if made := games[game].report(report):
            yield (games[game].opponent_of(made.by),), Copy.REPORT, game, report
        case notices.OfferCard(game, offer):
            askers = (own.by for own in games[game].offers if own.id == offer)
            yield tuple(map(games[game].opponent_of, askers)), Copy.OFFER, game, offer
        case notices.ClaimCard(game, claim) if claimed := games[game].claim:
            yield (games[game].opponent_of(claimed.by),), Copy.CLAIM, game, claim
        case notices.LastCall():
            called = filter(None, map(games.get, notice.games))
            # In any order a player has many, and one message leads to them all.
            first = {side: game.id for game in called for side in game.sides}
            yield from (((side,), Copy.LAST_CALL, game, notice.log) for side, game in first.items())
        case notices.ChallengeCard(challenge, (by, to), again=False):
            yield (to,), Copy.CHALLENGE, challenge, by
