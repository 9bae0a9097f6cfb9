"""How code is compiled and cached, and the pieces that kernels share. Using them loads Numba."""
