"""What `infer` found, as a file that `--rules` reads."""

from collections.abc import Iterator

from notation.safe import printable
from notation.words import counted, listed
from replay.analysis.infer.inference import FaultCount, Inference, InferredRule, Located
from replay.rules import round_words
from replay.rules.presets import slug


def rules_file(found: Inference) -> str:
    """Everything but the `rule` lines is a comment."""
    given = [f"rule {slug(name)}: {' '.join(value.split())}" for name, value in found.given]
    paragraphs = [
        list(_heading(found)),
        ["# Given with the command.", *given] if given else [],
        *(list(_finding(finding, found.games)) for finding in found.findings),
        list(_remaining(found)),
    ]
    return "\n".join("".join(printable(line) + "\n" for line in lines) for lines in paragraphs if lines)


def _heading(found: Inference) -> Iterator[str]:
    games = f"{counted(found.games, 'game')} of {found.game}"
    if found.findings:
        yield f"# House rules inferred from {games}."
    elif found.remaining.faults:
        yield f"# No house rule explains the faults in {games}."
    else:
        yield f"# No house rule is needed: there is no fault in {games}."
    for other, count in found.other_games.items():
        yield f"# Left out: {counted(count, 'game')} of {other}. For those, add `--game {other}`."
    if found.unreadable.games:
        yield f"# Left out: {counted(found.unreadable.games, 'game')} that could not be read."


def _kinds(tally: FaultCount) -> str:
    if len(tally.codes) == 1:
        return next(iter(tally.codes))
    return listed(f"{count} {code}" for code, count in tally.codes.most_common())


def _place(located: Located) -> str:
    file, fault = located
    return f"{file}:{fault.line}" + (f" ({fault.where})" if fault.where else "")


def _finding(finding: InferredRule, games: int) -> Iterator[str]:
    explained = finding.explained
    if not explained.faults:
        yield "# The other rules cannot be played without this one."
    else:
        spread = f" in {explained.games} of {games} games" if games > 1 else ""
        yield f"# Explains {counted(explained.faults, 'fault')}{spread}: {_kinds(explained)}."
        if finding.caused:
            yield f"# It also brings out {counted(finding.caused, 'fault')}."
        if finding.is_thin(games):
            slip = "this may be a slip" if explained.faults == 1 else "these may be slips"
            yield f"# Thin evidence: {slip}, not a rule. See {_place(explained.first[0])}."
    if finding.guessed:
        rounds = round_words.several(finding.guessed)
        yield f"# Thin evidence for {rounds}: seldom or never seen as first laid, so the contract is a guess."
    yield f"rule {finding.option}: {finding.value}"


def _remaining(found: Inference) -> Iterator[str]:
    remaining = found.remaining
    if not remaining.faults:
        yield from ["# No fault remains."] if found.findings else []
        return
    yield f"# {counted(remaining.faults, 'fault remains', 'faults remain')}: {_kinds(remaining)}."
    for located in remaining.first:
        yield f"#   {_place(located)}: {located.fault.code}: {located.fault.message}"
    if more := remaining.faults - len(remaining.first):
        yield f"#   and {more} more, which `upcard check --rules` lists"
    if remaining.codes["wrong-score"] + remaining.codes["impossible-score"] > 2:
        yield "# If your cards have other values, add a line like `rule points: A=20, JK=50`."
