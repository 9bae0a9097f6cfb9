"""What dealpool does, a module for each job. `Pool` and the commands are thin layers on these."""
