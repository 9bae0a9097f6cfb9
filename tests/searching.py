"""Reaching a family's compiled parts from a test."""

import numpy as np

from dealpool.kernels.jit import kernel
from dealpool.kernels.piles import Piles, read_piles
from dealpool.kernels.records import dtype_of
from dealpool.search.call import packed


@kernel
def _read_piles(piles, table):
    read_piles(piles[0], table)


def piles_of(table, kind=Piles):
    piles = np.zeros(1, dtype_of(kind))
    _read_piles(piles, packed(table))
    return piles
