"""The rules of FreeCell for which this family's proofs hold: four cells or fewer."""

from dealpool.games.rules import Cells, Columns, Rules

COLUMNS = 8

_HEIGHTS = (7, 7, 7, 7, 6, 6, 6, 6)
_COLUMNS = Columns(_HEIGHTS, (0,) * COLUMNS, build="alternate", carry="by-cells", spaces="any")
RULE_SETS = tuple(Rules(columns=_COLUMNS, cells=Cells(count)) for count in (1, 2, 3, 4))
