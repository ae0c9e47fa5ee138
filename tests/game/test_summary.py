"""The figures and bars of some games."""

from wordlekit.game.rules import Rules
from wordlekit.game.summary import Ending, Summary

ENDINGS = (Ending(1, 4), Ending(2, 3), Ending(3, 2), Ending(2, 1, found=False))


def test_a_game_is_lost_if_it_is_given_up_or_found_after_the_cap():
    games = Summary(ENDINGS, Rules(max_guesses=3), turns_used=1)
    assert (games.games, games.wins, games.lost_weight, games.win_chance) == (4, 2, 3, 0.7)
    assert (games.total, games.mean, games.shortest, games.worst) == (18, 1.8, 1, 3)
    assert games.distribution == {1: 1, 2: 1, 3: 1}
    assert games.chances == {1: 0.4, 2: 0.3, 3: 0.2}
    assert games.bars() == [
        ("1", 1, 4, 0.4, True),
        ("2", 1, 3, 0.3, True),
        ("3", 1, 2, 0.2, False),
        ("lost", 1, 1, 0.1, False),
    ]


def test_the_loss_cost_includes_the_turns_already_used():
    games = Summary(ENDINGS, Rules(max_guesses=3, loss_cost=10), turns_used=1)
    assert games.total == 4 * 1 + 3 * 2 + 3 * 9


def test_long_games_share_bars():
    games = Summary(tuple(map(Ending, range(1, 9))), Rules())
    assert [bar[:2] for bar in games.bars(3)] == [("1", 1), ("2", 1), ("3+", 6)]
    assert [bar[:2] for bar in games.bars(3, tail=2)] == [("1", 1), ("2-5", 4), ("6-9", 3)]
    assert len(games.bars(8)) == 8
