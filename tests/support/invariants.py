"""What holds of every league, whatever has been done to it."""

from bot.cogs.sites.game_cards import is_from_the_site


def check(league):
    for number, played in league.rounds.items():
        games = league.games_in(number)
        meeting = [side for it in league.meetings_in(number) for side in it.sides]
        seated = [
            side for it in league.matches_in(number) for board in it.boards for side in board.sides if side
        ]
        assert len(meeting) == len(set(meeting)), "nobody is in a round twice"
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
