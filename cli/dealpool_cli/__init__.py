"""The `dealpool` command: each subcommand parses, calls the library and prints."""
