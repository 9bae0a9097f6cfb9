"""The ladder of Scorpion and Wasp. House rules change how they play, but not the scale."""

from dealpool.compiled.jit import kernel
from dealpool.games.scorpion import Scorpion
from dealpool.grading.ladder import Ladder
from dealpool.grading.rounds import Records, Scale, rate
from dealpool.grading.scorpion.players import ScorpionPlayers
from dealpool.grading.scorpion.table import TABLE

_SCALES = {
    "scorpion": Scale(medium=17, hard=41, expert=81, par=50, most_rounds=10),
    "wasp": Scale(medium=29, hard=46, expert=65, par=50, most_rounds=24),
}


def ladder(game: Scorpion) -> Ladder:
    players = ScorpionPlayers(game.any_card_to_space, game.deal_only_when_stuck, game.runs_stay)
    return Ladder(game, players, TABLE, _SCALES[game.base], _rate)


@kernel
def _rate(
    players: ScorpionPlayers,
    scale: Scale,
    deals: Records,
    tables: Records,
    sittings: Records,
    journal: Records,
) -> int:
    return rate(players, scale, deals[0], tables, sittings[0], journal)
