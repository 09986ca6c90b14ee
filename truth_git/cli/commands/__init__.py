"""One module for each subcommand, named after it and holding a click command called `command`."""
