"""Win rates as filters, and the next deal for a player."""

import json
import random
from collections import Counter
from statistics import fmean

import pytest

from dealpool import InputError, NotFoundError, Pool
from dealpool.deals.win_rates import chance, elos_of, win_rate
from tests.kit.test_kit import run_script
from tests.support import sql


@pytest.fixture
def ladder(pool, db):
    """The pool, with its sixty deals set 25 points of elo apart from 700 up."""
    for step, deal in enumerate(pool.fetch_many(60, after="0")):
        sql(db, "UPDATE deals SET elo = :elo WHERE id = :id", elo=700 + 25 * step, id=deal.id)
    return pool


def test_a_win_rate_follows_from_elo():
    assert [win_rate(elo) for elo in (0, 1100, 1500, 1900, 9999)] == [100, 91, 50, 9, 0]
    for low, high, skill in ((0, 0, 1500), (60, 80, 1500), (95, 100, 1200), (33, 33, 2000)):
        first, last = elos_of(low, high, skill)
        inside = [elo for elo in range(10_000) if low <= win_rate(elo, skill) <= high]
        assert (first, last) == (inside[0], inside[-1])


def test_a_range_filters_and_one_number_finds_the_nearest(ladder):
    assert {deal.elo for deal in ladder.fetch_many(60, win_rate="45-55")} == {1475, 1500, 1525}
    assert {d.elo for d in ladder.fetch_many(60, win_rate="45-55%", skill=900)} == {875, 900, 925}
    assert {ladder.fetch(win_rate=50).elo for _ in range(9)} == {1500}
    assert {d.elo for d in ladder.fetch_many(3, win_rate="50", skill=900)} == {875, 900, 925}
    assert ladder.fetch(win_rate=0, skill=100).win_rate is not None
    assert ladder.fetch(win_rate=50, skill=9999).elo > 1500
    with pytest.raises(NotFoundError, match=r"of win rate 100-100.*--craft"):
        ladder.fetch(win_rate="100-")


def test_deals_of_one_elo_all_get_their_turn_but_retired_and_reserved_ones(pool, db):
    sql(db, "UPDATE deals SET elo = 2000")
    (retired,) = pool.retire(pool.fetch().id)
    (reserved,) = pool.schedule("2040-01-01", 1).values()
    drawn = Counter(deal.id for _ in range(300) for deal in pool.fetch_many(8, win_rate=90))
    assert len(drawn) == 58
    assert not {retired.id, reserved.id} & {*drawn}


def test_a_player_meets_no_deal_twice_until_all_are_played(ladder, caplog):
    met = []
    for _ in range(60):
        met.append(ladder.fetch(player="Ann").id)
        ladder.add_result(met[-1], len(met) % 3 > 0, player=" Ann")
    assert len({*met}) == 60
    assert ladder.fetch(player="Ann").id in met
    assert "has played every such deal" in caplog.text
    assert [(each.game, each.plays) for each in ladder.skill("Ann")] == [("scorpion", 60)]
    assert ladder.skill("Bob") == []
    assert ladder.skill("Bob", "wasp")[0].skill == 1500


@pytest.mark.parametrize("skill", [1100, 1900])
def test_a_skill_is_learned_from_results(ladder, skill):
    for deal in ladder.fetch_many(60):
        ladder.add_result(deal.id, deal.elo < skill, player=7)
    (learned,) = ladder.skill("7")
    assert abs(learned.skill - skill) < 100
    assert abs(ladder.fetch(player=7, win_rate=50).elo - learned.skill) < 30


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"win_rate": 50, "after": "0"}, "need a range"),
        ({"player": " "}, "cannot be empty"),
        ({"skill": "nan"}, "A skill is an Elo"),
        ({"skill": "good"}, "A skill is an Elo"),
        ({"win_rate": 0.7}, "not a range of win rate"),
        ({"win_rate": 101}, "from 0 to 100"),
    ],
)
def test_bad_requests_name_their_fault(file_pool, options, message):
    with Pool(file_pool) as pool, pytest.raises(InputError, match=message):
        pool.fetch(**options)


def test_the_commands_show_the_win_rate_and_the_skill(cli, file_pool):
    deal = cli("fetch", "--db", file_pool, "--player", "p1", "--json").record
    assert deal["win_rate"] == win_rate(deal["elo"])
    assert (
        f"win rate {deal['win_rate']}% (simulated)"
        in cli("fetch", deal["id"], "--db", file_pool).out
    )
    cli("results", "import", "-", "--db", file_pool, stdin=f"id,won,player\n{deal['id']},no,p1\n")
    skill = cli("results", "skill", "p1", "--db", file_pool, "--json").record
    assert skill.pop("skill") < 1500
    assert skill == {"player": "p1", "game": "scorpion", "plays": 1}


def test_the_kit_serves_each_player_at_their_rate(tmp_path):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.generate(900, seed="serving", jobs=1, grade=False)
        spread = "UPDATE deals SET difficulty = 'easy', rating = 0, elo = 700 + 3 * rowid / 2"
        sql(tmp_path / "pool.db", spread)
        pool.export(tmp_path / "deals.json", "bundle")
    dice, path = random.Random(1), json.dumps(str(tmp_path / "deals.json"))
    ran = run_script(f"""
        const bundle = new Bundle((await import("node:fs")).readFileSync({path}, "utf8"));
        const luck = {[dice.random() for _ in range(150)]};
        console.log(JSON.stringify([1150, 1500, 1850].map((truth) => {{
          let skill = 1500;
          const seen = new Set();
          return luck.map((thrown) => {{
            const {{ id, elo }} = bundle.next("scorpion", {{ skill, winRate: 70, seen }});
            seen.add(id);
            skill = nextSkill(skill, elo, thrown < 1 / (1 + 10 ** ((elo - truth) / 400)));
            return [id, elo];
          }});
        }})));""")
    for truth, served in zip((1150, 1500, 1850), json.loads(ran.stdout), strict=True):
        assert len(dict(served)) == 150
        assert 0.6 < fmean(chance(elo, truth) for _, elo in served[20:]) < 0.8
