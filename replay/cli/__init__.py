"""The command line: its commands, the terminal's loop, and the files that it writes."""

FOR_LAYERS_ABOVE = ("app",)
