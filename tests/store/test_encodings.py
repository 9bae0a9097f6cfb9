import pytest

from dealpool import Pool, PoolError

LABEL = "日本語"


@pytest.fixture
def pool_in(postgres, sixty_deals):
    def make(encoding):
        name = f"in_{encoding}"
        postgres.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        pool = Pool(postgres.url(name), create=True)
        pool.import_file(sixty_deals, jobs=1)
        return pool

    return make


def test_a_database_made_under_the_c_locale_keeps_any_label(pool_in):
    with pool_in("sql_ascii") as pool:
        pool.tag(pool.fetch().id, add=LABEL)
        assert pool.fetch(tag=LABEL).tags == (LABEL,)


def test_a_label_that_the_database_cannot_spell_is_refused(pool_in):
    with pool_in("latin1") as pool, pytest.raises(PoolError, match="LATIN1"):
        pool.tag(pool.fetch().id, add=LABEL)
