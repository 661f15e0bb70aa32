"""Rows that turn out to be remarks, once the whole game is known."""

from itertools import accumulate

from replay.sources.notes.rows import NoteGame, NoteRow
from replay.sources.notes.words import may_name


def is_like_totals(row: NoteRow, columns: dict[str, list[int]]) -> bool:
    """Whether some of a row's numbers are sums of the players' first rounds."""
    same = sum(score > 0 and score in [*accumulate(columns[name])][1:] for name, score in row.scores.items())
    return same >= len(row.entries) / 3


def drop_remarks(game: NoteGame) -> None:
    """Takes back a row of one player alone, and one that is neither a round nor totals."""
    rounds, columns = game.rounds, game.columns()
    is_typed = game.table is not None
    # Of two players, only the one who did not go out may be written down.
    are_lone = len(columns) < 3 and sum(len(row.entries) == 1 for row in rounds) > len(rounds) / 2
    are_scores = is_typed or sum(row.has_a_zero for row in rounds) > len(rounds) / 2
    are_labelled = is_typed or any(row.label for row in rounds)
    are_mostly_labelled = is_typed or sum(not row.label for row in rounds) < len(rounds) / 3

    def is_a_remark(row: NoteRow) -> bool:
        is_wordy = any(clause.words for clause in row.clauses)
        if len(row.entries) == 1 and row.kind in ("round", "Total"):
            return not (are_lone or (len(columns) == 2 and row.label and not is_wordy))
        if (
            row.kind == "round"
            and not row.label
            and are_mostly_labelled
            and may_name(row.clauses[0].phrases[0])
        ):
            return True  # `beers: Ann 3, Ben 0`
        is_no_round = (
            row.kind == "round" and not (row.label or row.has_a_zero) and len(row.entries) >= len(columns)
        )
        return is_no_round and are_scores and (are_labelled or is_wordy) and not is_like_totals(row, columns)

    remarks = [row for row in game.rows if is_a_remark(row)]
    game.unused += [clause for row in remarks for clause in row.clauses if clause.entries]
    game.rows = [row for row in game.rows if row not in remarks]
