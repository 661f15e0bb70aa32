"""Terminal and HTML. They draw; they decide nothing."""

FOR_LAYERS_ABOVE = (
    "html.record_book",
    "html.rules_card",
    "html.viewer.page",
    "record_book_words",
    "terminal.best",
    "terminal.cards",
    "terminal.courses",
    "terminal.faults",
    "terminal.inferred",
    "terminal.ink",
    "terminal.odds",
    "terminal.problems",
    "terminal.progress",
    "terminal.record_book",
    "terminal.replay",
    "terminal.rulebook",
    "terminal.score_sheet",
    "terminal.screens",
    "terminal.settlement",
    "terminal.verdicts",
)
