"""What a `Pool` does, one module per job. `Pool` and the commands are thin layers on these."""
