"""From any path to games with their rules."""

FOR_LAYERS_ABOVE = (
    "conversion",
    "formatting",
    "house",
    "kinds",
    "paths",
    "settings",
    "sheets.dates",
    "sheets.findings",
)
