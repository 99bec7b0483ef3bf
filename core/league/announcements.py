"""The notices that any change calls for: cards to post, and cards to bring up to date."""

from collections.abc import Iterator, Sequence

from core.league import events, notices
from core.league.change import Change
from core.league.model import Challenge, Game
from core.league.notices import Notice
from core.league.rules import extra_games
from core.league.rules.pods import news as pod_news
from core.league.rules.registration import approval
from core.league.rules.rulings import cases
from core.league.rules.teams import news as team_news
from core.league.settings.catalogue import differences
from core.league.state import League

# These show in the cards that any change brings up to date, or in a notice that their rule sends.
_NO_NEWS = (
    events.Mark, events.Created, events.Ended, events.Resumed, events.Undone, events.Erased,
    events.Joined, events.EntryEdited, events.StatusChanged, events.Linked, events.CheckedIn,
    events.ByeBooked, events.ByeGiven, events.Drafted, events.Paired, events.Skipped, events.Unpaired,
    events.Imported, events.CutMade, events.Seeded, events.KeptApart, events.Grouped,
    events.Reported, events.Disputed, events.Decided, events.Reopened, events.Voided, events.GameRestored,
    events.TimeOffered, events.TimeAccepted, events.Arrived, events.Claimed, events.Objected,
    events.Postponed, events.Called, events.CarriedOver,
    events.Rostered, events.Matched, events.Unmatched, events.Seated, events.MatchSettled,
    events.GameAdded, events.GameReplaced, events.FirstRoundMoved,
    events.PutOff, events.HandedOver, events.Forgiven, events.Arranged, events.TimeSet, events.PodChanged,
)  # fmt: skip


def announce(change: Change, games: Sequence[int]) -> None:
    if all(isinstance(event, events.Erased) for event in change.events):
        change.refresh(notices.Panel)  # its Redraw edits the rest, where these notices might post anew
        return
    for event in change.events:
        change.notify(*news_of(change, event))
        _refresh_dates(change, event)
    for game in games:
        for league in (change.before, change.league):
            if game in league.games:
                change.notify(*_cards(league, league.games[game]))
        change.notify(*_time_undone(change, game))
        if game in change.before.games and change.before.games[game].early_claims:
            change.refresh(notices.ClaimPrompt)
    if change.league.home.feed_channel:
        change.notify(*_feed(change, games))
    change.notify(*_roles(change), *_waiting(change), *_friendlies(change))
    change.notify(*_new_rules(change), *_for_moderators(change))
    if change.league.settings.has_pods:
        pod_news.announce(change)
    if change.league.settings.boards:
        team_news.announce(change)
    if change.league.revision != change.before.revision:
        change.notify(*_tables(change))
    if change.before.challenges and (change.before.ended != change.league.ended or not change.league.round):
        change.refresh(notices.ChallengeCard)
    if ending := change.before.ended_by or change.league.ended_by:
        change.notify(notices.Farewell(ending))


def news_of(change: Change, event: events.Event) -> Iterator[Notice]:
    before, league = change.before, change.league
    match event:
        case events.Published():
            yield notices.Pairings(event.round, change.number)
            if change.actor:  # the bot calls the roll when it drafts a round of its own
                yield notices.RollCall()
        case events.RoundWithdrawn():
            yield notices.Pairings(event.round, before.rounds[event.round].log)
            yield notices.Withdrawal(event.round, change.number)
        case events.Unimported():
            yield from map(notices.RoundStandings, {before.round, before.table_rounds})
        case events.Configured():
            if "check_in" in event.changed and league.settings.check_in:
                yield notices.CheckInCall(change.number)
        case events.Adjusted() | events.AdjustmentLifted():
            if event.entry in before.entries:
                yield notices.AdjustmentNews(event.entry, event.adjustment.note)
        case events.RoundExtended():
            was = before.rounds[event.round].deadline
            if event.deadline and (was is None or event.deadline < was):
                yield notices.DeadlineBroughtForward(event.round, change.number)
            else:
                yield notices.RoundExtension(event.round, change.number)
        case events.ByeClaimed() | events.ByeGiven() if event.round in before.rounds:
            if before.rounds[event.round].byes_to_claim:
                yield notices.Pairings(event.round, before.rounds[event.round].log)
        case events.RoundNoted() if event.round <= league.round:
            change.refresh(notices.Pairings, round=event.round)
            games = (game for game in league.games_in(event.round) if _has_a_card(league, game))
            yield from (notices.GameThread(game.id) for game in games if not game.decision)
        case events.CarriedOn():
            yield from (notices.RestoreNews(before.restored_in), notices.RestoreReview(before.restored_in))
        case events.ChallengeMade(challenge):
            yield from _challenge_cards(challenge)
        case events.AskedAgain() if event.challenge in league.challenges:
            yield from _challenge_cards(league.challenges[event.challenge])
        case events.ChallengeClosed() if event.challenge in before.challenges:
            yield from _challenge_cards(before.challenges[event.challenge])
        case events.Lapsed():
            yield notices.GameLapsed(event.game, change.number)
        case events.Closed():
            yield notices.LeagueCard()
        case events.Replaced():
            threads = tuple(
                game.id for game in league.open_games_of(event.entry) if game.id in league.threads
            )
            yield notices.SeatTaken((event.entry, event.other), change.number)
            yield from [notices.Renaming(threads, change.number)] if threads else ()
            yield from (
                notices.PlayerRole(entry) for entry in (event.entry, event.other) if league.home.player_role
            )
        case events.CutDeclined():
            yield notices.CutNews(event.entry)
        case events.Paused():
            yield notices.PauseNews(change.number)
        case events.GameExtended():
            if not before.games[event.game].decision:  # else it is reopened by a report, which says enough
                yield notices.GameExtension(event.game, change.number)
        case _ if not isinstance(event, _NO_NEWS):
            raise NotImplementedError(event)
    if isinstance(event, events.Drafted) and change.actor and change.events[0] is event:
        change.refresh(notices.DraftForReview)  # whoever made it is looking at it already
    elif isinstance(event, events.Drafted | events.Published):
        for state in (before, league):
            if state.round and state.draft and state.draft.publish_at and state.settings.review_time:
                yield notices.DraftForReview(state.rounds[state.round].log)
    moved_on = isinstance(event, events.Published | events.RoundWithdrawn | events.Ended | events.Resumed)
    for current in {before.round, league.round} & before.rounds.keys() if moved_on else ():
        if before.rounds[current].byes_to_claim:  # its announcement says whether they still can
            yield notices.Pairings(current, before.rounds[current].log)
    if isinstance(event, events.Drafted) and event.draft and change.actor is None:
        yield notices.RollCall()
    if not isinstance(
        event, events.GameEvent | events.Mark | events.Drafted | events.Arranged | events.PodChanged
    ):
        yield notices.LeagueCard()


def _challenge_cards(challenge: Challenge) -> Iterator[Notice]:
    """The league's card says how many wait for any opponent."""
    if challenge.to is None:
        yield notices.LeagueCard()
        return
    for again in sorted({False, bool(challenge.reminded_at)}):
        yield notices.ChallengeCard(challenge.id, (challenge.by, challenge.to), again)


def _time_undone(change: Change, game_id: int) -> Iterator[Notice]:
    was, game = change.before.games.get(game_id), change.league.games.get(game_id)
    if was and was.has_a_set_time and was.agreed and game and game.id in change.league.undecided:
        is_out = game.round <= change.league.round
        if is_out and (game.agreed.id if game.agreed else 0) < was.agreed.id:
            yield notices.TimeUndone(game_id, change.number)


def _feed(change: Change, games: Sequence[int]) -> Iterator[Notice]:
    """A line that no longer holds is mended too. The league's own time is the same for all, and no news."""
    before, league = change.before, change.league
    if any(isinstance(event, events.Imported | events.Unimported) for event in change.events):
        return
    for game_id in games:
        was, game = before.games.get(game_id), league.games.get(game_id)
        results = {own and not own.void and own.decision for own in (was, game)}
        if any(results) and (len(results) > 1 or game_id in _with_new_evidence(change)):
            yield notices.FeedLine(game_id, 0)
        old, new = (own.agreed if own and not own.void else None for own in (was, game))
        if old != new and not any(isinstance(event, events.Published) for event in change.events):
            yield from (
                notices.FeedLine(game_id, agreed.id) for agreed in (old, new) if agreed and not agreed.usual
            )


def _with_new_evidence(change: Change) -> list[int]:
    return [event.game for event in change.events if isinstance(event, events.EvidenceAdded)]


def _new_rules(change: Change) -> Iterator[Notice]:
    before = change.before
    # Publishing round 1 fixes the number of rounds, and an import brings its own rules: neither is news.
    if not all(isinstance(event, events.Configured | events.Undone) for event in change.events):
        return
    changed = differences(before, change.league)
    if scoring := tuple(setting.name for setting in changed if setting.scoring and before.round):
        yield notices.Rescored(scoring, change.number)
    others = tuple(setting.name for setting in changed if not setting.quiet and setting.name not in scoring)
    if others and any(before.player(entry.id).account for entry in before.active_entries()):
        yield notices.RulesChanged(others, change.number)


def _for_moderators(change: Change) -> Iterator[Notice]:
    before, league = change.before, change.league
    if before.home.moderator_channel or league.home.moderator_channel:
        yield notices.Panel()
    statuses = any(
        isinstance(event, events.StatusChanged | events.Ended | events.Published) for event in change.events
    )
    if statuses and approval.waiting(before) != approval.waiting(league):
        yield notices.Applications()
    left_to_them = league.last_restore and league.held and league.round < league.planned_rounds
    if left_to_them and before.round == league.round and league.round_complete and not before.round_complete:
        yield notices.Stuck(league.round + 1, change.number)
    if before.cut_is_due != league.cut_is_due:
        due = league if league.cut_is_due else before
        yield notices.CutDue(due.rounds[due.round].log)


def _refresh_dates(change: Change, event: events.Event) -> None:
    """Every message that names a deadline, or the next round's time, names the same one."""
    if isinstance(event, events.RoundExtended):
        change.refresh(
            notices.Pairings, notices.RoundExtension, notices.DeadlineBroughtForward, round=event.round
        )
    if isinstance(
        event, events.RoundExtended | events.GameExtended | events.Postponed | events.PutOff | events.Undone
    ):
        change.refresh(notices.Reminder, notices.Nudge, notices.LastCall, notices.DeadlinePassed)
        change.refresh(notices.GameExtension, notices.AddedGame)
    if isinstance(
        event, events.Published | events.Paused | events.RoundExtended | events.Configured | events.SlotMissed
    ):
        change.refresh(notices.LateRound, notices.PauseNews)


def _cards(league: League, game: Game) -> Iterator[Notice]:
    """The game's live cards. Refreshing those from before a change takes the buttons off the stale ones."""
    yield from (notices.ReportCard(game.id, report.id) for report in game.latest_reports)
    yield from (notices.OfferCard(game.id, offer.id) for offer in game.latest_offers)
    if game.reminded_of_offer and (game.decision or game.time_passed == game.reminded_of_offer):
        yield notices.TimeReminder(game.id, game.reminded_of_offer)
    if game.time_passed:
        yield from (notices.ArrivalNews(game.id, arrival.entry, arrival.offer) for arrival in game.arrivals)
    if game.claim:
        yield notices.ClaimCard(game.id, game.claim.id)
    if game.amendment:
        yield notices.AmendmentCard(game.id, game.amendment.id)
    yield from _site_cards(game)
    if game.want_time:
        yield notices.TimeRequest(game.id, game.want_time[0])
    if cases.is_in_the_digest(game) or cases.left_at_the_deadline(league, game):
        yield notices.Digest(game.round, league.rounds[game.round].log, cases.digest_for(league, game))
    if game.held_in:
        yield notices.HeldForfeits(game.round, game.held_in)
    if game.cases:
        yield notices.RulingCard(game.id, game.cases)
    if _has_a_card(league, game):
        yield notices.GameThread(game.id)


def _has_a_card(league: League, game: Game) -> bool:
    """A game that is in no round gets its thread with its first message, when a player starts on it."""
    if league.is_in_no_round(game):
        return game.id in league.threads
    return league.settings.threads and league.rounds[game.round].announced


def _site_cards(game: Game) -> Iterator[Notice]:
    look = game.look
    if look.challenge:
        yield notices.GameMade(game.id, look.challenge.note)
    if look.entered:
        yield notices.SiteResult(game.id)
    if candidates := [seen.note for seen in look.sightings if seen.possible and seen.result]:
        yield notices.SiteQuestion(game.id, max(candidates))


def _roles(change: Change) -> Iterator[Notice]:
    before, league = change.before, change.league
    if (before.home.player_role, before.ended) != (league.home.player_role, league.ended):
        entries = list(league.entries)
    else:
        entries = [
            event.entry
            for event in change.events
            if isinstance(event, events.Joined | events.StatusChanged | events.Linked)
        ]
    if league.home.player_role:
        yield from map(notices.PlayerRole, entries)


def _waiting(change: Change) -> Iterator[Notice]:
    for league in (change.before, change.league):
        if league.round and league.rounds[league.round].said_waiting:
            yield notices.StillWaiting(league.rounds[league.round].log)


def _friendlies(change: Change) -> Iterator[Notice]:
    """A friendly's cards change when it is made and when it is over. Whoever that leaves alone is told."""
    before, league = change.before, change.league
    if before.revision == league.revision and before.last_game == league.last_game:
        return
    for friendly in (before.friendlies | league.friendlies).values():
        if friendly.round < min(before.round, league.round):
            continue
        was_on, is_on = (extra_games.is_on(division, friendly) for division in (before, league))
        if was_on != is_on:
            yield from (notices.FriendlyCard(friendly.id), notices.FriendlyToCount(friendly.id))
        alone = tuple(side for side in friendly.sides if extra_games.can_seek(league, side))
        if was_on and alone and friendly.round == league.round:
            yield notices.GameOff(alone, change.number)


def _tables(change: Change) -> Iterator[Notice]:
    """A round's last result posts its table, and a correction mends the tables already posted."""
    before, league = change.before, change.league
    games = (league.games.get(event.game) for event in change.events if isinstance(event, events.GameEvent))
    corrected = [game.round for game in games if game]
    corrected += [
        event.round for event in change.events if isinstance(event, events.ByeGiven | events.ByeClaimed)
    ]
    corrected += [event.pod.round for event in change.events if isinstance(event, events.PodChanged)]
    bracketed = [division for division in (league, before) if division.stage.has_bracket and division.round]
    first_unposted = before.round
    if bracketed:
        first_unposted += 1
        first_round = bracketed[0].stage.first_round
        if not league.settings.has_pods:
            yield notices.Bracket(bracketed[0].rounds[first_round].log)
        if len(bracketed) == 1:  # the cut is made or taken back, which changes the last table's title
            corrected.append(max(first_round - 1, 1))
        elif league.round > first_round:  # the post after the round before is the newest bracket
            corrected.append(league.round - 1)
    for number in range(min(corrected, default=league.round), min(first_unposted, league.round)):
        if not league.rounds[number].imported:
            yield notices.RoundStandings(number)
    if league.round_complete or (before.round == league.round and before.round_complete):
        yield notices.RoundStandings(league.round)
    if league.settings.live_standings and league.round:
        yield notices.LiveStandings()
