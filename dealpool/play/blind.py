"""Playing without peeking: one move, a whole game, and whether a deal is fair.

A `Sight` is what a player knows of a position: the cards seen so far, and the set of unseen ones.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from dealpool.blind.advice import Advice
from dealpool.blind.sight import Sight
from dealpool.families import blind_player_for, family_of
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.moves import Line, Move
from dealpool.games.table import Table
from dealpool.limits import MAX_LINE_MOVES
from dealpool.play.proving import prove
from dealpool.search.outcome import Effort

HINTED_PLAY = 0
"""A *play* is a number that picks the blind player's random choices. Hints use this one."""

_OTHER_PLAYS = (1, 2, 3)
_OTHER_WINS_NEEDED = 2


def advice(sight: Sight, play: int = HINTED_PLAY, idle: int = 0) -> Advice:
    """The advice after `idle` moves that have shown no card.

    A hint may need the advice for each of those positions, so the later ones get less thought.
    """
    player = blind_player_for(sight.game)
    return player.advise(sight, play, 1 / (1 + idle / 2) if player.longest_plan > 1 else 1.0)


def planned_advice(sights: Sequence[Sight]) -> Advice:
    """The advice for the last of `sights`, one per position so far, keeping to any plan under way.

    A plan is the moves of one `Advice`. A new one is made only where a card was shown, or the last
    was finished or left. A new plan for each move could undo the one before, and go round for ever.
    """
    now, longest = sights[-1], blind_player_for(sights[-1].game).longest_plan
    if longest == 1:
        return advice(now)
    unseen = now.unseen
    since = [*takewhile(lambda sight: sight.unseen == unseen, reversed(sights))][::-1]
    plan: Line = ()
    for idle, sight in enumerate(since):
        plan = plan[1:] if plan and _leads_to(since[idle - 1], plan[0], sight) else ()
        if not plan:
            move, chance, rest = advice(sight, idle=idle)
            plan = (move, *rest)[:longest] if move else ()
    return Advice(plan[0] if plan else None, chance, plan[1:])


def _leads_to(then: Sight, move: Move, now: Sight) -> bool:
    return then.game.play_out(then.guess(), [move]).key() == now.guess().key()


def known_line(sight: Sight) -> Line | None:
    """The solver's winning line, for a sight from which every card's place can be deduced."""
    return prove(sight.game, sight.guess(), Effort()).line


def turns(game: Game, table: Table, play: int = HINTED_PLAY) -> Iterator[Advice]:
    """Play on by blind advice with no undo, changing `table`. Yields the advice for each move."""
    sight, met = Sight.of(game, table), set()
    idle = 0
    while not sight.tells_all:
        unseen, (first, chance, rest) = sight.unseen, advice(sight, play, idle)
        if first is None or sight.table.key() in met:  # The same advice would go round again.
            return
        met.add(sight.table.key())
        for made, move in enumerate((first, *rest)[: blind_player_for(game).longest_plan]):
            yield Advice(move, chance, rest[made:])
            game.play(table, move)
            sight, idle = sight.followed_by(table), idle + 1
        idle *= sight.unseen == unseen
    for move in known_line(sight) or ():
        yield Advice(move, 1.0)
        game.play(table, move)


def blind_line(game: Game, table: Table, play: int = HINTED_PLAY) -> Line | None:
    """The blind player's moves from this table if they win, else None. The referee plays each."""
    table = table.copy()
    line = [turn.move for turn in islice(turns(game, table, play), MAX_LINE_MOVES) if turn.move]
    return tuple(line) if game.is_won(table) else None


def is_fair(game: Game, cards: Sequence[Card]) -> bool:
    """Whether the hints win a deal, and not by luck: two of three other plays must win too."""
    table = game.lay_out(cards)
    if blind_line(game, table) is None:
        return False
    if Sight.of(game, table).tells_all:  # No choice was left to chance.
        return True
    wins = losses = 0
    for play in _OTHER_PLAYS:
        is_won = blind_line(game, table, play) is not None
        wins, losses = wins + is_won, losses + (not is_won)
        if wins == _OTHER_WINS_NEEDED or len(_OTHER_PLAYS) - losses < _OTHER_WINS_NEEDED:
            break
    return wins == _OTHER_WINS_NEEDED


def fair_version(game: Game) -> int:
    """The version of the blind player, which is stored with each finding of `is_fair`."""
    return family_of(game).advisor_version
