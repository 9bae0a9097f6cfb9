"""The built-in rules of TriPeaks, Golf and Pyramid, whose levels need no fitting."""

from itertools import product

from dealpool.games.rules import Clear, Columns, Layout, Rules, Stock
from dealpool.games.shape import Shape

_PEAKS_PICTURE = """\
   #     #     #
  # #   # #   # #
 # # # # # # # # #
O O O O O O O O O O"""
_PYRAMID_PICTURE = "\n".join(" " * (6 - row) + " ".join("O" * (row + 1)) for row in range(7))

PEAKS, PYRAMID = Shape.drawn(_PEAKS_PICTURE), Shape.drawn(_PYRAMID_PICTURE)

_ONE_PASS = Stock("waste", passes=1)
TRIPEAKS = Rules(layout=Layout(_PEAKS_PICTURE), clear=Clear("chain", "wrap"), stock=_ONE_PASS)
GOLF = {
    kings: Rules(columns=Columns((5,) * 7, (0,) * 7), clear=Clear("chain", kings), stock=_ONE_PASS)
    for kings in ("end", "wrap", "dead")
}
PYRAMIDS = {
    (passes, clears_all): Rules(
        layout=Layout(_PYRAMID_PICTURE),
        clear=Clear("pairs", all=clears_all),
        stock=Stock("waste", passes=passes),
    )
    for passes, clears_all in product((1, 2, 3), (False, True))
}
