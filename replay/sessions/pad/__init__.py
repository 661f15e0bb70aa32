"""The score pad: a game's log as rounds and cells, with edits that any cell or seat can take."""
