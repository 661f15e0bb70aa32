"""Best melds, odds, advice, house-rule inference and the record book."""

FOR_LAYERS_ABOVE = (
    "advice.review",
    "advice.turns",
    "infer.inference",
    "odds.lookup",
    "odds.next_draw",
    "record_book.book",
    "record_book.feats",
    "record_book.games",
    "record_book.left_out",
    "record_book.season",
    "solver.arrangement",
    "solver.best",
    "solver.effort",
    "solver.hands",
    "solver.on_the_table",
    "solver.pieces",
    "solver.planner",
    "solver.tally",
)
