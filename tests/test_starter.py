from collections import Counter

from dealpool import Pool
from dealpool.games import BASE_GAMES
from tests.support import sql

PER_LEVEL = dict.fromkeys(BASE_GAMES, 2) | {"scorpion": 250, "wasp": 250}
PER_LEVEL |= dict.fromkeys(("klondike1", "klondike3", "freecell", "yukon", "spider1"), 25)
PER_LEVEL |= dict.fromkeys(("tripeaks", "golf", "pyramid"), 25)
PER_LEVEL |= dict.fromkeys(("spider2", "spider4", "spiderette"), 10)
UNCRAFTED = {"alaska", "doubleklondike", "fortyandeight", "fortythieves", "gypsy", "josephine"}
UNCRAFTED |= {"mrsmop", "simplesimon", "spider4", "willothewisp"}
BEGINNERS = dict.fromkeys({*BASE_GAMES} - UNCRAFTED, 10)
TOTAL = 4 * sum(PER_LEVEL.values()) + sum(BEGINNERS.values())


def test_the_starter_pool_is_full_and_passes_a_deep_audit(cli, tmp_path):
    imported = cli("import", "--starter", "--json")
    assert (imported.code, imported.record["added"]) == (0, TOTAL)
    assert "afresh" not in imported.err  # Otherwise the audit would be of new lines.
    with Pool(tmp_path / "dealpool.db") as pool:
        deals = [deal for game in BASE_GAMES for deal in pool.fetch_many(TOTAL, game, after="0")]
        levels = Counter((deal.game, deal.difficulty) for deal in deals if not deal.shuffle)
        assert len(levels) == 4 * len(BASE_GAMES)
        assert {(game, count) for (game, _), count in levels.items()} == {*PER_LEVEL.items()}
        crafted = [deal for deal in deals if deal.shuffle == "crafted"]
        assert Counter(deal.game for deal in crafted if deal.win_rate >= 95) == BEGINNERS
        assert pool.grade().examined == pool.detect("fair").examined == 0
        # Judging `fair` again takes up to four games, so the audit does that for one deal per game.
        kept = " ".join({deal.game: deal.id for deal in deals if deal.fair}.values())
        forget = "UPDATE deals SET fair = NULL, fair_version = NULL WHERE NOT instr(:kept, id)"
        sql(tmp_path / "dealpool.db", forget, kept=kept)
        audit = pool.verify(deep=True)
    assert (audit.checked, audit.faults) == (TOTAL, [])
