"""`record`, `play`, `learn` and `replay` as commands and screens, with no terminal and no files."""

FOR_LAYERS_ABOVE = (
    "blocks",
    "commands",
    "draft",
    "learn.bookmark",
    "learn.session",
    "pad.keeper",
    "pad.pad",
    "play.session",
    "play.setup",
    "record.opening",
    "record.session",
    "record.words",
    "replay.pages",
    "replay.session",
    "screen",
    "table",
)
