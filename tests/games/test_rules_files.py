"""Rules files: the built-in ones are pinned, and a user's are checked."""

import hashlib
import json
import pickle
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealpool.errors import InputError
from dealpool.games import BASE_GAMES, GAMES, parse_game, variants_of
from dealpool.games.checking import _KEYS
from dealpool.games.rules_files import format_game

PINNED = json.loads(Path(__file__).with_name("pinned_rules.json").read_text())
KLONDIKE = 'name = "acme.mine"\nlike = "klondike3"\n'
PEAKS = 'name = "acme.mine"\nlike = "tripeaks"\n'


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "game.toml").write_bytes(text.encode(encoding))
    return parse_game(path)


def hash_of(base):
    rules = {name: game.rules.tables() for name, game in variants_of(base).items()}
    return hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()[:16]


def test_no_built_in_game_changes_its_rules():
    """Every pool's proofs rest on them, and both referees read the same files."""
    assert {base: hash_of(base) for base in BASE_GAMES} == PINNED


def test_each_game_is_read_back_from_what_is_printed(tmp_path):
    for game in GAMES.values():
        assert read(tmp_path, format_game(game)) is game
        renamed = parse_game(game.record() | {"name": "acme.copy"})
        assert (renamed.name, renamed.rules) == ("acme.copy", game.rules)
        assert pickle.loads(pickle.dumps(renamed)) == renamed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_like_changes_only_what_is_given(tmp_path, encoding):
    text = 'name = "acme.easy"\ntitle = "Été"\nlike = "Klondike3-noback"\n[columns]\nspaces = "any"'
    game = read(tmp_path, text.replace("\n", "\r\n"), encoding)
    assert game.title == "Été"
    assert game.rules.differences(GAMES["klondike3-noback"].rules) == ["columns.spaces"]


@pytest.mark.parametrize("title", ["Niveau\u00a017", "Code \U0001f469\u200d\U0001f4bb"])
def test_a_title_may_have_no_break_spaces_and_joined_emoji(tmp_path, title):
    text = f'name = "acme.a"\ntitle = "{title}"\nlike = "golf"'
    assert read(tmp_path, text, "utf-8").title == title


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('like = "klondike1"\n[stock]\ndraw = 3\npasses = "unlimited"', "klondike3"),
        ('like = "spider1"\nsuits = "SSSSHHHH"', "spider2"),
        ('like = "freecell"\n[reserve]\nsize = 0', "freecell"),
        ('like = "tripeaks"\n[stock]\nsize = 23', "tripeaks"),
        ('like = "tripeaks"\n[columns]\nheights = [5, 5, 5, 5, 5, 5, 5]', "golf-wrap"),
    ],
)
def test_files_that_mean_one_game_have_equal_rules(tmp_path, text, name):
    assert read(tmp_path, f'name = "a.b"\n{text}').rules == GAMES[name].rules


def test_an_inherited_key_that_no_longer_applies_is_dropped(tmp_path):
    game = read(tmp_path, 'name = "a.b"\nlike = "klondike3-2pass"\n[stock]\nto = "columns"')
    assert game.record()["stock"] == {"to": "columns", "draw": 3, "when": "always"}


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("", ["name must be owner.game", "columns.heights is required", "columns.spaces is"]),
        (
            KLONDIKE + '[columns]\nspace = "any"\nbuild = "red"\n[stock]\ndraw = true',
            ["(is it columns.spaces?)", 'build must be "suit" or', "draw must be a whole number"],
        ),
        (KLONDIKE + 'spaces = "any"', ["no key 'spaces' (is it columns.spaces?)"]),
        (KLONDIKE + "stock = 3", ["stock must be a table"]),
        (KLONDIKE + "[columns]\nkings_sink = true", ["kings_sink cannot go with face-down"]),
        (KLONDIKE + "[columns]\nheights = [3, 3]", ["one count for each"]),
        (KLONDIKE + "[columns]\nheights = [3]\nface_down = [3]", ["last card face up"]),
        (KLONDIKE + f"[columns]\nheights = {[1] * 19}", ["a list of 1 to 18"]),
        (KLONDIKE + "[reserve]\nsize = 30", ["it lays out 58 cards of 52"]),
        (KLONDIKE + "[cells]\ncount = 1\ndealt = 2", ["more than cells.count"]),
        (KLONDIKE + "[cells]\ndealt = 2", ["cells.dealt means nothing"]),
        (KLONDIKE + '[stock]\nwhen = "stuck"', ["stock.when means nothing"]),
        (KLONDIKE + "[stock]\nsize = 3", ["only for a game with clear.by"]),
        (KLONDIKE + '[foundations]\ntake = "runs"', ["need foundations.take"]),
        (KLONDIKE + 'title = "a\\nb"\nsuits = "XY"', ["title must be one line", "letters of CDHS"]),
        ('name = "a.b"\nlike = "freecell"\n[columns]\nheights = [9]', ["43 cards are left over"]),
        ('name = "a.b"\nlike = "freecell"\n[stock]\ndraw = 1', ["no card is left for it"]),
        ('name = "a.b"\nlike = "chess"', ["There is no game 'chess'"]),
        ('name = "mine"\nlike = "yukon"', ["name must be owner.game"]),
        ('name = "a.toml"\nlike = "yukon"', ["name must be owner.game"]),
        ('name = "yukon"\nlike = "yukon"\ncolumns.spaces = "any"', ["has other columns.spaces"]),
        (PEAKS + "[stock]\nsize = 24", ["only 23 cards are left"]),
        (PEAKS + "[stock]\npasses = 2", ["one pass"]),
        (PEAKS + '[layout]\npicture = "OO"', ["line 1 of layout.picture has cards with no space"]),
        (PEAKS + '[layout]\npicture = "X"', ["drawn with O, # and spaces"]),
        ("name = ", ["is not TOML"]),
        ("a = " + "[" * 5000, ["is not TOML"]),
        ("#" * 20_000, ["limit of 16 KiB"]),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_every_fault_is_named_in_one_message(tmp_path, text, faults):
    with pytest.raises(InputError) as error:
        read(tmp_path, text)
    assert [fault for fault in faults if fault not in str(error.value)] == []


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        parse_game(tmp_path / "none.toml")


def test_any_change_of_any_game_is_refused_or_can_be_played():
    words = [word for kind in _KEYS.values() if isinstance(kind, tuple) for word in kind]
    values = st.sampled_from([*words, True, False, 0, 1, 2, 4, 13, -1, 1.5, "O O", [4, 4], [], {}])
    keys = st.sampled_from([key for key in _KEYS if key != "name"])
    accepted = []

    @given(st.sampled_from(BASE_GAMES), st.dictionaries(keys, values, min_size=1, max_size=2))
    def check(base, changes):
        changes = {"name": "a.b", "like": base} | changes
        lines = [f"{key} = {json.dumps(value)}" for key, value in changes.items()]
        try:
            game = parse_game(tomllib.loads("\n".join(lines)))
        except InputError:
            return
        accepted.append(game)
        table = game.lay_out(game.deck)
        for move in game.legal_moves(table):
            game.play(table.copy(), move)
        assert parse_game(game.record()) == game

    check()
    assert accepted


def test_reading_a_built_in_game_loads_no_checker_and_no_other_file():
    script = (
        "import sys; from dealpool.games import built_in, parse_game; parse_game('yukon'); "
        "print('dealpool.games.checking' in sys.modules, built_in.file_of.cache_info().currsize)"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "False 1\n"
