"""`record`, `play`, `learn` and `replay` as commands and screens, with no terminal and no files."""

FOR_LAYERS_ABOVE = (
    "blocks",
    "commands",
    "draft",
    "learn.bookmark",
    "learn.session",
    "play.session",
    "play.setup",
    "record.opening",
    "record.session",
    "replay.pages",
    "replay.session",
    "screen",
    "table",
)
