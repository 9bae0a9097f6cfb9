from dealpool import Pool


def test_the_starter_pool_is_full_and_passes_a_deep_audit(cli, tmp_path):
    imported = cli("import", "--starter", "--json")
    assert (imported.code, imported.record["added"]) == (0, 2000)
    assert "afresh" not in imported.err  # Otherwise the audit would be of new lines.
    with Pool(tmp_path / "dealpool.db") as pool:
        levels = {game.game: list(game.levels.values()) for game in pool.stats().games}
        assert levels == {"scorpion": [250, 250, 250, 250, 0], "wasp": [250, 250, 250, 250, 0]}
        assert pool.grade().examined == 0
        audit = pool.verify(deep=True)
    assert (audit.checked, audit.faults) == (2000, [])
