"""The worst inputs that stay within the limits, each with the verdict that it must get."""

from notation.cards import RANK_SIGNS
from tests.tables import crowns, shanghai

LINES = 99_000
EIGHT = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal"]
HUGE = {"decks": 16, "jokers": 100, "deal": 40, "wild_ranks": "2 3", "wild_limit": "none"}


def repeated(lines, count):
    return "\n".join(lines * (count // len(lines)))


def longest_round(count):
    return crowns(repeated(["Ann draws, discards", "Ben draws, discards"], count))


def open_choices(count):
    """Every meld is all wilds, and every lay-off is unseen cards or wilds without a target."""
    lines = [
        f"{name} draws, melds {'[JK 2h ? ?] [JK 3s 2c ?]' if n % 2 else '[? ? ? ?] [2d 3d 3c JK]'}, discards"
        for n, name in enumerate(EIGHT)
    ]
    laps = [
        f"{name} draws, {move}, discards"
        for move in ("lays off JK ? 2s 3h ? JK", "swaps ? for ?", "lays off ?")
        for name in EIGHT
    ]
    swaps = repeated([f"{name} draws, swaps ? for ?, discards" for name in EIGHT], 8)
    return shanghai("\n".join([*lines, *laps, swaps][:count]), ", ".join(EIGHT), contracts="S4 R4", **HUGE)


def one_open_lay_off_after_another(count):
    lines = [f"{name} draws, melds [5h 6h 7h 8h] [9s 9c 9d], discards" for name in EIGHT]
    lines += [f"{name} draws, lays off JK, discards" for name in EIGHT]
    lines += [f"{name} draws, swaps ? for JK, lays off JK, discards" for name in EIGHT] * min(
        count // 100, 30
    )
    one_round = "\n".join(["round 1", *lines, "stalemate"])
    return shanghai(one_round, ", ".join(EIGHT), round=None, contracts="S3 R4", **HUGE)


def largest_options(count):
    points = ", ".join(f"{rank}={997 - 31 * n}" for n, rank in enumerate([*RANK_SIGNS, "JK", "wild"]))
    rounds = "\n".join(
        f"round {n}\nscores: Ann 0, Ben {997 * (n % 50 + 1)}, Cat 49850"
        for n in range(1, min(count // 100, 100) + 1)
    )
    buys = " ".join(str(139 + n) for n in range(100))
    contracts = ", ".join(["S3 S3 S3 S3 R14 R14 R14 R14"] * 100)
    return shanghai(rounds, round=None, points=points, buys=buys, buy_penalty=4, contracts=contracts, **HUGE)


def a_fault_on_every_line(count):
    return crowns(
        repeated(["Ann draws, melds [5h 9c Kd], discards, goes out", "Ann draws 2h"], count), "Ann, Ben, Cat"
    )


def every_meld_is_faulty(count):
    return shanghai(
        repeated(
            [f"{name} draws, melds [5h 9c Kd] [7s 7h 7d], lays off 4c, discards" for name in EIGHT], count
        ),
        ", ".join(EIGHT),
    )


def a_fault_in_every_round(count):
    return crowns(repeated(["round 1", "scores: Ann 1, Ben 2"], count))


def melds_taken_back(count):
    return crowns(
        repeated(
            [
                f"{name} {move}"
                for name in ("Ann", "Ben")
                for move in ("draws, melds [? ? ?], discards", "takes it back")
            ],
            count,
        )
    )


def longest_lines(count):
    melds = "melds " + "[5h 9c Kd] " * 850
    return crowns(
        repeated(
            [f"Ann draws, {melds}", "Ben draws, lays off " + "5h " * 3000, "Ann " + "asks " * 1900],
            count // 200,
        )
    )


def most_players(count):
    players = [f"Player {n}" for n in range(100)]
    return crowns(repeated([f"{name} draws, discards" for name in players[::-1]], count), ", ".join(players))


def longest_header(count):
    return crowns(
        repeated(["place: home", "# a remark", "rule decks: 3", "cut: Ann 5h, Ben 5c"], count), round=None
    )


def bad_house_rules(count):
    return crowns(repeated(["rule byes: 2"], count), round=None)


def unreadable_lines(count):
    return crowns(repeated(["Ann juggles " + "x" * 100, "Zed draws"], count))


WORST = {
    longest_round: "consistent",
    open_choices: "consistent",
    one_open_lay_off_after_another: "consistent",
    largest_options: "consistent",
    a_fault_on_every_line: "illegal",
    every_meld_is_faulty: "illegal",
    a_fault_in_every_round: "illegal",
    melds_taken_back: "consistent",
    longest_lines: "illegal",
    most_players: "illegal",
    longest_header: "consistent",
    bad_house_rules: "unreadable",
    unreadable_lines: "unreadable",
}
