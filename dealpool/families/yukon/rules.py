"""The rules of Yukon, for which alone this family's proofs hold."""

from dealpool.games.rules import Columns, Rules

HEIGHTS = (1, 6, 7, 8, 9, 10, 11)
_FACE_DOWN = (0, 1, 2, 3, 4, 5, 6)
RULES = Rules(columns=Columns(HEIGHTS, _FACE_DOWN, build="alternate", carry="any", spaces="king"))
