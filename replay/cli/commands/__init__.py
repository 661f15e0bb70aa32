"""One module for each subcommand of `upcard`."""
