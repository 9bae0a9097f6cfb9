"""What the compiled searches and players share. Importing from here loads Numba."""
