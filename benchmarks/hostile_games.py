"""Holds trees, rankings and advice to brute force, in many more games than the tests play."""

import traceback

import click

from tests.helpers import hostile_games


@click.command()
@click.option("--games", default=5000, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
def main(games: int, first_seed: int) -> None:
    """Print each game that has a mismatch or a crash, and exit with 1 if there is any."""
    failed = 0
    for played, seed in enumerate(range(first_seed, first_seed + games), 1):
        try:
            hostile_games.check_game(seed)
        except Exception:
            failed += 1
            click.echo(f"Seed {seed}: {hostile_games.hostile_game(seed).rules}")
            click.echo(traceback.format_exc(limit=-1))
        if played % 250 == 0 or played == games:
            click.echo(f"{played - failed:,} of {played:,} games agree with brute force.")
    raise SystemExit(failed > 0)


if __name__ == "__main__":
    main()
