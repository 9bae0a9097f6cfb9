from dealpool import Pool
from dealpool.games import BASE_GAMES
from tests.support import sql

PER_LEVEL = dict.fromkeys(BASE_GAMES, 25) | {"scorpion": 250, "wasp": 250}
PER_LEVEL |= dict.fromkeys(("spider2", "spider4", "spiderette"), 10)
TOTAL = 4 * sum(PER_LEVEL.values())


def test_the_starter_pool_is_full_and_passes_a_deep_audit(cli, tmp_path):
    imported = cli("import", "--starter", "--json")
    assert (imported.code, imported.record["added"]) == (0, TOTAL)
    assert "afresh" not in imported.err  # Otherwise the audit would be of new lines.
    with Pool(tmp_path / "dealpool.db") as pool:
        levels = {game.game: list(game.levels.values()) for game in pool.stats().games}
        assert levels == {game: [*[count] * 4, 0] for game, count in PER_LEVEL.items()}
        assert pool.grade().examined == pool.detect("fair").examined == 0
        # Judging `fair` again takes up to four games, so the audit does that for one deal per game.
        kept = " ".join(pool.fetch(game, fair=True, after="0").id for game in BASE_GAMES)
        forget = "UPDATE deals SET fair = NULL, fair_version = NULL WHERE NOT instr(:kept, id)"
        sql(tmp_path / "dealpool.db", forget, kept=kept)
        audit = pool.verify(deep=True)
    assert (audit.checked, audit.faults) == (TOTAL, [])
