"""What holds of every league, whatever has been done to it."""

from collections import Counter

from bot.cogs.sites.game_cards import is_from_the_site


def check(league):
    for number, played in league.rounds.items():
        games = league.games_in(number)
        meeting = [side for it in league.meetings_in(number) for side in it.sides]
        seated = [
            side for it in league.matches_in(number) for board in it.boards for side in board.sides if side
        ]
        is_a_round = league.stage_of(number).has_rounds
        assert not is_a_round or len(meeting) == len(set(meeting)), "nobody is in a round twice"
        assert len(seated) == len(set(seated)), "nobody plays two boards"
        assert all(map(league.competes, [*meeting, *played.byes]))
        if league.matches:
            boards = {
                it.game: {*it.sides} for match in league.matches_in(number) for it in match.boards if it.game
            }
            assert boards == {it.id: {*it.sides} for it in games}
    from_the_site = (it for it in league.games.values() if is_from_the_site(it) and not it.void)
    links = [link for it in from_the_site if (link := league.note(it.look.entered.note))]
    assert len(links) == len(set(links)), "a game on the site counts once"
    assert league.team_of == {it: team for team, own in league.teams.items() for it in own.members}
    assert sum(len(it.members) for it in league.teams.values()) == len(league.team_of)
    if league.cut and not league.settings.has_pods:
        met = (it for it in league.stage.matches if it.game)
        assert all({*it.game.sides} == {it.first, it.second} for it in met), "the bracket is as it was played"
    _check_challenges(league)
    _check_pods(league)


def _check_pods(league):
    assert not (league.pods and league.games)
    for number in league.rounds:
        seated = [*(it for pod in league.pods_in(number) for it in pod.seats), *league.rounds[number].byes]
        assert not league.stage_of(number).has_rounds or len(seated) == len({*seated}), "nobody sits twice"
    for pod in league.pods.values():
        placed = [it for level in pod.order or () for it in level]
        assert len(placed) == len({*placed}) and {*placed} <= {*pod.sides}, "only those who played are placed"
        assert not pod.is_open or len(pod.sides) > 1 or pod.absent, "nobody waits at a table alone"


def _check_challenges(league):
    assert not league.challenges.keys() & league.games.keys()
    assert all(it.by != it.to and not league.entries[it.by].left for it in league.challenges.values())
    assert max(Counter(it.by for it in league.challenges.values() if it.to).values(), default=0) <= 3
    waiting = [it.by for it in league.challenges.values() if not it.to]
    assert len(waiting) == len(set(waiting)), "nobody waits twice"


def check_limits(before, league):
    """No change that makes a game of open play takes anybody past a limit."""
    settings, counting = league.settings, league.games_in(1)
    for game in counting if settings.is_open else ():
        if game.id not in before.games or before.games[game.id].void:
            own = [sum(side in it.sides for it in counting) for side in game.sides]
            met = sum({*it.sides} == {*game.sides} for it in counting)
            assert max(own) <= (settings.max_games or max(own)) and met <= (settings.max_meetings or met)


def placing(league):
    return [(it.rank, it.name, it.points, it.values) for it in league.stage.table().rows_by_group]


def check_season(season):
    playing = [
        account
        for league in season
        for it in league.active_entries()
        if not league.ended and (account := league.player(it.id).account)
    ]
    assert len(playing) == len(set(playing)), "a person plays in one division"
