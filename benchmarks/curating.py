"""Whether `elo` means something, and what learning from results costs. Players are simulated."""

import argparse
import random
import tempfile
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks import other_player
from benchmarks.processes import dealpool
from dealpool import Deal, Pool
from dealpool.deals.deal import dealt
from dealpool.deals.levels import ELO_PER_LOGIT
from dealpool.families import ladder_for

_LEVELS = 100
_GAMES_PER_LEVEL = 20
_RESULTS_PER_DEAL = 150
_GAMES_PER_PLAYER = 25
_MISJUDGED_BY = 250  # elo, by which the truth differs from the simulation
_MATCHED_WITHIN = 350  # elo, between a player and the deals that they meet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="scorpion")
    parser.add_argument("--deals", type=int, default=2_000)
    parser.add_argument("--results", type=int, default=1_000_000, help="to time")
    options = parser.parse_args()
    game, deals, results = options.game, options.deals, options.results
    with tempfile.TemporaryDirectory() as folder:
        with Pool(db := Path(folder, "pool.db"), create=True) as pool:
            pool.generate(deals, game, seed="curating", jobs=1)
            ranked = pool.fetch_many(deals, game, ramp=True)
            _campaign(pool.fetch_many(_LEVELS, game, ramp=True))
            _second_grading(ranked)
            pool.copy(spare := Path(folder, "spare.db"))
            _recovery(pool, ranked, Path(folder, "results.csv"))
        _play(ranked, results // deals, path := db.with_name("many.csv"))
        for command in (["import", str(path)], ["fit"]):
            cost = dealpool("results", *command, "--db", spare)
            print(f"{command[0]:<7} {results:,} results: {cost}")


def _campaign(levels: list[Deal]) -> None:
    print(f"A campaign of {len(levels)} has {len({deal.elo for deal in levels})} values of elo.")
    dice = random.Random(0)
    won = [
        np.mean([other_player.wins(*dealt(deal), dice) for _ in range(_GAMES_PER_LEVEL)])
        for deal in levels
    ]
    fifths = ", ".join(f"{part.mean():.0%}" for part in np.array_split(won, 5))
    print(f"A player unlike the ladder's wins, by fifths: {fifths}.")


def _second_grading(ranked: list[Deal]) -> None:
    tenth = len(ranked) // 10
    for name, part in (("easiest", ranked[:tenth]), ("hardest", ranked[-tenth:])):
        again = [ladder_for(game).grade(cards, seed=1).elo for game, cards in map(dealt, part)]
        rho = spearmanr([deal.elo for deal in part], again).statistic
        print(f"A second grading ranks the {name} tenth with a correlation of {rho:.2f}.")


def _play(deals: list[Deal], each: int, path: Path) -> np.ndarray:
    """Write results in which strong players mostly meet hard deals. Returns the true elos."""
    dice = np.random.default_rng(0)
    truth = np.array([deal.elo for deal in deals]) + dice.normal(0, _MISJUDGED_BY, len(deals))
    skills = dice.normal(truth.mean(), truth.std(), len(deals) * each // _GAMES_PER_PLAYER)
    with path.open("w") as file:
        file.write("id,won,player\n")
        for deal, elo in zip(deals, truth, strict=True):
            liking = np.exp(-(((skills - elo) / _MATCHED_WITHIN) ** 2) / 2)
            players = dice.choice(len(skills), each, replace=False, p=liking / liking.sum())
            won = dice.logistic(size=each) < (skills[players] - elo) / ELO_PER_LOGIT
            file.writelines(f"{deal.id},{w},p{p}\n" for w, p in zip(won, players, strict=True))
    return truth


def _recovery(pool: Pool, deals: list[Deal], path: Path) -> None:
    truth = _play(deals, _RESULTS_PER_DEAL, path)
    pool.import_results(path)
    pool.fit_results()
    after = [pool.get(deal.id) for deal in deals]
    estimates = {
        "the simulation": [deal.simulated_elo for deal in after],
        "raw loss rates": [1 - deal.wins / deal.plays for deal in after],
        "the fit": [deal.elo for deal in after],
    }
    for name, values in estimates.items():
        print(f"True difficulty against {name}: r = {np.corrcoef(truth, values)[0, 1]:.3f}.")


if __name__ == "__main__":
    main()
