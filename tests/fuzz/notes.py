"""Damage to a score note, by line and by word."""

import re

from tests.fuzz.text import NAMES, NUMBERS, ODD_TEXT, corrupt, encoded, garble, replace_one, shuffle_lines

WORDS = [
    "out", "went out", "x", "-", "*", "me", "I", "a", "and", "&", "total", "so far", "final", "after",
    "wins", "Winner:", "🏆", "🥇", "sorry", "not", "bonus", "penalty", "2 buys", "bought", "dealer",
    "dealt by", "left", "sat out", "Game 2", "tiebreak", "R4", "J", "3s", "kings wild", "2 sets", "1st",
    "round", "next hand", "(", ")", "(12)", "(+5)", "= 17", "→ 9", "+5", "12/45", "|", "\t", "   ", ";",
    ":", ">", "##", "**", "[19:42] Ann:", "From: Ann", "Subject:", "June 6", "7/12/26", "$$", "twelve",
    "three kings", "threw", "last week", "Shanghai", "both", "everyone else", "starts on", "(5 5 Q)",
]  # fmt: skip
TOKEN = re.compile(r"\S+")


def change_word(text, chance):
    word = chance.choice(chance.choice([WORDS, WORDS, NAMES, NUMBERS, ODD_TEXT]))
    return replace_one(TOKEN, word, text, chance)


def add_word(text, chance):
    return replace_one(TOKEN, f"@old {chance.choice(WORDS + NUMBERS)}", text, chance)


def add_line(text, chance):
    lines = text.split("\n")
    lines.insert(
        chance.randrange(len(lines) + 1),
        " ".join(chance.choices(WORDS + NUMBERS + NAMES, k=chance.randint(1, 6))),
    )
    return "\n".join(lines)


def mutate_note(data, chance):
    if chance.random() < 0.02:
        return corrupt(data, chance)
    text = data.decode("utf-8", "replace")
    for edit in chance.choices(
        [change_word, add_word, add_line, shuffle_lines, garble], k=chance.randint(1, 4)
    ):
        text = edit(text, chance)
    return encoded(text, chance)
