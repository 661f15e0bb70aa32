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


def a_swap_for_ever(count):
    """A bot that swaps in a loop, and names no wild."""
    lines = ["Ann is dealt 5h 5c JK 8s 8d 8c JK 2c 9d Kh Qd", "Ann draws 3d, melds [5h 5c JK] [8s 8d 8c]"]
    return shanghai("\n".join([*lines, repeated(["Ann swaps JK for ? on Ann's meld 1"], count)]))


def hands_of_wilds_without_melds(count):
    """Each round needs the longest search for a hand's melds."""
    hand = "JK JK JK 2h 2s 2d 4h 5h 6h 7h 5s 6s 5d"
    lines = [
        "round 11",
        f"Ann is dealt {hand}",
        f"Ben is dealt {hand}",
        "Ann draws 6d, discards ?, goes out",
        "Ben draws 7s, discards 4h",
        "scores: Ben 1",
    ]
    return crowns(
        repeated(lines, count),
        round=None,
        game="three-thirteen",
        decks=4,
        jokers=20,
        wild_ranks=2,
        wild_limit=12,
    )


def half_seen_from_known_hands(count):
    hand = "JK JK 2h 2s 4h 5h 6h 7h 8h 9h 5s 6s 7s 8s 5d 6d 7d 5c 6c 7c"
    lines = [
        "round 9",
        f"Ann is dealt {hand}",
        "Ann draws 8d, melds [? ? ?] [? ? ?] [? ? ?] [? ? 5? ? ?], discards ?",
        "stalemate",
    ]
    return shanghai(repeated(lines, count), round=None, deal=20, wild_ranks=2, first_turn="any")


def crowded_endings(count):
    lines = ["round 1", *(f"{name} melds [5h 6h 7h 8h JK] [9s 9c 9d JK]" for name in EIGHT)]
    lines += [f"{name} lays off JK ? 9h 4h, swaps ? for ?, shows ? ?" for name in EIGHT]
    return shanghai(
        repeated(lines, count), ", ".join(EIGHT), round=None, contracts="S3 R4", decks=16, jokers=100, deal=12
    )


def a_hint_of_every_kind(count):
    lines = [
        "Ann draws, melds [7s JK JK] [Kc Ac 2c], discards JK",
        "Ann buys, draws ? ?",
        "Ben draws, swaps 7c for JK on Ann's meld 1, discards",
        "Cat draws, lays off 7d on Ann's meld 1, discards",
    ]
    return shanghai(repeated(lines, count), discard_wild="no", wild_swap="never", buys=0, jokers=1)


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


def longest_lines(count, percent=100):
    """The lines are this many percent of the longest that a log may have."""

    def filled(start, item, most):
        return start + item * (most * percent // 100)

    lines = [
        filled("Ann draws, melds ", "[5h 9c Kd] ", 850),
        filled("Ben draws, lays off ", "5h ", 3000),
        filled("Ann ", "asks ", 1900),
    ]
    return crowns(repeated(lines, count // 200))


def most_players(count, seats=100):
    players = [f"Player {n}" for n in range(seats)]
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
    a_swap_for_ever: "illegal",
    hands_of_wilds_without_melds: "illegal",
    half_seen_from_known_hands: "illegal",
    crowded_endings: "illegal",
    a_hint_of_every_kind: "illegal",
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
