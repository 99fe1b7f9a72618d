"""One module per command, each with a function that the CLI calls."""
